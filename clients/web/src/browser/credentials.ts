// The secrets that this browser holds for each match, so that a seat survives a reload.

import { browserStorage, tabStorage } from "./storage.ts";

export interface Credentials {
  id: string;
  /** Seats' tokens, in no order: a rematch gives the same tokens other seats. */
  tokens: string[];
  hostToken: string;
  /** One for each seat. */
  invites: string[];
  /** When the match was last opened, played in or left. */
  time: number;
  /** Set once the match is known to be over, so that it need not be checked again. */
  idle?: boolean;
}

export function credentialsOf(id: string): Credentials {
  return (
    browserStorage.load<Credentials>(`match.${id}`) ?? {
      id,
      tokens: [],
      hostToken: "",
      invites: [],
      time: 0,
    }
  );
}

/**
 * Returns the tokens that this tab plays with: those that it took itself, or else all. So two tabs
 * can play each other, and a new tab can take up where a closed one left off.
 */
export function tokensOfTab(id: string): string[] {
  const { tokens } = credentialsOf(id);
  const own = tokens.filter((token) => takenByTab(id).includes(token));
  return own.length > 0 ? own : tokens;
}

const takenByTab = (id: string) => tabStorage.load<string[]>(`taken.${id}`) ?? [];

/** Adds to a match's credentials. */
export function saveCredentials(id: string, more: Partial<Credentials> = {}): void {
  if (more.tokens)
    tabStorage.save(`taken.${id}`, [...new Set([...takenByTab(id), ...more.tokens])]);
  const held = credentialsOf(id);
  const tokens = [...new Set([...held.tokens, ...(more.tokens ?? [])])].filter(Boolean);
  store({ ...held, ...more, id, tokens, time: Date.now(), idle: false });
}

/** A rematch is played with the tokens of the match before it, and by the same tabs. */
export function carryToRematch(id: string, rematchId: string): void {
  const { tokens, hostToken } = credentialsOf(id);
  saveCredentials(rematchId, { tokens: tokensOfTab(id), hostToken });
  const held = credentialsOf(rematchId);
  store({ ...held, tokens: [...new Set([...held.tokens, ...tokens])] });
}

/** Notes that a match was over, unless it has been used since `time`. */
export function markIdle(id: string, time: number): void {
  const held = credentialsOf(id);
  if (held.time === time) store({ ...held, idle: true });
}

export const forgetMatch = (id: string) => browserStorage.save(`match.${id}`, undefined);

export function dropToken(id: string, token: string): void {
  const held = credentialsOf(id);
  store({ ...held, tokens: held.tokens.filter((each) => each !== token) });
}

/** Returns the credentials of every match, the one last opened first. */
export function allCredentials(): Credentials[] {
  return browserStorage
    .keysUnder("match.")
    .flatMap((key) => browserStorage.load<Credentials>(key) ?? [])
    .sort((a, b) => b.time - a.time);
}

function store(held: Credentials): void {
  const empty = held.tokens.length === 0 && !held.hostToken;
  browserStorage.save(`match.${held.id}`, empty ? undefined : held);
}
