import { at, Dial, Piece, pointOf, StarLines } from "./shapes.tsx";

const OWNERS = [0, null, 1, 0, null, 1, 0, null, 1, null, 0, 1, null];

/** Scattered by strides that never fall into step. */
const STARS = Array.from({ length: 90 }, (_, n) => ({
  x: ((n * n * 53 + n * 211) % 739) - 370,
  y: ((n * 137) % 367) - 318,
  size: 0.8 + (n % 4) * 0.35,
}));

export function Cover() {
  const spaces = OWNERS.map((seat, index) => ({ seat, number: index + 1 }));
  return (
    <svg class="cover star-cover" viewBox="-370 -318 740 370" aria-hidden="true">
      {STARS.map(({ x, y, size }) => (
        <circle cx={x} cy={y} r={size} fill="#fff6e4" opacity={size / 2.4} />
      ))}
      <Dial />
      <StarLines />
      {spaces.map(({ seat, number }) => (
        <g transform={at(pointOf(number))}>
          <circle class="socket" r={17} />
          {seat !== null && <Piece seat={seat} marked={number === 1 || number === 3} />}
        </g>
      ))}
    </svg>
  );
}
