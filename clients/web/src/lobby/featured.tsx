import { bot, type Ruleset, type Seat } from "turnhall";
import { playerName } from "../browser/name.ts";
import { setupLink } from "../browser/routes.ts";
import { uiOf } from "../games/game-ui.ts";
import { easyBot, openTable, QUICK_CLOCK, quickMatch } from "../service/seating.ts";
import { useAttempt } from "../ui/error-message.tsx";
import { companionName } from "../ui/name-field.tsx";
import { RulesButtons } from "../ui/rules-buttons.tsx";
import { seatRange } from "../ui/words.ts";

/** A game with a picture, and the one-click starts into it. */
export function Featured({ ruleset, closed }: { ruleset: Ruleset; closed: boolean }) {
  const [attempt, busy] = useAttempt();
  const { id, minSeats, maxSeats } = ruleset;
  const { Cover } = uiOf(id);

  function against(rival: (seat: number) => Seat) {
    const seats = Array.from({ length: minSeats }, (_, seat) =>
      seat ? rival(seat) : playerName(),
    );
    return openTable(id, seats, 0, { settings: { inviteOnly: true } });
  }

  const starts: [string, () => Promise<void>][] =
    maxSeats === 1
      ? [
          ["Deal the cards", () => against(() => null)],
          ["Watch a bot play", () => openTable(id, [bot()], undefined)],
        ]
      : [
          ["Play a bot", () => against(() => bot(easyBot(ruleset)))],
          ["Invite a friend", () => against(() => null)],
          ["Share a screen", () => against(companionName)],
          ["Quick match", () => quickMatch(id, { clock: QUICK_CLOCK })],
          ["Rated match", () => quickMatch(id, { clock: QUICK_CLOCK, settings: { rated: true } })],
        ];

  return (
    <article class="featured" aria-label={ruleset.title} aria-busy={busy}>
      {Cover && <Cover />}
      <div class="featured-body">
        <header class="section-head">
          <h2>{ruleset.title}</h2>
          <span class="eyebrow">{seatRange(ruleset)}</span>
        </header>
        <p class="soft">{ruleset.summary}</p>
        {!closed && (
          <div class="start-buttons">
            {starts.map(([label, start], index) => (
              <button type="button" class={index ? "" : "primary"} onClick={() => attempt(start)}>
                {label}
              </button>
            ))}
          </div>
        )}
        <div class="row featured-links">
          <RulesButtons ruleset={ruleset} />
          {!closed && (
            <a class="button quiet" href={setupLink(id)}>
              More options
            </a>
          )}
        </div>
      </div>
    </article>
  );
}
