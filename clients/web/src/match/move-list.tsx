import { useLayoutEffect, useRef } from "preact/hooks";
import type { GameUi } from "../games/game-ui.ts";
import { Icon } from "../ui/icons.tsx";
import type { Entry } from "./timeline.ts";

interface MoveListProps {
  entries: Entry[];
  ui: GameUi;
  /** The revision of the step on the board. */
  shown: number;
  /** Shows a past step, or else the present. */
  show: (revision?: number) => void;
}

export function MoveList({ entries, ui: { SeatMark }, shown, show }: MoveListProps) {
  const list = useRef<HTMLOListElement>(null);
  const steps = entries.filter((entry) => entry.step).map((entry) => entry.revision);
  const [here, last] = [steps.indexOf(shown), steps.length - 1];
  const go = (index: number) => show(index >= last ? undefined : steps[Math.max(index, 0)]);

  // scrollIntoView would move the whole page, and with it the board.
  useLayoutEffect(() => {
    const box = list.current;
    const item = box?.querySelector<HTMLElement>("[aria-current=true]");
    if (!box || !item) return;
    box.scrollTop = here === last ? box.scrollHeight : item.offsetTop - box.clientHeight / 2;
  }, [shown, entries.length]);

  const buttons = [
    { icon: "first", label: "The first position", to: 0, spent: here <= 0 },
    { icon: "back", label: "Step back", to: here - 1, spent: here <= 0 },
    { icon: "forward", label: "Step forward", to: here + 1, spent: here === last },
    { icon: "last", label: "The present", to: last, spent: here === last },
  ] as const;

  return (
    <section class="panel move-list" aria-label="Moves" data-repeatable>
      <header>
        <h2 class="eyebrow">Moves</h2>
        {buttons.map(({ icon, label, to, spent }) => (
          <button
            type="button"
            class="quiet"
            aria-label={label}
            aria-disabled={spent}
            onClick={() => go(to)}
          >
            <Icon name={icon} />
          </button>
        ))}
      </header>
      <ol ref={list} class="plain">
        {entries.map(({ revision, text, story, step, move }) => (
          <li key={revision} class={move ? "" : "aside"}>
            {step ? (
              <button
                type="button"
                class="quiet"
                tabIndex={revision === shown ? 0 : -1}
                aria-current={revision === shown}
                onClick={() => go(steps.indexOf(revision))}
              >
                {move && <span class="number">{move.number}</span>}
                {move && SeatMark && <SeatMark seat={move.seat} />}
                {move?.takenBack ? (
                  <span>
                    <s>{text || story.join(" ")}</s> <small>taken back</small>
                  </span>
                ) : (
                  <span>{text || story.join(" ")}</span>
                )}
                {text &&
                  story.length > 0 &&
                  !move?.takenBack &&
                  (revision === shown || !SeatMark) && (
                    <small class="story">{story.join(" ")}</small>
                  )}
              </button>
            ) : (
              <p>{text}</p>
            )}
          </li>
        ))}
      </ol>
    </section>
  );
}
