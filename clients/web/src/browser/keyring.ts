// The secrets that this browser holds for each match, so that a seat survives a reload.

import { inBrowser, inTab } from "./storage.ts";

export interface Keys {
  id: string;
  /** Seats' tokens, in no order: a rematch gives the same tokens other seats. */
  tokens: string[];
  hostToken: string;
  /** One for each seat. */
  invites: string[];
  /** When the match was last opened. */
  time: number;
}

export function keysOf(id: string): Keys {
  return (
    inBrowser.load<Keys>(`match.${id}`) ?? { id, tokens: [], hostToken: "", invites: [], time: 0 }
  );
}

/**
 * Returns the tokens that this tab plays with: those that it took itself, or else all. So two tabs
 * can play each other, and a new tab can take up where a closed one left off.
 */
export function tokensHere(id: string): string[] {
  const { tokens } = keysOf(id);
  const own = tokens.filter((token) => takenHere(id).includes(token));
  return own.length > 0 ? own : tokens;
}

const takenHere = (id: string) => inTab.load<string[]>(`taken.${id}`) ?? [];

/** Adds to a match's keys. */
export function keep(id: string, more: Partial<Keys> = {}): void {
  if (more.tokens) inTab.save(`taken.${id}`, [...new Set([...takenHere(id), ...more.tokens])]);
  const held = keysOf(id);
  const tokens = [...new Set([...held.tokens, ...(more.tokens ?? [])])].filter(Boolean);
  store({ ...held, ...more, id, tokens, time: Date.now() });
}

export function dropToken(id: string, token: string): void {
  const held = keysOf(id);
  store({ ...held, tokens: held.tokens.filter((each) => each !== token) });
}

/** Returns the keys of every match, the one last opened first. */
export function allKeys(): Keys[] {
  return inBrowser
    .keysUnder("match.")
    .flatMap((key) => inBrowser.load<Keys>(key) ?? [])
    .sort((a, b) => b.time - a.time);
}

function store(keys: Keys): void {
  const empty = keys.tokens.length === 0 && !keys.hostToken;
  inBrowser.save(`match.${keys.id}`, empty ? undefined : keys);
}
