// The secrets that this browser holds for each match, so that a seat survives a reload.

import { keysUnder, load, save } from "./storage.ts";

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
  return load<Keys>(`match.${id}`) ?? { id, tokens: [], hostToken: "", invites: [], time: 0 };
}

/** Adds to a match's keys. */
export function keep(id: string, more: Partial<Keys> = {}): void {
  const held = keysOf(id);
  const tokens = [...new Set([...held.tokens, ...(more.tokens ?? [])])].filter(Boolean);
  store({ ...held, ...more, id, tokens, time: Date.now() });
}

export function dropToken(id: string, token: string): void {
  const held = keysOf(id);
  store({ ...held, tokens: held.tokens.filter((each) => each !== token) });
}

export function forget(id: string): void {
  save(`match.${id}`, undefined);
}

/** Returns the keys of every match, the one last opened first. */
export function allKeys(): Keys[] {
  return keysUnder("match.")
    .flatMap((key) => load<Keys>(key) ?? [])
    .sort((a, b) => b.time - a.time);
}

function store(keys: Keys): void {
  if (keys.tokens.length > 0 || keys.hostToken) save(`match.${keys.id}`, keys);
  else forget(keys.id);
}
