// The one rule that the page works out for itself, because StarSlide's view carries no warnings.

import { type Match, unpack } from "turnhall";
import { Action, MoveSchema, type View, ViewSchema } from "turnhall/starslide";

/** Says why a move loses at once: it is a return that leaves the next player with no move. */
export function losingReturn(match: Match, notation: string): string | undefined {
  const legal = match.legalMoves.find((each) => each.notation === notation);
  if (!legal) return undefined;
  const view = unpack(match.view, ViewSchema);
  const { action, target } = unpack(legal.detail, MoveSchema);
  if (action !== Action.RETURN || view.returnCountsAsSlide) return undefined;

  const next = ((view.toMove ?? 0) + 1) % view.players.length;
  if (canMoveAfterReturn(view, next, target)) return undefined;
  const [stuck, winner] = [next, view.lastSlider ?? 0].map((seat) => view.players[seat]?.colour);
  return `${stuck} would have no move. A return is not a slide, so ${winner} would have slid last, and would win`;
}

/** With the centre empty again, every line is open. */
function canMoveAfterReturn({ spaces, lines, players }: View, seat: number, filled: number) {
  const pieceOn = (space: number) => spaces[space - 1]?.piece;
  const isEmpty = (space: number) => space !== filled && !pieceOn(space);
  function canStartOn(space: number): boolean {
    const piece = pieceOn(space);
    if (piece) return piece.seat === seat && !piece.marked && !piece.frozen;
    return isEmpty(space) && Boolean(players[seat]?.hand);
  }
  return lines.some(
    ({ low, high }) => (canStartOn(low) && isEmpty(high)) || (canStartOn(high) && isEmpty(low)),
  );
}
