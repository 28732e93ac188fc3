// The secrets that this browser holds for each match, so that a seat survives a reload. The
// guest's own seat needs none: their key acts for it.

import type { Match } from "turnhall";
import { account } from "./account.ts";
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
 * Returns the tokens, and the guest's key, that this tab plays with: those of the seats that it
 * took itself, or else all. So two tabs can play each other, and a new tab can take up where a
 * closed one left off. The guest may turn out to have no seat.
 */
export function tokensOfTab(id: string): string[] {
  const guest = account.value;
  const all = [...(guest ? [guest.key] : []), ...credentialsOf(id).tokens];
  const own = all.filter((each) => takenByTab(id).includes(each === guest?.key ? guest.id : each));
  return own.length > 0 ? own : all;
}

/** What acts as the match's host here, or "". The guest's key does on any of their devices. */
export const hostCredential = ({ id, hosting }: Match) =>
  (hosting && account.value?.key) || credentialsOf(id).hostToken;

/** Tokens, and the id of the guest if the tab took their seat. */
const takenByTab = (id: string) => tabStorage.load<string[]>(`taken.${id}`) ?? [];

function noteTaken(id: string, more: string[]): void {
  tabStorage.save(`taken.${id}`, [...new Set([...takenByTab(id), ...more])]);
}

/** Keeps a seat that this tab has taken. */
export function saveSeat(id: string, seat: { token: string } | { userId: string }): void {
  noteTaken(id, ["token" in seat ? seat.token : seat.userId]);
  saveCredentials(id, "token" in seat ? { tokens: [seat.token] } : {});
}

/** Adds to a match's credentials. */
export function saveCredentials(id: string, more: Partial<Credentials> = {}): void {
  const held = credentialsOf(id);
  const tokens = [...new Set([...held.tokens, ...(more.tokens ?? [])])].filter(Boolean);
  store({ ...held, ...more, id, tokens, time: Date.now(), idle: false });
}

/** A rematch is played with the tokens of the match before it, and by the same tabs. */
export function carryToRematch(id: string, rematchId: string): void {
  const { tokens, hostToken } = credentialsOf(id);
  noteTaken(rematchId, takenByTab(id));
  saveCredentials(rematchId, { tokens, hostToken });
}

/** Notes that the guest has seen one of their matches as it is now. */
export const markSeen = (id: string) => browserStorage.save(`seen.${id}`, Date.now());

/** What happened before this browser became the guest is no news to it. */
export const lastSeen = (id: string) =>
  browserStorage.load<number>(`seen.${id}`) ?? account.value?.since ?? 0;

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
