/** Drawings of the glyphs that games use most, since fonts draw them badly or as emoji. */

/** Outlined shapes from back to front, and lines on them, in a square from 0 to 100. */
export interface Figure {
  shapes: string[];
  lines: string;
}

const ball = (x: number, y: number, r: number) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
const FOOT = "M22 89v-5q0-7 8-7h40q8 0 8 7v5z";

const KING: Figure = {
  shapes: [
    "M46.5 7h7v7h7v7h-7v12h-7V21h-7v-7h7z",
    "M50 28c7 0 10 6 9 13l-9 20-9-20c-1-7 2-13 9-13z",
    "M31 77c0-11-17-16-17-29 0-9 7-14 15-14 10 0 17 8 21 19 4-11 11-19 21-19 8 0 15 5 15 14 0 13-17 18-17 29z",
    FOOT,
  ],
  lines: "M50 55v12M34 69q16-4 32 0",
};
const QUEEN: Figure = {
  shapes: [
    "M30 77L14 32l18 22-1-33 13 30 6-35 6 35 13-30-1 33 18-22-16 45z",
    ball(13, 29, 5) + ball(30, 18, 5) + ball(50, 13, 5) + ball(70, 18, 5) + ball(87, 29, 5),
    FOOT,
  ],
  lines: "M33 68q17-5 34 0",
};
const ROOK: Figure = {
  shapes: ["M30 77l4-37h32l4 37z", "M26 16h11v8h7.5v-8h11v8H63v-8h11v18l-8 8H34l-8-8z", FOOT],
  lines: "M33 34h34M36 69h28",
};
const BISHOP: Figure = {
  shapes: [
    "M33 77q6-5 7-13h20q1 8 7 13z",
    "M50 19c11 9 20 19 20 30 0 7-4 12-9 15H39c-5-3-9-8-9-15 0-11 9-21 20-30z",
    ball(50, 15, 5.5),
    "M37 61h26a3.5 3.5 0 0 1 0 7H37a3.5 3.5 0 0 1 0-7z",
    FOOT,
  ],
  lines: "M50 35v17M42 43h16",
};
const KNIGHT: Figure = {
  shapes: [
    "M31 77c0-13 14-17 17-30-5 4-11 4-15 7-3 3-5 7-10 5-5-1-10-5-8-11 4-8 9-13 12-20 2-4 5-6 8-7l1-11 10 9c23 1 33 24 29 58z",
    FOOT,
  ],
  lines: "M35 32l-1.5 2.5M21 50l1-1M54 28c11 7 14 22 13 41",
};
const PAWN: Figure = {
  shapes: [
    "M33 78c7-7 10-16 10-27h14c0 11 3 20 10 27z",
    ball(50, 32, 12.5),
    "M38 44h24a4 4 0 0 1 0 8H38a4 4 0 0 1 0-8z",
    "M26 89v-5q0-7 8-7h32q8 0 8 7v5z",
  ],
  lines: "",
};

/** The hollow glyphs, and then the solid ones. */
export const CHESSMEN = new Map(
  [..."♔♕♖♗♘♙♚♛♜♝♞♟"].map((glyph, at) => [
    glyph,
    [KING, QUEEN, ROOK, BISHOP, KNIGHT, PAWN][at % 6] as Figure,
  ]),
);

const CROSS = "M27 27l46 46M73 27L27 73";
const NOUGHT = ball(50, 50, 26);

/** Marks that are drawn as one stroke, with no piece under them. */
export const STROKES = new Map([
  ["✕", CROSS],
  ["◯", NOUGHT],
]);

/** Solid signs, which a card or a piece bears. */
export const SIGNS = new Map([
  [
    "♠",
    "M50 4C38 24 9 38 9 59c0 20 26 26 37 9-1 13-5 21-12 27h32c-7-6-11-14-12-27 11 17 37 11 37-9C91 38 62 24 50 4z",
  ],
  ["♥", "M50 94C38 74 6 56 6 32 6 6 42 1 50 28 58 1 94 6 94 32c0 24-32 42-44 62z"],
  ["♦", "M50 3Q66 30 87 50 66 70 50 97 34 70 13 50 34 30 50 3z"],
  [
    "♣",
    `${ball(50, 26, 21)}${ball(26, 59, 21)}${ball(74, 59, 21)}M42 42l4 24q0 20-12 29h32q-12-9-12-29l4-24z`,
  ],
  ["★", "M50 4l14 30 33 4-24 23 6 33-29-16-29 16 6-33L3 38l33-4z"],
  ["👑", "M14 68L4 24l27 20L50 10l19 34 27-20-10 44zM14 75h72v11H14z"],
]);

/** A glyph without the invisible character that asks for it as text or as an emoji. */
export const bare = (glyph: string) => glyph.replace(/\ufe0e|\ufe0f/g, "");
