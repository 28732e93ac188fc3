/** A zone that has places: its surface, its links, what stands on it, and the lines over it. */

import { type Item, ItemKind, type Link, type Place, type Zone, ZoneKind } from "../../index.js";
import { Route, StepArrows, through } from "./arrows.js";
import { coloured, isDark } from "./colours.js";
import { around, type Box, boxOf, centreOf, grown, placed, straightLine } from "./geometry.js";
import { Heading, WholeZone } from "./group.js";
import { Face, SeatMark } from "./item.js";
import { type Drawing, isKnown, marked, placeLabel, stop } from "./parts.js";
import { EdgeNames, hangs, Surface } from "./surface.js";

/** Each kind's class, its usual colour, and how far it reaches past its places. */
const KINDS: Partial<Record<ZoneKind, [string, string, number]>> = {
  [ZoneKind.SQUARES]: ["squares", "#f0e0bd", 0.06],
  [ZoneKind.CHEQUERS]: ["chequers", "#b5835a", 0.04],
  [ZoneKind.CROSSINGS]: ["crossings", "#e3b96f", 0.12],
  [ZoneKind.HOLES]: ["holes", "#2f5fc9", 0.14],
  [ZoneKind.SPIKES]: ["spikes", "#2c6650", 0.14],
  [ZoneKind.HEXES]: ["hexes", "#e6cf9f", 0.04],
};
const POINTS: [string, string, number] = ["points", "#e8cb94", 0.14];
const MOST_RINGS = 4;
const MOST_SEEDS = 18;

interface ZoneProps {
  zone: Zone;
  drawing: Drawing;
}

export function BoardZone({ zone, drawing }: ZoneProps) {
  const [kind, usualColour, usualRim] = KINDS[zone.kind] ?? POINTS;
  const named = zone.kind === ZoneKind.POINTS && zone.places.some((place) => place.caption);
  const rim = named ? 0.42 : usualRim;
  const colour = zone.colour || usualColour;
  const boxes = new Map(zone.places.map((place) => [place.id, boxOf(zone, place)]));
  const field = around([...boxes.values()]);
  const letter = Math.max(field.width, field.height) * (zone.rows.length > 13 ? 0.026 : 0.032);
  const whole = withRoomForNames(zone, grown(field, rim), letter * 1.5);
  const viewBox = `${whole.x} ${whole.y} ${whole.width} ${whole.height}`;

  const { targets, choosing, prompting, steps, hintedRoute, hintedSteps } = drawing.marks;
  const idle = !choosing && !prompting;
  const empty = zone.places.filter((place) => place.items.length === 0);
  // Where nearly every empty place is legal, as in Go, to mark them all would only hide the game.
  const quiet = idle && empty.filter(({ id }) => targets.has(id)).length > 0.7 * empty.length;
  // The same goes for the pieces that can move, as in chess.
  const movable = zone.places.filter(
    ({ id, items }) => items.length > 0 && [{ id }, ...items].some((each) => targets.has(each.id)),
  );
  const crowded = idle && zone.kind === ZoneKind.CHEQUERS && movable.length > MOST_RINGS;
  const centres = (ids: readonly string[]) =>
    ids.flatMap((id) => {
      const place = zone.places.find((p) => p.id === id || p.items.some((item) => item.id === id));
      return place ? [centreOf(boxOf(zone, place))] : [];
    });
  const pictured = zone.places.some((place) => place.items.some((item) => item.picture));
  const winning = pictured ? undefined : straightLine(centres(drawing.scene.winning));

  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for the fields of a form
    <div
      class={`zone board ${kind} ${isDark(colour) ? "dark" : ""} ${quiet ? "quiet" : ""} ${crowded ? "crowded" : ""}`}
      role="group"
      aria-label={zone.label || "The board"}
      style={{ "--surface": colour, "--across": whole.width, "--down": whole.height }}
      {...marked(drawing, zone.id)}
    >
      <Heading zone={zone} drawing={drawing} />
      <div class="room">
        <div class="field-of-play">
          <svg class="surface" viewBox={viewBox} aria-hidden="true">
            <Surface zone={zone} drawing={drawing} field={field} rim={rim} />
            <EdgeNames zone={zone} field={field} rim={rim} size={letter} />
          </svg>
          {zone.links.map((link) => (
            <LinkLine key={link.id} link={link} boxes={boxes} whole={whole} drawing={drawing} />
          ))}
          {zone.places.map((place) => (
            <PlaceCell key={place.id} {...{ zone, place, field, whole, drawing }} />
          ))}
          <svg class="overlay" viewBox={viewBox} aria-hidden="true">
            {winning && <path class="winning-line" d={through(winning)} />}
            <Route points={centres(hintedRoute)} />
            <StepArrows kind="hinted" steps={hintedSteps.map(centres)} field={field} />
            <StepArrows kind="made" steps={steps.map(centres)} field={field} />
          </svg>
        </div>
      </div>
      {targets.has(zone.id) && <WholeZone zone={zone} drawing={drawing} />}
    </div>
  );
}

