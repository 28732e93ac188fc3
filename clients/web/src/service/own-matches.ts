// Keeps track of every match that this browser has a part in, whichever page is open.

import { type Match, NotFound } from "turnhall";
import {
  allCredentials,
  type Credentials,
  carryToRematch,
  credentialsOf,
  forgetMatch,
  markIdle,
  tokensOfTab,
} from "../browser/credentials.ts";
import { Signal } from "../browser/signal.ts";
import { reader, reasonOf } from "./client.ts";
import { isDue } from "./turns.ts";

export interface OwnMatch {
  /** As one of `seats` sees it: one that is to move, if there is any. */
  match: Match;
  seats: number[];
  /** `Credentials.time` when this was fetched. */
  usedAt: number;
}

export const ownMatches = new Signal<ReadonlyMap<string, OwnMatch>>(new Map());

/** Whether another person, a clock or a timer waits for a move from this browser. */
export const awaitsMove = (own: OwnMatch) =>
  isOwnTurn(own) && (hasRivals(own) || Boolean(own.match.clock ?? own.match.timerDeadline));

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
  const known = ownMatches.value.get(id);
  if (known?.usedAt === time && (idle || onlyThisBrowserCanChange(known))) return;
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
    (each) => (each.id === id ? own : ownMatches.value.get(each.id)) ?? [],
  );
  ownMatches.set(new Map(known.map((each) => [each.match.id, each])));
}

export function removeOwnMatch(id: string): void {
  forgetMatch(id);
  publish(id, undefined);
}

const onlyThisBrowserCanChange = (own: OwnMatch) => isOwnTurn(own) && !awaitsMove(own);

async function fetchOwn({ id, hostToken, time }: Credentials): Promise<OwnMatch | undefined> {
  async function seenWith(token: string): Promise<Match[]> {
    try {
      const { match } = await reader().getMatch(id, { token });
      return match ? [match] : [];
    } catch (error) {
      // The credentials are kept all the same: the same address may serve its store again.
      if (reasonOf(error) === "TOKEN_INVALID" || error instanceof NotFound) return [];
      throw error;
    }
  }
  const views = (await Promise.all(tokensOfTab(id).map(seenWith))).flat();
  if (views.length === 0 && hostToken) views.push(...(await seenWith(hostToken)));
  const seen = views.find((each) => isDue(each, each.seat)) ?? views[0];
  if (!seen) return undefined;
  // People who share a browser may be told only of the movers whom each of them can see.
  const known = (list: "toMove" | "mayMove") =>
    seen[list].filter((seat) => views.every((each) => each[list].includes(seat)));
  const match = { ...seen, toMove: known("toMove"), mayMove: known("mayMove") };
  return { match, seats: views.flatMap((each) => each.seat ?? []), usedAt: time };
}
