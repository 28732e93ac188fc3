/** Lays a scene's zones out, with the viewer's own nearest. */

import { useLayoutEffect, useRef } from "preact/hooks";
import type { Scene, Zone } from "../../index.js";
import { placeTabStops } from "../keyboard.js";
import { BoardZone } from "./board-zone.js";
import { paintOf } from "./colours.js";
import { useFit } from "./fit.js";
import { Group } from "./group.js";
import type { Drawing, Marks } from "./parts.js";
import { type Touching, useTouches } from "./touches.js";

/** So few items, with no board, are drawn larger. */
const FEW_ITEMS = 9;

interface TableProps extends Touching {
  scene: Scene;
  seat: number | undefined;
  seats: number;
  server: string;
  marks: Marks;
}

export function Table({ scene, seat, seats, server, marks, ...touching }: TableProps) {
  const table = useRef<HTMLElement>(null);
  useFit(table);
  const handlers = useTouches(touching);
  useLayoutEffect(() => {
    if (table.current) placeTabStops(table.current);
  });
  const drawing = { scene, marks, server, paint: paintOf(scene) };

  // A spectator looks over the first seat's shoulder, and the others sit clockwise from there.
  const nearest = seat ?? 0;
  const turnsAway = ({ owner = 0 }: Zone) => (owner - nearest + (seats || 1000)) % (seats || 1000);
  const far = scene.zones
    .filter(({ owner }) => owner !== undefined && owner !== nearest)
    .sort((a, b) => turnsAway(a) - turnsAway(b));
  const sides = {
    far,
    middle: scene.zones.filter(({ owner }) => owner === undefined),
    near: scene.zones.filter(({ owner }) => owner === nearest),
  };
  const pieces = scene.zones.reduce((sum, zone) => sum + zone.items.length, 0);
  const classes = [
    pieces <= FEW_ITEMS && "sparse",
    scene.zones.some(isBoard) && "with-board",
    marks.choosing && "choosing",
    marks.prompting && "prompting",
  ];
  return (
    <section
      class={`table ${classes.filter(Boolean).join(" ")}`}
      style={{
        "--boards": scene.zones.filter(isBoard).length,
        "--own": drawing.paint.colour(seat),
      }}
      part="table"
      aria-label="The table"
      ref={table}
      data-guards-itself
      {...handlers}
    >
      {Object.entries(sides).map(([side, zones]) => bands(side, zones, drawing))}
    </section>
  );
}

const isBoard = (zone: Zone) => zone.places.length > 0;

/** A board has a line to itself. The groups between boards share one, seat by seat. */
function bands(side: string, zones: Zone[], drawing: Drawing) {
  return runs(zones, (a, b) => !isBoard(a) && !isBoard(b)).map((run, at) => {
    const [first] = run;
    if (isBoard(first)) return <BoardZone key={first.id} zone={first} drawing={drawing} />;
    return (
      <div key={at} class={`band ${side}`}>
        {runs(run, (a, b) => a.owner === b.owner).map((own) => (
          <div key={own[0].owner} class="seat">
            {own.map((zone) => (
              <Group key={zone.id} zone={zone} drawing={drawing} />
            ))}
          </div>
        ))}
      </div>
    );
  });
}

function runs(zones: Zone[], together: (a: Zone, b: Zone) => boolean): [Zone, ...Zone[]][] {
  const found: [Zone, ...Zone[]][] = [];
  for (const zone of zones) {
    const last = found.at(-1);
    if (last && together(last[0], zone)) last.push(zone);
    else found.push([zone]);
  }
  return found;
}
