/** What is painted on a board, under its items: cells, lines, and the names along its edges. */

import { type Place, type Zone, ZoneKind } from "../../index.js";
import { type Box, boxOf, centreOf, grown } from "./geometry.js";
import type { Drawing } from "./parts.js";

interface SurfaceProps {
  zone: Zone;
  drawing: Drawing;
  /** The box round the places. */
  field: Box;
  /** How far the board reaches past them. */
  rim: number;
}

export function Surface({ zone, drawing, field, rim }: SurfaceProps) {
  const linked = new Set(zone.links.flatMap((link) => [link.start, link.end]));
  return (
    <>
      {zone.kind !== ZoneKind.HEXES && (
        <rect class="slab" {...grown(field, rim)} rx={Math.min(rim * 1.2, 0.25)} />
      )}
      {zone.kind === ZoneKind.CROSSINGS && <GridLines zone={zone} field={field} />}
      {zone.places.map((place) => {
        const { owner } = place;
        const style = owner === undefined ? undefined : { "--owner": drawing.paint.colour(owner) };
        return (
          <g key={place.id} class={style && "owned"} style={style}>
            {cell(zone, place, field, linked.has(place.id))}
          </g>
        );
      })}
      {zone.places.map((place) => place.caption && caption(zone, place, field))}
    </>
  );
}

/** A point's name lies just outside it, away from the middle. A cell's lies along its top. */
function caption(zone: Zone, place: Place, field: Box) {
  const [box, middle] = [boxOf(zone, place), centreOf(field)];
  const { x, y } = centreOf(box);
  const turn = Math.atan2(y - middle.y, x - middle.x);
  const at =
    zone.kind === ZoneKind.POINTS
      ? written(place.caption, x + 0.68 * Math.cos(turn), y + 0.68 * Math.sin(turn), 0.28)
      : written(place.caption, x, box.y + 0.18, 0.2);
  return <g class="place-name">{at}</g>;
}

/** Browsers draw text badly at a font size under 1, so it is drawn large and then scaled. */
const written = (name: string, x: number, y: number, size: number) => (
  <text transform={`translate(${x} ${y}) scale(${size / 16})`}>{name}</text>
);

function cell(zone: Zone, place: Place, field: Box, linked: boolean) {
  const box = boxOf(zone, place);
  const { x, y, width, height } = box;
  const centre = centreOf(box);
  const shade = Math.round(x + (zone.kind === ZoneKind.SPIKES ? 0 : y)) % 2 ? "dark" : "light";
  switch (zone.kind) {
    case ZoneKind.SQUARES:
      return <rect class="cell" {...grown(box, -0.025)} rx={0.07} />;
    case ZoneKind.CHEQUERS:
      return <rect class={`cell ${shade}`} {...box} />;
    case ZoneKind.HOLES:
      return <rect class="cell" {...grown(box, -0.08)} rx={Math.min(width, height) / 2 - 0.08} />;
    case ZoneKind.HEXES: {
      const [half, quarter] = [width / 2, height / 4];
      const path = `M${centre.x} ${y}l${half} ${quarter}v${2 * quarter}l${-half} ${quarter}l${-half} ${-quarter}v${-2 * quarter}z`;
      return <path class="cell" d={path} />;
    }
    case ZoneKind.SPIKES: {
      if (!isSpike(place)) return <rect class="cell tray" {...grown(box, -0.04)} rx={0.1} />;
      const [base, tip] = hangs(box, field)
        ? [y, y + height * 0.94]
        : [y + height, y + height * 0.06];
      const top = hangs(box, field) === (shade === "dark") ? "dark" : "light";
      return <path class={`cell ${top}`} d={`M${x} ${base}h${width}L${centre.x} ${tip}z`} />;
    }
    default:
      if (place.owner !== undefined && !linked) {
        return <rect class="cell area" {...grown(box, -0.06)} rx={0.1} />;
      }
      if (zone.kind === ZoneKind.CROSSINGS) return null;
      return linked ? (
        <circle class="cell dot" cx={centre.x} cy={centre.y} r={Math.min(0.13, field.width / 50)} />
      ) : (
        <rect class="cell spot" {...grown(box, -0.08)} rx={0.42} />
      );
  }
}

/** A place that a seat owns is its bar or its tray. */
const isSpike = (place: Place) => place.owner === undefined && place.height >= 2 * place.width;

/** Whether a spike hangs from the top edge. */
export const hangs = (box: Box, field: Box) => centreOf(box).y < centreOf(field).y;

function GridLines({ zone, field }: { zone: Zone; field: Box }) {
  const present = new Set(zone.places.map(({ x, y }) => `${x} ${y}`));
  const lines = zone.places.map(({ x, y }) => {
    const from = `M${x + 0.5} ${y + 0.5}`;
    const right = present.has(`${x + 1} ${y}`) ? `${from}h1` : "";
    return right + (present.has(`${x} ${y + 1}`) ? `${from}v1` : "");
  });
  return (
    <>
      <path class="grid" d={lines.join("")} />
      {starPoints(field).map(([x, y]) => (
        <circle class="dot" cx={field.x + x + 0.5} cy={field.y + y + 0.5} r={0.1} />
      ))}
    </>
  );
}

/** The dots by which players of Go find their way on a square board. */
function starPoints({ width: size, height }: Box): [number, number][] {
  if (size !== height || size < 9 || size % 2 === 0) return [];
  const [near, middle] = [size < 13 ? 2 : 3, (size - 1) / 2];
  const lines = [near, middle, size - 1 - near];
  return lines
    .flatMap((x) => lines.map((y): [number, number] => [x, y]))
    .filter(([x, y]) => size >= 19 || (x === middle) === (y === middle));
}

interface EdgeNamesProps {
  zone: Zone;
  field: Box;
  rim: number;
  /** The height of a letter. */
  size: number;
}

export function EdgeNames({ zone, field, rim, size }: EdgeNamesProps) {
  const hexes = zone.kind === ZoneKind.HEXES;
  const rowAt = (y: number) => zone.places.filter((place) => place.y === y);
  // Round hexagons, links mark whose side is whose, and the names must clear them.
  const gap = rim + size * (hexes && zone.links.length > 0 ? 1.5 : 0.8);
  // Rows of hexagons slant, so their names follow the cells, and the columns' go along the top.
  const columnsAt = hexes ? -gap * 0.7 : field.y + field.height + gap;
  return (
    <g class="edge-names">
      {zone.columns.map((name, x) => written(name, x + 0.5, columnsAt, size))}
      {zone.rows.map((name, y) => {
        const row = hexes ? rowAt(y).map((place) => boxOf(zone, place)) : [];
        const [first] = row.sort((a, b) => a.x - b.x);
        return written(name, (first ?? field).x - gap, first ? centreOf(first).y : y + 0.5, size);
      })}
    </g>
  );
}
