/** Narrows a scene's taps as the player taps. */

import type { Tap } from "../index.js";

/** The ids that one touch names: an item's, its place's and its zone's. */
export type Touch = readonly string[];

export interface Narrowed {
  /** The ids that may be tapped next. */
  next: Set<string>;
  /** The ids that the touches so far stand for. */
  chosen: Set<string>;
  /** One tap for each move that needs no more touches. */
  complete: Tap[];
  /** Whether more touches could make some other move. */
  goesOn: boolean;
}

export function narrowed(taps: readonly Tap[], touches: readonly Touch[]): Narrowed {
  const [next, chosen, longer] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const complete = new Map<string, Tap>();
  for (const tap of taps) {
    const left = tap.ids.length > 0 ? idsLeft(tap, touches) : undefined;
    if (!left) continue;
    for (const id of tap.ids) if (touches.some((touch) => touch.includes(id))) chosen.add(id);
    for (const id of tap.anyOrder ? left : left.slice(0, 1)) next.add(id);
    if (left.length > 0) longer.add(tap.notation);
    else if (!complete.has(tap.notation)) complete.set(tap.notation, tap);
  }
  const goesOn = [...longer].some((notation) => !complete.has(notation));
  return { next, chosen, complete: [...complete.values()], goesOn };
}

/** What a tap still needs after these touches, or nothing if they rule it out. */
function idsLeft(tap: Tap, touches: readonly Touch[]): string[] | undefined {
  const left = [...tap.ids];
  for (const touch of touches) {
    const open = tap.anyOrder ? left : left.slice(0, 1);
    const id = touch.find((each) => open.includes(each));
    if (id === undefined) return undefined;
    left.splice(left.indexOf(id), 1);
  }
  return left;
}

export const leadsToMove = (taps: readonly Tap[], touches: readonly Touch[]) =>
  taps.some((tap) => tap.ids.length > 0 && idsLeft(tap, touches));

/** The id that each touch stands for, if their order matters. */
export function idsTouched(taps: readonly Tap[], touches: readonly Touch[]): string[] {
  const tap = taps.find((each) => each.ids.length > 0 && idsLeft(each, touches));
  return tap && !tap.anyOrder ? tap.ids.slice(0, touches.length) : [];
}

/** A touch goes on with the move, or else takes an earlier one back, or else starts afresh. */
export function afterTouch(taps: readonly Tap[], touches: readonly Touch[], touch: Touch): Touch[] {
  const others = touches.filter((earlier) => earlier[0] !== touch[0]);
  const tries = [[...touches, touch], others.length < touches.length ? others : [touch]];
  return tries.find((each) => leadsToMove(taps, each)) ?? [];
}
