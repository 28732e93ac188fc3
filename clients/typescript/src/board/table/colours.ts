/** Seats' colours, and the shapes that stand in for them where colour alone would not do. */

import type { Scene } from "../../index.js";

const SEAT_COLOURS = [
  "#3d9be9",
  "#f2a51a",
  "#22b88a",
  "#e8608f",
  "#9b7bf0",
  "#e2593b",
  "#a9c93a",
  "#4fd0dd",
];
const NOBODYS = "#e9dcc0";

/** Outlines in a square from -50 to 50. The first four are those of StarSlide's seats. */
const SEAT_SHAPES = [
  "M0-42a42 42 0 1 0 0 84 42 42 0 0 0 0-84z",
  "M-6-44q6-6 12 0L44-6q6 6 0 12L6 44q-6 6-12 0L-44 6q-6-6 0-12z",
  "M-6-43q6-9 12 0L45 25q5 11-7 11h-76q-12 0-7-11z",
  "M-28-37h56q9 0 9 9v56q0 9-9 9h-56q-9 0-9-9v-56q0-9 9-9z",
  "M0-46L14-19 45-14 23 9 28 40 0 26-28 40-23 9-45-14-14-19z",
  "M-16-42h32v26h26v32H16v26h-32V16h-26v-32h26z",
  "M-6 43q6 9 12 0L45-25q5-11-7-11h-76q-12 0-7 11z",
  "M-23-39h46L45 0 23 39h-46L-45 0z",
];
export const DISC = SEAT_SHAPES[0] as string;

/** The contrast at which two colours differ for everybody, as black and white do. */
const PLAINLY_DIFFERENT = 4.5;

export interface Paint {
  colour: (owner: number | undefined, own?: string) => string;
  /** A seat's shape, unless the seats differ plainly in lightness. */
  shape: (owner: number | undefined) => string | undefined;
}

export function paintOf({ colours }: Scene): Paint {
  const [first, second, third] = colours;
  const plain = first && second && !third && contrast(first, second) >= PLAINLY_DIFFERENT;
  const seatColour = (seat: number) =>
    colours[seat] ?? (SEAT_COLOURS[seat % SEAT_COLOURS.length] as string);
  return {
    colour: (owner, own) => own || (owner === undefined ? NOBODYS : seatColour(owner)),
    shape: (owner) =>
      owner === undefined || plain ? undefined : SEAT_SHAPES[owner % SEAT_SHAPES.length],
  };
}

export const isDark = (colour: string) => luminance(colour) < 0.18;

/** The style of something in this colour, with an ink that can be read on it. */
export const coloured = (colour: string) => ({
  "--colour": colour,
  "--on-colour": isDark(colour) ? "#fff6e4" : "#231f2e",
});

function contrast(one: string, other: string): number {
  const [a, b] = [luminance(one) + 0.05, luminance(other) + 0.05];
  return Math.max(a / b, b / a);
}

function luminance(colour: string): number {
  const channel = (at: number) => (Number.parseInt(colour.slice(at, at + 2), 16) / 255) ** 2.2;
  return 0.2126 * channel(1) + 0.7152 * channel(3) + 0.0722 * channel(5);
}
