import "./generic.css";
import { useRef, useState } from "preact/hooks";
import { useKeptFocus } from "../../browser/focus.ts";
import { MoveForms } from "../../forms/move-forms.tsx";
import { anyOf, counted } from "../../ui/words.ts";
import type { BoardProps, GameUi } from "../game-ui.ts";

const MOST_BUTTONS = 120;
const FEW_ENOUGH_TO_SCAN = 24;

export const generic: GameUi = { Board };

function Board(props: BoardProps) {
  const { ruleset, match, story } = props;
  useKeptFocus();
  const lines = match.board.split("\n");
  const size = {
    "--columns": Math.max(...lines.map((line) => line.length)),
    "--rows": lines.length,
  };
  return (
    <div class={`stack generic ${story ? "with-story" : ""}`}>
      <section class="text-board" aria-label="The board" style={size}>
        <pre class="scrolls">{painted(match.board, ruleset.palette)}</pre>
      </section>
      {story}
      {/* The key keeps what one seat has entered from the next at a shared screen. */}
      {match.seat !== undefined && !match.outcome && <Controls key={match.seat} {...props} />}
    </div>
  );
}

function Controls({ match, moves, forms, playable, hint, play }: BoardProps) {
  const [typed, setTyped] = useState("");
  const wanted = typed.trim().toLowerCase();
  const fitting = moves.filter((move) => move.notation.toLowerCase().includes(wanted));
  const unlisted = playable && match.legalMovesPartial && forms.length === 0;
  // Beside forms and talk, a box for notation would be taken for a chat line. It then stays away,
  // or it would come and go with each turn.
  const plain = useRef(true);
  plain.current &&= match.forms.length === 0 && !match.timerDeadline && match.mayMove.length === 0;
  const typing = plain.current || unlisted || typed !== "" || moves.length > FEW_ENOUGH_TO_SCAN;

  // A refused move stays in the box to be mended.
  async function send(notation: string) {
    if (await play(notation)) setTyped((now) => (now === typed ? "" : now));
  }

  function submit(event: Event) {
    event.preventDefault();
    send(typed);
  }

  return (
    <div class="panel controls" tabIndex={-1} data-focus={typing ? undefined : true}>
      {typing && (
        <form class="joined" onSubmit={submit}>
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
        </form>
      )}
      <MoveForms forms={forms} play={play} folded={moves.length > 0} />
      {fitting.length > 0 && (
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
      )}
      {fitting.length > MOST_BUTTONS && (
        <small>Type to find {counted(fitting.length - MOST_BUTTONS, "more move")}.</small>
      )}
      {unlisted && (
        <small>There are more legal moves than can be listed. You may type any of them.</small>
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
