/** Puts the table and its controls together, and holds what the player has half chosen. */

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { type Match, MatchStatus, type Move, type Scene } from "../index.js";
import { useChosenSteps } from "./chosen-steps.js";
import { Controls } from "./controls.js";
import { useDrafts } from "./forms/drafts.js";
import { MoveForms } from "./forms/move-forms.js";
import { pickedBy } from "./forms/notation.js";
import { focusKeeper } from "./keyboard.js";
import { afterSteps } from "./steps.js";
import { labelsIn } from "./table/parts.js";
import { Table } from "./table/table.js";
import type { How } from "./table/touches.js";
import { afterTouch, idsTouched, leadsToMove, narrowed, type Touch } from "./taps.js";
import { TextBoard } from "./text-board.js";

export interface BoardProps {
  match: Match;
  draft: Move | undefined;
  hint: string;
  palette: Record<string, string>;
  disabled: boolean;
  server: string;
  sending: boolean;
  /** Plays a move, and says whether it was accepted. */
  play: (move: Move) => Promise<boolean>;
}

export function Board(props: BoardProps) {
  const { match, draft, hint, palette, disabled, server, sending, play } = props;
  const { scene } = match;
  const frame = useRef<HTMLDivElement>(null);
  const root = frame.current?.getRootNode();
  useLayoutEffect(root instanceof ShadowRoot ? focusKeeper(root) : () => {});
  const labels = useMemo(() => labelsIn(scene), [scene]);
  const [moves, forms] = disabled ? [[], []] : [match.legalMoves, match.forms];
  const taps = disabled ? [] : (scene?.taps ?? []);
  const drafts = useDrafts(forms, moves.length > 0, labels, taps, draft);

  const [held, setTouches] = useState<readonly Touch[]>([]);
  const touches = leadsToMove(taps, held) ? held : [];
  // A choice that another player's move has ruled out must not come back by itself.
  if (touches !== held && held.length > 0 && !disabled) setTouches([]);
  const now = narrowed(taps, touches);

  const [missedIn, setMissedIn] = useState<Scene>();
  const steps = useChosenSteps(match, touches, root);

  /** `by` is the touches that make the move, if any do. */
  async function send(notation: string, by: readonly Touch[]): Promise<boolean> {
    steps.keep(by);
    setTouches([]);
    const listed = moves.find((move) => move.notation === notation);
    const accepted = await play(listed ?? { $typeName: "turnhall.v1.Move", notation });
    if (!accepted) steps.keep([]);
    return accepted;
  }

  const isLatest = (touch: Touch) => touches.at(-1)?.[0] === touch[0];
  // A piece that has made its step is down again, and to drag it begins another.
  const isLifted = (touch: Touch) =>
    isLatest(touch) && (!steps.known || steps.lifted !== undefined);

  /** Only what needs another touch after it can be dragged. */
  function canDrag(under: Touch): boolean {
    if (under.some((id) => drafts.pickable.includes(id))) return false;
    const touch = steps.steady(under);
    if (isLifted(touch)) return now.goesOn;
    const after = afterTouch(taps, touches, touch);
    return after.at(-1) === touch && narrowed(taps, after).goesOn;
  }

  /** Says whether the touch made a move. */
  function onTouch(under: Touch, { lifts = false, unsure = false }: How = {}): boolean {
    const touch = steps.steady(under);
    if (sending || (lifts && isLifted(touch)) || drafts.pick(under)) return false;
    const repeats = unsure && isLatest(touch) && now.complete.length === 1;
    const after = repeats ? [...touches.slice(0, -1), touch] : afterTouch(taps, touches, touch);
    const { complete, goesOn } = narrowed(taps, after);
    const [only, another] = complete;
    // To take a touch back must never play what is left.
    const plays = only && !another && !goesOn && after.at(-1) === touch && (repeats || !unsure);
    const missed = touch.length > 0 && touches.length === 0 && after.length === 0;
    setMissedIn(missed ? scene : undefined);
    if (plays) send(only.notation, after);
    else setTouches(after);
    return Boolean(plays);
  }

  const first = touches.length > 0 ? narrowed(taps, []).next : now.next;
  const hintTap = taps.find((tap) => tap.notation === hint && tap.ids.length > 0);
  const isDown = (id: string) => id !== steps.lifted && steps.made.flat().includes(id);
  const marks = {
    targets: new Set([...now.next, ...drafts.pickable]),
    starts: first,
    chosen: new Set([...[...now.chosen].filter((id) => !isDown(id)), ...drafts.picked]),
    order: steps.known ? [] : idsTouched(taps, touches),
    steps: steps.made,
    hinted: hintTap?.ids ?? pickedBy(hint, forms),
    hintedRoute: hintTap && !hintTap.anyOrder && !steps.known ? hintTap.ids : [],
    hintedSteps: steps.of(hintTap?.ids ?? []),
    prompting: missedIn !== undefined && missedIn === scene && now.next.size > 0,
    choosing: touches.length > 0,
  };
  const inPlay = match.seat !== undefined && match.status !== MatchStatus.WAITING && !match.outcome;

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it hears keys from the controls inside
    <div
      class="frame"
      ref={frame}
      tabIndex={-1}
      aria-busy={sending}
      onKeyDown={(event) => event.key === "Escape" && setTouches([])}
    >
      {scene ? (
        <Table
          scene={afterSteps(scene, steps.made, match.seat)}
          seat={match.seat}
          seats={match.players.length}
          server={server}
          marks={marks}
          onTouch={onTouch}
          canDrag={canDrag}
        />
      ) : (
        <TextBoard text={match.board} palette={palette} />
      )}
      <slot />
      {inPlay && (
        <Controls
          match={match}
          moves={moves}
          taps={taps}
          hint={hint}
          disabled={disabled}
          chosen={steps.inWords(labels)}
          starts={marks.prompting ? [...first].map((id) => labels.get(id) ?? "") : []}
          narrowed={now}
          send={(notation) =>
            send(notation, now.complete.some((tap) => tap.notation === notation) ? touches : [])
          }
          cancel={() => setTouches([])}
        >
          <MoveForms forms={forms} drafts={drafts} play={play} />
        </Controls>
      )}
    </div>
  );
}
