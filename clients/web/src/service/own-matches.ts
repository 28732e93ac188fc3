// Keeps track of every match that this browser has a part in, whichever page is open. The guest's
// come from the feed, and those with a seat that is held by a token are fetched one by one.

import { create, type Match, MatchSchema, type MatchSummary, NotFound } from "turnhall";
import {
  allCredentials,
  type Credentials,
  carryToRematch,
  credentialsOf,
  forgetMatch,
  lastSeen,
  markIdle,
  tokensOfTab,
} from "../browser/credentials.ts";
import { Signal, useSignal } from "../browser/signal.ts";
import { reader, reasonOf } from "./client.ts";
import { feed } from "./feed.ts";
import { isDue } from "./turns.ts";

export interface OwnMatch {
  /** As one of `seats` sees it: one that is to move, if there is any. */
  match: Match;
  seats: number[];
  /** When this browser last used the match, as of the time that this was fetched. */
  usedAt: number;
  /** The time by which the player must move or answer. */
  deadline: Match["lapseTime"];
}

const NO_PLACE = ["TOKEN_INVALID", "CREDENTIAL_INVALID", "NO_SPECTATORS"];

const fetched = new Signal<ReadonlyMap<string, OwnMatch>>(new Map());

export function useOwnMatches(): OwnMatch[] {
  const [byToken, ofGuest] = [useSignal(fetched), useSignal(feed)];
  const all = new Map(byToken);
  for (const [id, summary] of ofGuest) {
    if (!all.has(id) || credentialsOf(id).tokens.length === 0) all.set(id, fromFeed(summary));
  }
  return [...all.values()];
}

function fromFeed(summary: MatchSummary): OwnMatch {
  const { id, revision, status, ruleset, players, toMove, outcome, clock, updateTime } = summary;
  const seat = players[summary.seat ?? -1]?.reserved ? undefined : summary.seat;
  const told = { id, revision, status, ruleset, players, toMove, outcome, clock, updateTime, seat };
  const match = create(MatchSchema, { ...told, settings: summary.settings, day: summary.day });
  const pressed = isDue(match, seat) || players.some((player) => player.reserved);
  return {
    match,
    seats: seat === undefined ? [] : [seat],
    usedAt: lastSeen(id),
    deadline: pressed && !outcome ? summary.deadline : undefined,
  };
}

/** Whether another person, a clock or a timer waits for a move from this browser. */
export const awaitsMove = (own: OwnMatch) =>
  isOwnTurn(own) && (hasRivals(own) || Boolean(own.match.clock ?? own.deadline));

export const isOwnTurn = ({ match, seats }: OwnMatch) => seats.some((seat) => isDue(match, seat));

export const hasRivals = ({ match, seats }: OwnMatch) =>
  match.players.some((player, seat) => !player.bot && !seats.includes(seat));

/** An open proposal of a rematch can still start a game, and nothing else can after the end. */
export const isOver = (match: Match) => Boolean(match.outcome) && match.offers.length === 0;

/** Fetches the matches that may have changed, and the newest `idleCount` of those that are over. */
export async function refreshOwnMatches({ idleCount = 0, except = "" } = {}): Promise<void> {
  const all = allCredentials().filter((each) => each.id !== except);
  const idle = all.filter((each) => each.idle).slice(0, idleCount);
  await Promise.all([...all.filter((each) => !each.idle), ...idle].map(refresh));
}

async function refresh(credentials: Credentials): Promise<void> {
  const { id, time, idle } = credentials;
  const known = fetched.value.get(id);
  if (known?.usedAt === time && isCurrent(known)) return;
  try {
    const own = await fetchOwn(credentials);
    publish(id, own);
    if (!own) return markIdle(id, time);
    const { rematchId } = own.match;
    if (isOver(own.match)) markIdle(id, time);
    if (rematchId && !idle) {
      carryToRematch(id, rematchId);
      await refresh(credentialsOf(rematchId));
    }
  } catch {
    // What was last known stays, and the next refresh tries again.
  }
}

/** Sets or removes one match, and drops any that has been forgotten meanwhile, in any tab. */
function publish(id: string, own: OwnMatch | undefined): void {
  const known = allCredentials().flatMap(
    (each) => (each.id === id ? own : fetched.value.get(each.id)) ?? [],
  );
  fetched.set(new Map(known.map((each) => [each.match.id, each])));
}

export function removeOwnMatch(id: string): void {
  forgetMatch(id);
  publish(id, undefined);
}

/** The feed tells when a match of the guest's has changed. Some others only this browser can. */
function isCurrent(own: OwnMatch): boolean {
  const latest = feed.value.get(own.match.id)?.revision;
  return latest ? latest <= own.match.revision : isOwnTurn(own) && !awaitsMove(own);
}

async function fetchOwn({ id, hostToken, time }: Credentials): Promise<OwnMatch | undefined> {
  async function seenWith(token: string): Promise<Match[]> {
    try {
      const { match } = await reader().getMatch(id, { token });
      return match ? [match] : [];
    } catch (error) {
      // The credentials are kept all the same: the same address may serve its store again.
      if (NO_PLACE.includes(reasonOf(error)) || error instanceof NotFound) return [];
      throw error;
    }
  }
  const answers = await Promise.all(tokensOfTab(id).map(seenWith));
  const views = answers.flat().filter((each) => each.seat !== undefined);
  if (views.length === 0) views.push(...answers.flat().filter((each) => each.hosting));
  if (views.length === 0 && hostToken) views.push(...(await seenWith(hostToken)));
  const seen = views.find((each) => isDue(each, each.seat)) ?? views[0];
  if (!seen) return undefined;
  // People who share a browser may be told only of the movers whom each of them can see.
  const known = (list: "toMove" | "mayMove") =>
    seen[list].filter((seat) => views.every((each) => each[list].includes(seat)));
  const match = { ...seen, toMove: known("toMove"), mayMove: known("mayMove") };
  const seats = views.flatMap((each) => each.seat ?? []);
  const timer = seats.some((seat) => isDue(match, seat)) ? match.timerDeadline : undefined;
  const deadline = timer ?? match.players[match.seat ?? -1]?.deadline;
  return { match, seats, usedAt: time, deadline };
}