function withRoomForNames({ kind, columns, rows }: Zone, box: Box, room: number): Box {
  const [left, edge] = [rows.length > 0 ? room : 0, columns.length > 0 ? room : 0];
  const y = kind === ZoneKind.HEXES ? box.y - edge : box.y;
  return { x: box.x - left, y, width: box.width + left * 1.2, height: box.height + edge };
}

interface LinkProps {
  link: Link;
  boxes: Map<string, Box>;
  whole: Box;
  drawing: Drawing;
}

function LinkLine({ link, boxes, whole, drawing }: LinkProps) {
  const [start, end] = [boxes.get(link.start), boxes.get(link.end)].map((b) => b && centreOf(b));
  if (!start || !end) return null;
  const [across, down] = [end.x - start.x, end.y - start.y];
  const [width, height] = [Math.hypot(across, down), 0.5];
  const box = {
    x: start.x + (across - width) / 2,
    y: start.y + (down - height) / 2,
    width,
    height,
  };
  const { id, owner } = link;
  const matters = owner !== undefined || drawing.marks.targets.has(id);
  return (
    <span
      class={`link ${owner === undefined ? "" : "owned"}`}
      style={{
        ...placed(box, whole),
        ...coloured(drawing.paint.colour(owner)),
        rotate: `${Math.atan2(down, across)}rad`,
      }}
      {...(matters ? stop(drawing, id, link.label) : marked(drawing, id))}
    >
      {drawing.paint.shape(owner) && <SeatMark owner={owner} drawing={drawing} />}
    </span>
  );
}

function PlaceCell(props: ZoneProps & { place: Place; field: Box; whole: Box }) {
  const { zone, place, field, whole, drawing } = props;
  const box = boxOf(zone, place);
  const items = place.items.filter(isKnown);
  const spike = zone.kind === ZoneKind.SPIKES && items.every((i) => i.kind === ItemKind.PIECE);
  const pit = zone.kind === ZoneKind.HOLES && items.length === 1 && isHeap(items[0] as Item);
  const layout = spike ? `stack ${hangs(box, field) ? "hangs" : ""}` : pit ? "pit" : "spread";
  // Several items that are tapped one by one need a stop each.
  const apart = items.filter(({ id }) => drawing.marks.targets.has(id)).length > 1;
  // A speck of a place is only there to hold the end of a link.
  const speck = items.length === 0 && place.width < 0.5 && !drawing.marks.starts.has(place.id);
  const total = items.reduce((sum, item) => sum + (item.count ?? 1), 0);
  const room = Math.max(1, Math.floor(place.height / place.width));
  const { order } = drawing.marks;
  const turns = order.flatMap((id, at) =>
    [place, ...items].some((each) => each.id === id) ? at + 1 : [],
  );

  const faces = (item: Item) => {
    const most = spike ? Math.ceil(room / items.length) : pit ? MOST_SEEDS : undefined;
    if (most === undefined) return <Face item={item} drawing={drawing} />;
    return Array.from({ length: Math.min(item.count ?? 1, most) }, (_, copy) => (
      <span class="copy" style={{ "--copy": copy }}>
        <Face item={item} drawing={drawing} copy={copy} />
      </span>
    ));
  };
  return (
    <div
      class={`place ${layout} ${items.length > 0 ? "filled" : ""}`}
      style={{ ...placed(box, whole), ...shares(place, spike ? 1 : items.length) }}
      {...(apart || speck
        ? marked(drawing, place.id)
        : stop(drawing, place.id, placeLabel(place), items))}
    >
      {items.length === 0 && drawing.paint.shape(place.owner) && (
        <SeatMark owner={place.owner} drawing={drawing} />
      )}
      {items.map((item) => (
        <span
          key={item.id}
          class="item"
          {...(apart ? stop(drawing, item.id, item.label) : { "data-id": item.id })}
        >
          {faces(item)}
        </span>
      ))}
      {(pit || (spike && total > room)) && <b class="count">{total}</b>}
      {order.length > 1 && turns.length > 0 && <b class="count order">{turns.join(", ")}</b>}
    </div>
  );
}

const isHeap = (item: Item) => item.kind === ItemKind.PIECE && item.count !== undefined;

/** How many cells wide and high each of so many items may be, side by side in a place. */
function shares({ width, height }: Place, count: number) {
  const columns = Math.max(1, Math.min(count, Math.ceil(Math.sqrt((count * width) / height))));
  return { "--wide": width / columns, "--high": height / Math.max(1, Math.ceil(count / columns)) };
}
