/** Arrows over a board, for a hint and for the steps of a move that is half made. */

import { type Box, centreOf, type Point } from "./geometry.js";

export const through = (points: Point[]) => `M${points.map(({ x, y }) => `${x} ${y}`).join("L")}`;

/** One arrow through all the points. */
export function Route({ points }: { points: Point[] }) {
  const [from, to] = points.slice(-2);
  return from && to ? <Arrow kind="hinted" line={through(points)} from={from} to={to} /> : null;
}

interface StepArrowsProps {
  kind: "hinted" | "made";
  steps: Point[][];
  field: Box;
}

/** Each step bows further towards the middle than the last, so that those along one line stay apart. */
export function StepArrows({ kind, steps, field }: StepArrowsProps) {
  const arrows = steps.map(([from, to], at) => {
    if (!from || !to) return null;
    const [across, down] = [to.x - from.x, to.y - from.y];
    const [x, y] = [from.x + across / 2, from.y + down / 2];
    const middle = centreOf(field);
    const side = Math.sign(across * (middle.y - y) - down * (middle.x - x)) || 1;
    const bow = (side * (0.9 + 1.5 * at)) / (Math.hypot(across, down) || 1);
    const bend = { x: x - down * bow, y: y + across * bow };
    const line = `M${from.x} ${from.y}Q${bend.x} ${bend.y} ${to.x} ${to.y}`;
    return <Arrow kind={kind} line={line} from={bend} to={to} />;
  });
  return <>{arrows}</>;
}

function Arrow({ kind, line, from, to }: { kind: string; line: string; from: Point; to: Point }) {
  const turn = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const shape = (
    <>
      <path d={line} />
      <path d="M-.2-.2L.06 0-.2.2z" transform={`translate(${to.x} ${to.y}) rotate(${turn})`} />
    </>
  );
  return (
    <g class={`arrow ${kind}`}>
      <g class="casing">{shape}</g>
      {shape}
    </g>
  );
}
