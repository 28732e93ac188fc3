import { Colour, Face, type Pile } from "turnhall/planet-blue";
import { counted, listed } from "../../ui/words.ts";
import { colourName } from "./names.ts";

/** A leaf, a drop and a mountain, so that colour is never the only difference. */
const EMBLEMS: Partial<Record<Colour, string>> = {
  [Colour.GREEN]: "M21 3C9 3 3 8 4 16l2 1c2-4 5-7 9-9-5 4-9 8-11 13h2l2-3c8 2 13-4 13-15z",
  [Colour.BLUE]: "M12 2C9 7 5 10 5 15a7 7 0 0 0 14 0c0-5-4-8-7-13z",
  [Colour.BROWN]: "M1 19L9 5l5 8 3-4 6 10z",
};

export function Emblem({ colour }: { colour: Colour }) {
  return (
    <svg class={`emblem ${colourName(colour)}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={EMBLEMS[colour]} />
    </svg>
  );
}

function Half({ colour }: { colour: Colour }) {
  return (
    <span class={`half ${colourName(colour)}`}>
      <Emblem colour={colour} />
    </span>
  );
}

export function Upright({ colour }: { colour: Colour }) {
  return (
    <span class="card upright">
      <Half colour={colour} />
      <Half colour={Colour.BROWN} />
    </span>
  );
}

export function Sideways({ left, right }: { left: Colour; right: Colour }) {
  return (
    <span class="card sideways">
      <Half colour={left} />
      <Half colour={right} />
    </span>
  );
}

/** The two ends that touch in a contact. */
export function Meeting({ halves }: { halves: Colour[] }) {
  return (
    <span class="meeting">
      {halves.map((half) => (
        <Half colour={half} />
      ))}
    </span>
  );
}

export const COLOUR_OF: Partial<Record<Face, Colour>> = {
  [Face.GREEN]: Colour.GREEN,
  [Face.BLUE]: Colour.BLUE,
};

export function Fan({ pile }: { pile: Pile | undefined }) {
  const colours = (pile?.faces ?? []).map((face) => COLOUR_OF[face]);
  return (
    <span class="fan" role="img" aria-label={contents(colours)}>
      {colours.map((colour) => (
        <span>{colour ? <Upright colour={colour} /> : <span class="card upright back" />}</span>
      ))}
      {colours.length === 0 && <span class="card upright gap" />}
    </span>
  );
}

function contents(colours: (Colour | undefined)[]): string {
  const parts = [...new Set(colours)].map((colour) =>
    counted(
      colours.filter((each) => each === colour).length,
      `${colour ? colourName(colour) : "face-down"} card`,
    ),
  );
  return listed(parts) || "No cards";
}
