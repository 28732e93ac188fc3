import "./generic.css";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useKeptFocus } from "../../browser/focus.ts";
import { anyOf, counted } from "../../ui/words.ts";
import type { BoardProps, GameUi } from "../game-ui.ts";

const MOST_BUTTONS = 120;

export const generic: GameUi = { Board };

function Board({ ruleset, match, moves, playable, hint, play }: BoardProps) {
  const [typed, setTyped] = useState("");
  useKeptFocus();
  const sent = useRef(false);
  // A refused move makes no revision, and so stays in the box to be mended.
  useLayoutEffect(() => {
    if (sent.current) setTyped("");
    sent.current = false;
  }, [match.revision]);

  const wanted = typed.trim().toLowerCase();
  const fitting = moves.filter((move) => move.notation.toLowerCase().includes(wanted));
  const lines = match.board.split("\n");
  const size = {
    "--columns": Math.max(...lines.map((line) => line.length)),
    "--rows": lines.length,
  };

  function send(notation: string) {
    sent.current = true;
    play(notation);
  }

  function submit(event: Event) {
    event.preventDefault();
    send(typed);
  }

  return (
    <div class="stack">
      <section class="text-board" aria-label="The board" style={size}>
        <pre class="scrolls">{painted(match.board, ruleset.palette)}</pre>
      </section>
      {match.seat !== undefined && !match.outcome && (
        <form class="panel" onSubmit={submit}>
          <div class="joined">
            <label class="field">
              Type a move
              <input
                data-focus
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
          </div>
          <ul class="plain row legal-moves" aria-label="Legal moves">
            {fitting.slice(0, MOST_BUTTONS).map(({ notation }) => (
              <li key={notation}>
                <button
                  type="button"
                  class={notation === hint ? "hinted" : ""}
                  onClick={() => send(notation)}
                >
                  {notation}
                </button>
              </li>
            ))}
          </ul>
          {fitting.length > MOST_BUTTONS && (
            <small>Type to find {counted(fitting.length - MOST_BUTTONS, "more move")}.</small>
          )}
          {playable && match.legalMovesPartial && (
            <small>There are more legal moves than can be listed. You may type any of them.</small>
          )}
        </form>
      )}
    </div>
  );
}

/** Colours the pieces of text that a palette names, the longer first. */
function painted(board: string, palette: Record<string, string>) {
  const pieces = Object.keys(palette).filter(Boolean);
  if (pieces.length === 0) return board;
  return board
    .split(anyOf(pieces))
    .map((part, index) => (index % 2 ? <b style={{ "--shade": palette[part] }}>{part}</b> : part));
}
