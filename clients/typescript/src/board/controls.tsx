/** What lies under the table: a prompt or a question, and the moves that cannot be tapped. */

import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Match, Move, Tap } from "../index.js";
import type { Narrowed } from "./taps.js";
import { counted } from "./words.js";

const MOST_BUTTONS = 120;
const MOST_NAMED = 3;
const FEW_ENOUGH_TO_SCAN = 24;

/** Outlasts a board, which is made anew for each seat at a shared screen. */
let prefersTyping = false;

function rememberTyping(event: { currentTarget: HTMLDetailsElement }) {
  prefersTyping = event.currentTarget.open;
}

interface ControlsProps {
  match: Match;
  moves: Move[];
  taps: Tap[];
  hint: string;
  disabled: boolean;
  /** What has been tapped so far, in words. */
  chosen: string[];
  /** What a move may begin with, in words, after a tap on something else. */
  starts: string[];
  narrowed: Narrowed;
  send: (notation: string) => Promise<boolean>;
  cancel: () => void;
  children: ComponentChildren;
}

export function Controls(props: ControlsProps) {
  const { match, moves, taps, hint, disabled, chosen, children } = props;
  const [typed, setTyped] = useState("");
  const tappable = new Set(taps.filter((tap) => tap.ids.length > 0).map((tap) => tap.notation));
  const labels = new Map(taps.filter((tap) => tap.label).map((tap) => [tap.notation, tap.label]));
  const buttons = moves
    .filter(({ notation }) => !tappable.has(notation))
    .map(({ notation }) => ({ notation, label: labels.get(notation) ?? "" }));
  const wanted = typed.trim().toLowerCase();
  const fitting = buttons.filter((each) =>
    `${each.notation}\n${each.label}`.toLowerCase().includes(wanted),
  );

  const { seat = -1 } = match;
  const playable = !disabled && (match.toMove.includes(seat) || match.mayMove.includes(seat));
  const unlisted = playable && match.legalMovesPartial && match.forms.length === 0;
  // Beside forms and talk, a box for notation would be taken for a chat line. It then stays away,
  // or it would come and go with each turn.
  const plain = useRef(true);
  plain.current &&= match.forms.length === 0 && !match.timerDeadline && match.mayMove.length === 0;
  const typing =
    (plain.current && !match.scene) ||
    unlisted ||
    (typed !== "" && !plain.current) ||
    buttons.length > FEW_ENOUGH_TO_SCAN;

  // A refused move stays in the box to be mended.
  async function send(notation: string) {
    if (await props.send(notation)) setTyped((now) => (now === typed ? "" : now));
  }

  function submit(event: Event) {
    event.preventDefault();
    send(typed);
  }

  const box = (
    <form class="joined" onSubmit={submit}>
      <label class="field">
        Type a move
        <input
          required
          value={typed}
          placeholder={moves[0]?.notation}
          autocomplete="off"
          autocapitalize="none"
          spellcheck={false}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </label>
      <button type="submit" class="primary" aria-disabled={!playable}>
        Play
      </button>
    </form>
  );

  return (
    <div class={`controls ${match.scene ? "" : "panel"}`}>
      {match.scene && <Prompt {...props} hasButtons={buttons.length > 0} />}
      {typing && box}
      {children}
      {fitting.length > 0 && chosen.length === 0 && (
        <MoveButtons name="Legal moves" moves={fitting} hint={hint} send={send} />
      )}
      {fitting.length > MOST_BUTTONS && (
        <small>Type to find {counted(fitting.length - MOST_BUTTONS, "more move")}.</small>
      )}
      {unlisted && (
        <small>There are more legal moves than can be listed. You may type any of them.</small>
      )}
      {!typing && plain.current && (
        <details open={prefersTyping} onToggle={rememberTyping}>
          <summary>Type instead</summary>
          {box}
        </details>
      )}
    </div>
  );
}

function Prompt(props: ControlsProps & { hasButtons: boolean }) {
  const { chosen, starts, narrowed, hint, send, cancel, hasButtons } = props;
  const { complete, goesOn, next } = narrowed;
  let words = "";
  if (complete.length > 0 && goesOn) words = "Tap on, or play this now.";
  else if (complete.length > 0) words = complete.length > 1 ? "Which move?" : "Tap again to play.";
  else if (chosen.length > 0) words = `Chosen: ${chosen.join("")}`;
  else if (starts.length > 0) words = `Start with ${oneOf(starts)}.`;
  else if (next.size > 0 && !hasButtons) words = "Tap to make your move.";
  return (
    <div class="prompt">
      <p aria-live="polite">{words}</p>
      {complete.length > 0 && (
        <MoveButtons name="Which move?" moves={complete} hint={hint} send={send} asked />
      )}
      {chosen.length > 0 && (
        <button type="button" class="quiet" onClick={cancel}>
          Cancel
        </button>
      )}
    </div>
  );
}

const oneOf = (names: string[]) =>
  names.length <= MOST_NAMED && names.every(Boolean) ? names.join(" or ") : "one that is marked";

interface MoveButtonsProps {
  name: string;
  moves: { notation: string; label: string }[];
  hint: string;
  send: (notation: string) => void;
  asked?: boolean;
}

function MoveButtons({ name, moves, hint, send, asked }: MoveButtonsProps) {
  return (
    <ul class={`row moves ${asked ? "asked" : ""}`} aria-label={name}>
      {moves.slice(0, MOST_BUTTONS).map(({ notation, label }) => (
        <li key={notation}>
          <button
            type="button"
            class={`${asked ? "primary" : ""} ${notation === hint ? "hinted" : ""}`}
            data-move={notation}
            onClick={() => send(notation)}
          >
            {label || notation}
          </button>
        </li>
      ))}
    </ul>
  );
}
