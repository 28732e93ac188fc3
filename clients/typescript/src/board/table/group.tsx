/** A row, a fan or a pile. */

import { ItemKind, type Zone, ZoneKind } from "../../index.js";
import { Face, isFaceDown, SeatMark } from "./item.js";
import { type Drawing, isKnown, marked, stop } from "./parts.js";

/** More cards than this in one line would leave too little of each for a finger on a phone. */
const WIDEST_FAN = 9;
/** So few cards with pictures are drawn larger. */
const FEW_CARDS = 4;

export function Group({ zone, drawing }: { zone: Zone; drawing: Drawing }) {
  const known = zone.items.filter(isKnown);
  const kind = { [ZoneKind.FAN]: "fan", [ZoneKind.PILE]: "pile" }[zone.kind as number] ?? "line";
  const items = kind === "pile" ? known.slice(-1) : known;
  const { targets, starts, chosen } = drawing.marks;
  const offered = items.filter(({ id }) => targets.has(id) || starts.has(id) || chosen.has(id));
  const offering = offered.length > 0;
  const classes = [
    kind,
    items.length <= FEW_CARDS && "few",
    items.every(isFaceDown) && "hidden",
    kind === "pile" && known.length > 1 && "deep",
    offered.some((item) => item.kind === ItemKind.CARD) && "offering",
  ];
  const columns = Math.ceil(items.length / Math.ceil(items.length / WIDEST_FAN)) || 1;
  const whole = targets.has(zone.id) || chosen.has(zone.id);
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for the fields of a form
    <div class="zone group" role="group" aria-label={zone.label} {...marked(drawing, zone.id)}>
      <Heading zone={zone} drawing={drawing} />
      <div
        class={`items ${classes.filter(Boolean).join(" ")}`}
        style={{ "--count": items.length || 1, "--columns": columns }}
      >
        {items.map((item) => {
          const words = item.kind === ItemKind.TEXT || item.kind === ItemKind.COUNTER;
          return (
            <span
              key={item.id}
              class={`item ${words ? "worded" : ""}`}
              style={{ "--caption": item.caption.length }}
              {...stop(drawing, item.id, item.label)}
              {...(offering ? {} : { role: "img", "aria-disabled": undefined })}
            >
              <Face item={item} drawing={drawing} />
            </span>
          );
        })}
        {kind === "pile" && known.length > 1 && items[0]?.count === undefined && (
          <b class="count">{known.length}</b>
        )}
        {items.length === 0 && (whole || zone.owner === undefined) && <span class="vacant" />}
      </div>
      {whole && <WholeZone zone={zone} drawing={drawing} />}
    </div>
  );
}

export function Heading({ zone, drawing }: { zone: Zone; drawing: Drawing }) {
  if (!zone.label) return null;
  return (
    <p class="heading" aria-hidden="true">
      <SeatMark owner={zone.owner} drawing={drawing} />
      <span>{zone.label}</span>
    </p>
  );
}

/** Lets the keyboard reach a zone that is tapped as a whole. */
export function WholeZone({ zone, drawing }: { zone: Zone; drawing: Drawing }) {
  return (
    <span class="whole" {...stop(drawing, zone.id, zone.label || zone.id)} data-id={undefined} />
  );
}
