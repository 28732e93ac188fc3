/** Follows the steps of the move that is being chosen, and slides the pieces that make them. */

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Match, Scene } from "../index.js";
import { boardOfSteps, inPairs, type Step } from "./steps.js";
import { motionFrom } from "./table/motion.js";
import type { Touch } from "./taps.js";

export function useChosenSteps(
  { scene, seat }: Match,
  touches: readonly Touch[],
  root: Node | undefined,
) {
  const board = useMemo(() => boardOfSteps(scene, seat), [scene, seat]);
  const placeOf = (id: string) => board?.places.find((place) => place.id === id);
  const pathOf = (some: readonly Touch[]) => some.flat().filter(placeOf);
  const path = pathOf(touches);

  const [kept, setKept] = useState<{ scene: Scene | undefined; steps: Step[] }>();
  if (kept && kept.scene !== scene) setKept(undefined);
  const made = kept && kept.scene === scene && path.length === 0 ? kept.steps : inPairs(path);

  const drawn = useRef({ scene, made });
  const slides = drawn.current.scene === scene && drawn.current.made.length !== made.length;
  drawn.current = { scene, made };
  useLayoutEffect(slides && root instanceof ShadowRoot ? motionFrom(root) : () => {});

  return {
    /** Whether the moves in this scene are known to be steps. */
    known: board !== undefined,
    made,
    /** The place whose piece has been picked up for the next step. */
    lifted: path.length % 2 ? path.at(-1) : undefined,
    of: (ids: readonly string[]) => inPairs(ids.filter(placeOf)),
    /** Steps change what stands on a place, so a touch there is known by the place alone. */
    steady: (touch: Touch) => touch.slice(Math.max(0, touch.findIndex(placeOf))),
    /** Leaves the pieces of a move that is being sent where they went, until the next scene. */
    keep: (sent: readonly Touch[]) => setKept({ scene, steps: inPairs(pathOf(sent)) }),
    /** Each touch in words, joined to the one before. */
    inWords: (labels: ReadonlyMap<string, string>) =>
      touches.map(([id = ""], at) => {
        const beginsStep = placeOf(id) && pathOf(touches.slice(0, at)).length % 2 === 0;
        const joint = at === 0 ? "" : beginsStep ? ", then " : " → ";
        return joint + (placeOf(id)?.label ?? labels.get(id) ?? "");
      }),
  };
}
