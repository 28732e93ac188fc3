/** Where the parts of a board lie, in cells. */

import { type Place, type Zone, ZoneKind } from "../../index.js";

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

/** How far apart rows of regular hexagons are, and how tall each is, if it is one cell wide. */
const HEX_PITCH = Math.sqrt(3) / 2;
const HEX_HEIGHT = 2 / Math.sqrt(3);

export function boxOf(zone: Zone, { x, y, width, height }: Place): Box {
  if (zone.kind !== ZoneKind.HEXES) return { x, y, width, height };
  return { x, y: y * HEX_PITCH, width, height: height * HEX_HEIGHT };
}

export const centreOf = ({ x, y, width, height }: Box): Point => ({
  x: x + width / 2,
  y: y + height / 2,
});

export function around(boxes: Box[]): Box {
  if (boxes.length === 0) return { x: 0, y: 0, width: 1, height: 1 };
  const [x, y] = [Math.min(...boxes.map((b) => b.x)), Math.min(...boxes.map((b) => b.y))];
  const right = Math.max(...boxes.map((b) => b.x + b.width));
  const bottom = Math.max(...boxes.map((b) => b.y + b.height));
  return { x, y, width: right - x, height: bottom - y };
}

export const grown = ({ x, y, width, height }: Box, by: number): Box => ({
  x: x - by,
  y: y - by,
  width: width + 2 * by,
  height: height + 2 * by,
});

/** The style that puts `box` in its place within `whole`. */
export const placed = (box: Box, whole: Box) => ({
  left: `${((box.x - whole.x) / whole.width) * 100}%`,
  top: `${((box.y - whole.y) / whole.height) * 100}%`,
  width: `${(box.width / whole.width) * 100}%`,
  height: `${(box.height / whole.height) * 100}%`,
});

/** The two ends, if three or more points lie in one straight line. */
export function straightLine(points: Point[]): [Point, Point] | undefined {
  const sorted = [...points].sort((a, b) => a.x - b.x || a.y - b.y);
  const [start, end] = [sorted[0], sorted.at(-1)];
  if (!start || !end || points.length < 3) return undefined;
  const off = ({ x, y }: Point) =>
    Math.abs((x - start.x) * (end.y - start.y) - (y - start.y) * (end.x - start.x));
  return points.every((point) => off(point) < 0.01) ? [start, end] : undefined;
}
