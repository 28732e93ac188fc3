import { type Cell, Colour, Effect, Side } from "turnhall/planet-blue";
import { capitalised } from "../../ui/words.ts";

export const colourName = (colour: Colour) => Colour[colour].toLowerCase();

export const columnName = (column: number) => String.fromCharCode(97 + column);

export const cellName = (cell: Pick<Cell, "column" | "level"> | undefined) =>
  cell ? `${columnName(cell.column)}${cell.level}` : "";

export const sideName = (side: Side) => Side[side].toLowerCase();

export function effectName(effect: Effect): string {
  if (effect === Effect.CLIMATE) return "Climate Change";
  return effect === Effect.DRIFT ? "Continental Drift" : capitalised(Effect[effect].toLowerCase());
}
