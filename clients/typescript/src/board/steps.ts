/** Finds moves that carry one piece after another, and shows the steps that have been chosen. */

import {
  type Item,
  ItemKind,
  type Place,
  type Scene,
  type Tap,
  type Zone,
  ZoneKind,
} from "../index.js";

/** The places that one piece leaves and reaches. */
export type Step = readonly [from: string, to: string];

export const inPairs = (ids: readonly string[]): Step[] =>
  ids.flatMap((to, at): Step[] => (at % 2 ? [[ids[at - 1] as string, to]] : []));

const isPieceOf = (seat: number | undefined) => (item: Item) =>
  item.kind === ItemKind.PIECE && item.owner === seat && item.count !== 0;

/**
 * The board on which every move is a series of steps, if there is one. A scene does not say what a
 * tap does, and a piece and then a place could as well be a shot. So it takes a race on spikes, or
 * a move that goes on from where only its own earlier step can have put a piece.
 */
export function boardOfSteps(scene: Scene | undefined, seat: number | undefined): Zone | undefined {
  return scene?.zones.find(({ kind, places }) => {
    const held = new Map(places.map(({ id, items }) => [id, items.filter(isPieceOf(seat)).length]));
    const items = new Set(places.flatMap((place) => place.items.map(({ id }) => id)));
    let proven = kind === ZoneKind.SPIKES;
    const isSteps = ({ ids, anyOrder }: Tap) => {
      const path = ids.filter((id) => held.has(id));
      if (ids.some((id) => items.has(id))) return false;
      if (path.length % 2 || (anyOrder && path.length > 0)) return false;
      return inPairs(path).every(([from], at, steps) => {
        if (held.get(from)) return held.get(from) === 1;
        proven = true;
        return steps.slice(0, at).some(([, to]) => to === from);
      });
    };
    return scene.taps.every(isSteps) && proven;
  });
}

/** The scene with these steps made. A rival stays where it is, since only the rules know its fate. */
export function afterSteps(scene: Scene, steps: readonly Step[], seat: number | undefined): Scene {
  if (steps.length === 0) return scene;
  const zones = scene.zones.map((zone) => {
    const places = zone.places.map((place) => ({ ...place }));
    for (const step of steps) {
      const [from, to] = step.map((id) => places.find((place) => place.id === id));
      const piece = from?.items.filter(isPieceOf(seat)).at(-1);
      if (from && to && piece) carry(piece, from, to);
    }
    return { ...zone, places };
  });
  return { ...scene, zones };
}

function carry(piece: Item, from: Place, to: Place): void {
  const changed = (item: Item, by: number): Item[] => {
    const count = (item.count ?? 1) + by;
    return count > 0 ? [{ ...item, count, label: `${item.label}, now ${count}` }] : [];
  };
  from.items = from.items.flatMap((item) => (item === piece ? changed(item, -1) : item));
  const looks = ["kind", "owner", "glyph", "picture", "colour", "caption"] as const;
  const stack = to.items.find(
    (item) => item.count && looks.every((key) => item[key] === piece[key]),
  );
  if (stack) to.items = to.items.flatMap((item) => (item === stack ? changed(item, 1) : item));
  else if (piece.count === undefined) to.items = [...to.items, piece];
  else {
    const id = `${to.id}/moved/${to.items.length}`;
    to.items = [...to.items, { ...piece, id, count: 1, label: "moved piece" }];
  }
}
