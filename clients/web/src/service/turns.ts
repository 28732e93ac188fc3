// What a `Match` says of who may move.

import type { Match } from "turnhall";

/** Whether the game waits for the person in this seat. */
export const isDue = (match: Match, seat: number | undefined) =>
  seat !== undefined && match.toMove.includes(seat) && !match.players[seat]?.bot;

/** Whether the person in this seat may move, be they waited for or not. */
export const canMove = (match: Match, seat: number | undefined) =>
  seat !== undefined &&
  [...match.toMove, ...match.mayMove].includes(seat) &&
  !match.players[seat]?.bot &&
  !match.players[seat]?.forfeited;

/** The match as a spectator would see a secret turn. */
export const withoutMovers = (match: Match): Match => ({ ...match, toMove: [], mayMove: [] });
