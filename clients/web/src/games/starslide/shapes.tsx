// The star's geometry and its pieces, in a square from -300 to 300.

export const SPACES = 13;
export const RADIUS = 222;

export interface Point {
  x: number;
  y: number;
}

export const CENTRE: Point = { x: 0, y: 0 };

export function pointOf(space: number, radius = RADIUS): Point {
  const angle = ((space - 1) / SPACES) * 2 * Math.PI;
  return { x: radius * Math.sin(angle), y: -radius * Math.cos(angle) };
}

export const at = ({ x, y }: Point) => `translate(${x.toFixed(1)} ${y.toFixed(1)})`;

export function Chord({ from, to, kind }: { from: number; to: number; kind: string }) {
  const [a, b] = [pointOf(from), pointOf(to)];
  return <line class={`chord ${kind}`} x1={a.x} y1={a.y} x2={b.x} y2={b.y} />;
}

/** The lines of the usual star, for pictures. A board draws those that the service sends. */
export function StarLines({ closed = false }: { closed?: boolean }) {
  const further = (space: number, step: number) => ((space + step - 1) % SPACES) + 1;
  return Array.from({ length: SPACES }, (_, index) => (
    <>
      <Chord from={index + 1} to={further(index + 1, 3)} kind="short" />
      <Chord from={index + 1} to={further(index + 1, 6)} kind={closed ? "closed" : "long"} />
    </>
  ));
}

/** Each seat has an outline of its own, so colour is never the only difference. */
const SHAPES = [
  { name: "circle", path: "M0-26a26 26 0 1 0 0 52 26 26 0 0 0 0-52z" },
  { name: "diamond", path: "M-4-29q4-4 8 0L29-4q4 4 0 8L4 29q-4 4-8 0L-29 4q-4-4 0-8z" },
  { name: "triangle", path: "M-4-30q4-6 8 0L29 14q3 7-4 7h-50q-7 0-4-7z" },
  { name: "square", path: "M-17-23h34q6 0 6 6v34q0 6-6 6h-34q-6 0-6-6v-34q0-6 6-6z" },
];

interface PieceProps {
  seat: number;
  marked?: boolean;
  frozen?: boolean;
}

export function Piece({ seat, marked, frozen }: PieceProps) {
  const path = SHAPES[seat]?.path;
  return (
    <g class={`piece seat-${seat} ${frozen ? "frozen" : ""}`}>
      <path class="piece-side" d={path} transform="translate(0 4)" />
      <path class="piece-top" d={path} />
      {frozen ? (
        <g class="snowflake">
          {[0, 60, 120].map((turn) => (
            <path d="M0-15v30M-4-13l4 4 4-4M-4 13l4-4 4 4" transform={`rotate(${turn})`} />
          ))}
        </g>
      ) : (
        <path class="piece-groove" d={path} transform="scale(.68)" />
      )}
      {marked && (
        <path
          class="marker"
          d="M0-16l4.6 9.7 10.6 1.4-7.8 7.3 2 10.5L0 7.8l-9.4 5.1 2-10.5-7.8-7.3 10.6-1.4z"
        />
      )}
    </g>
  );
}

/** A piece on its own, at the size of a letter. */
export function SmallPiece(props: PieceProps) {
  return (
    <svg class="small-piece" viewBox="-35 -35 70 72" aria-hidden="true">
      <Piece {...props} />
    </svg>
  );
}

/** The night sky behind the star, with a rim like an astrolabe's. */
export function Dial() {
  return (
    <>
      <radialGradient id="night">
        <stop offset="0" stop-color="#2f3a72" />
        <stop offset="1" stop-color="#141936" />
      </radialGradient>
      <circle r={299} fill="url(#night)" />
      <circle class="rim" r={295} />
      <circle class="rim ticks" r={291} pathLength={SPACES * 8} transform="rotate(-90)" />
    </>
  );
}
