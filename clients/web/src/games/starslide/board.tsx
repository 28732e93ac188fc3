import "./starslide.css";
import { useLayoutEffect, useState } from "preact/hooks";
import { type Match, type Move, unpack } from "turnhall";
import { Action, MoveSchema, type View, ViewSchema } from "turnhall/starslide";
import type { BoardProps, GameUi } from "../game-ui.ts";
import { Cover } from "./cover.tsx";
import { HowToPlay } from "./how-to-play.tsx";
import { losingReturn } from "./losing-return.ts";
import { SmallPiece } from "./shapes.tsx";
import { type Choice, Star } from "./star.tsx";

export const starSlide: GameUi = {
  Board,
  Cover,
  HowToPlay,
  SeatMark: SmallPiece,
  seatNote,
  describe,
  warning: losingReturn,
};

function seatNote(match: Match, seat: number): string {
  const view = unpack(match.view, ViewSchema);
  const hand = view.players[seat]?.hand;
  return view.centre === seat ? "in the centre" : hand ? `${hand} in hand` : "";
}

function describe(move: Move): string {
  const { action, origin, target } = unpack(move.detail, MoveSchema);
  if (action === Action.PLACE) return `Place a piece on ${origin} and slide it to ${target}.`;
  if (action === Action.BLOCK)
    return `Block from ${origin} to ${target}, pushing that piece to the centre.`;
  if (action === Action.RETURN) return `Return your piece from the centre to ${target}.`;
  return `Slide from ${origin} to ${target}.`;
}

function Board({ match, moves, hint, sending, play }: BoardProps) {
  const view = unpack(match.view, ViewSchema);
  const [picked, setPicked] = useState(0);
  const legal = moves.map(({ notation, detail }) => ({
    notation,
    ...unpack(detail, MoveSchema),
  }));
  const choices = sending ? [] : legal;
  useLayoutEffect(() => setPicked(0), [view.movesMade, match.seat]);

  // A return has no origin, so its targets are open while nothing is picked.
  const origin = choices.some((choice) => choice.origin === picked) ? picked : 0;
  const open = choices.filter((choice) => choice.origin === origin);

  function press(space: number) {
    const choice = open.find((each) => each.target === space);
    setPicked(choice || space === origin ? 0 : space);
    if (choice) play(choice.notation);
  }

  return (
    <div class="starslide">
      <Star
        view={view}
        origin={origin}
        origins={new Set(choices.map((choice) => choice.origin))}
        open={open}
        traced={legal.find((choice) => choice.notation === (sending || hint))}
        press={press}
        cancel={() => setPicked(0)}
      />
      <p class="prompt" aria-live="polite">
        {prompt(choices, open, origin)}
      </p>
      <Legend view={view} />
    </div>
  );
}

function prompt(choices: Choice[], open: Choice[], origin: number): string {
  if (choices.length === 0) return "";
  if (origin) {
    const targets = open.map(({ action, target }) =>
      action === Action.BLOCK ? `${target} (a block)` : `${target}`,
    );
    return `Slide from ${origin} to ${new Intl.ListFormat("en-GB", { type: "disjunction" }).format(targets)}.`;
  }
  if (open.length > 0) return "Choose a space for your piece in the centre.";
  if (choices[0]?.action === Action.PLACE) return "Choose where a new piece starts its slide.";
  return "Choose a ringed piece to slide.";
}

function Legend({ view }: { view: View }) {
  return (
    <ul class="plain row legend">
      <li>
        <SmallPiece seat={view.toMove ?? 0} marked /> Moved last, so it cannot move next turn
      </li>
      {view.tripleFreeze && (
        <li>
          <SmallPiece seat={0} frozen /> Frozen for good
        </li>
      )}
      {view.lines.some((line) => line.closed) && <li>Dotted lines are closed</li>}
      <li>
        {view.movesMade} of {view.moveLimit} moves
      </li>
    </ul>
  );
}
