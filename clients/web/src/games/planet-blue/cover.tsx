import { Colour } from "turnhall/planet-blue";
import { Sideways, Upright } from "./cards.tsx";

const { GREEN, BLUE, BROWN } = Colour;

/** From the top row down. One colour stands upright, and two lie sideways. */
const CELLS: Colour[][] = [
  [],
  [],
  [],
  [GREEN],
  [],
  [],
  [],
  [],
  [],
  [BLUE],
  [BROWN, GREEN],
  [GREEN, BROWN],
  [GREEN],
  [],
  [GREEN],
  [BLUE, BROWN],
  [BROWN, GREEN],
  [BLUE, BROWN],
  [BROWN, BLUE],
  [GREEN, BROWN],
  [BLUE],
];

export function Cover() {
  return (
    <div class="cover sky planet-cover" aria-hidden="true">
      {CELLS.map(([left, right]) => (
        <span class="cell">
          {left && right ? (
            <Sideways left={left} right={right} />
          ) : (
            left && <Upright colour={left} />
          )}
        </span>
      ))}
    </div>
  );
}
