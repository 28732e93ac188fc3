import { type Match, MatchStatus } from "turnhall";
import { counted, namesOf } from "../ui/words.ts";

/** Says in a few words where the match stands, for a browser that holds these seats. */
export function headline(match: Match, seats: number[]): string {
  const { outcome, players, toMove } = match;
  const own = seats.length === 1 ? seats[0] : undefined;
  if (match.status === MatchStatus.WAITING) {
    return `Waiting for ${counted(players.filter((each) => each.open).length, "more player")}`;
  }
  if (!outcome) {
    const mine =
      match.seat !== undefined && toMove.includes(match.seat) && !players[match.seat]?.bot;
    if (mine)
      return own === undefined ? `${namesOf(match, [match.seat ?? 0])} to move` : "Your turn";
    return `${namesOf(match, toMove)} to move`;
  }
  if (outcome.draw) return "A draw";
  if (outcome.winners.length === 0) return "Game over";
  if (own !== undefined && outcome.winners.includes(own)) return "You win";
  return `${namesOf(match, outcome.winners)} ${outcome.winners.length > 1 ? "win" : "wins"}`;
}
