/** What every part of a scene needs in order to be drawn: its colours, its marks and its name. */

import { type Item, ItemKind, type Place, type Scene } from "../../index.js";
import type { Step } from "../steps.js";
import type { Paint } from "./colours.js";

/** What the player is choosing. */
export interface Marks {
  /** What may be tapped next. */
  targets: ReadonlySet<string>;
  /** What would begin another move. */
  starts: ReadonlySet<string>;
  chosen: ReadonlySet<string>;
  /** What has been tapped, in order, where that is all that is known of the move. */
  order: readonly string[];
  /** The steps that have been made of a move that carries one piece after another. */
  steps: readonly Step[];
  hinted: readonly string[];
  /** A hint's arrows: one along a route, or one for each step. */
  hintedRoute: readonly string[];
  hintedSteps: readonly Step[];
  /** Whether the player has just tapped something that no move begins with. */
  prompting: boolean;
  /** Whether a move is half made. */
  choosing: boolean;
}

export interface Drawing {
  scene: Scene;
  marks: Marks;
  paint: Paint;
  server: string;
}

/** The attributes by which styles mark a part. A place is marked for its `items` too. */
export function marked({ scene, marks }: Drawing, id: string, items: Item[] = []) {
  const ids = [id, ...items.map((item) => item.id)];
  const flag = (has: (id: string) => boolean) => (ids.some(has) ? "" : undefined);
  return {
    "data-id": id,
    "data-target": flag((each) => marks.targets.has(each)),
    "data-start": flag((each) => marks.starts.has(each)),
    "data-chosen": flag((each) => marks.chosen.has(each)),
    "data-hint": flag((each) => marks.hinted.includes(each)),
    "data-last": flag((each) => scene.lastMove.includes(each)),
    "data-winning": flag((each) => scene.winning.includes(each)),
  };
}

/** The marks of a part that the keyboard can reach, and the same in words for a screen reader. */
export function stop(drawing: Drawing, id: string, label: string, items: Item[] = []) {
  const marks = marked(drawing, id, items);
  const is = (name: keyof typeof marks) => marks[name] !== undefined;
  const notes = [
    is("data-target") && "can be chosen",
    is("data-hint") && "hint",
    is("data-last") && "last move",
    is("data-winning") && "winning",
  ];
  return {
    ...marks,
    "data-stop": "",
    role: "button" as const,
    "aria-label": [label, ...notes].filter(Boolean).join(", "),
    "aria-disabled": !(is("data-target") || is("data-start") || is("data-chosen")) || undefined,
    "aria-pressed": is("data-chosen") || undefined,
  };
}

export const isKnown = (item: Item) => item.kind !== ItemKind.UNSPECIFIED && item.kind in ItemKind;

export const placeLabel = ({ label, items }: Place) =>
  [label, ...items.filter(isKnown).map((item) => item.label)].join(", ");

/** Every id in a scene, with what to call it. */
export function labelsIn(scene: Scene | undefined): Map<string, string> {
  const labels = new Map<string, string>();
  for (const zone of scene?.zones ?? []) {
    for (const { id, label } of [zone, ...zone.links, ...zone.items]) labels.set(id, label);
    for (const place of zone.places) {
      for (const { id } of [place, ...place.items]) labels.set(id, placeLabel(place));
    }
  }
  return labels;
}
