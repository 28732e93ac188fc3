import type { Front } from "./front.ts";
import { generic } from "./generic/board.tsx";
import { planetBlue } from "./planet-blue/board.tsx";
import { starSlide } from "./starslide/board.tsx";

/** The games that have a look of their own, in the order of the home page. */
export const FRONTS = new Map<string, Front>([
  ["starslide", starSlide],
  ["planet-blue", planetBlue],
]);

export const frontOf = (ruleset: string): Front => FRONTS.get(ruleset) ?? generic;
