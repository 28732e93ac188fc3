import "./planet-blue.css";
import { useState } from "preact/hooks";
import { type Match, type Move, unpack } from "turnhall";
import { Colour, MoveSchema, ViewSchema } from "turnhall/planet-blue";
import { useKeptFocus } from "../../browser/focus.ts";
import type { BoardProps, GameUi } from "../game-ui.ts";
import { byKind, Controls } from "./controls.tsx";
import { Cover } from "./cover.tsx";
import { Gauges, HandAndWater } from "./gauges.tsx";
import { HowToPlay } from "./how-to-play.tsx";
import { cellName } from "./names.ts";
import { type Press, Strata } from "./strata.tsx";

export const planetBlue: GameUi = { Board, Summary: Gauges, Cover, HowToPlay, describe, warning };

function describe(move: Move): string {
  return unpack(move.detail, MoveSchema).description;
}

function warning(match: Match, notation: string): string | undefined {
  return unpack(match.view, ViewSchema).warnings.find((each) => each.move === notation)?.reason;
}

interface Picked {
  /** A pick lapses when the position changes, or a hint comes. */
  during: string;
  cell?: string;
  colour?: Colour;
}

function Board({ match, moves, hint, play }: BoardProps) {
  const [lastPicked, setPicked] = useState<Picked>();
  useKeptFocus();
  const view = unpack(match.view, ViewSchema);

  const choices = byKind(moves);
  const during = `${match.revision} ${hint}`;
  const hintedTip = choices.tip.find((choice) => choice.notation === hint);
  const hintedPlace = choices.place.find((choice) => choice.notation === hint);
  const picked = lastPicked?.during === during ? lastPicked : undefined;
  const cell = picked?.cell ?? cellName(hintedTip?.action.cell);
  const colours = [...new Set(choices.place.map((choice) => choice.action.colour))].sort();
  const colour = picked?.colour ?? hintedPlace?.action.colour ?? colours[0] ?? Colour.UNSPECIFIED;

  const presses = new Map<string, Press>();
  for (const { action } of choices.tip) {
    const name = cellName(action.cell);
    const act = () => setPicked({ during, cell: name === cell ? "" : name });
    presses.set(name, { act, picked: name === cell });
  }
  for (const { notation, action, move } of choices.place) {
    if (action.colour !== colour) continue;
    const act = () => play(notation);
    presses.set(cellName(action.cell), {
      act,
      label: move.description,
      colour,
      hinted: notation === hint,
    });
  }

  return (
    <div class="planet-blue">
      <Strata view={view} presses={presses} />
      <HandAndWater view={view} over={Boolean(match.outcome)} />
      {moves.length > 0 && (
        <Controls
          key={during}
          view={view}
          choices={choices}
          cell={cell}
          colours={colours}
          colour={colour}
          pickColour={(next) => setPicked({ during, colour: next })}
          hint={hint}
          play={play}
        />
      )}
    </div>
  );
}
