import { useState } from "preact/hooks";
import { bank, type Clock, perMove, type Ruleset } from "turnhall";
import { useTitle } from "../browser/routes.ts";
import { openTable, QUICK_CLOCK, quickMatch } from "../service/seating.ts";
import { ErrorMessage, showError, useAttempt } from "../ui/error-message.tsx";
import { RulesButtons } from "../ui/rules-buttons.tsx";
import { clockLabel } from "../ui/words.ts";
import { Check, chosenOptions, OptionField } from "./option-field.tsx";
import { defaultChoice, type SeatChoice, SeatsField, seatOf } from "./seats-field.tsx";

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const DAY = 24 * 60 * MINUTE;

const CLOCKS: (Clock | undefined)[] = [
  undefined,
  bank(MINUTE, SECOND),
  bank(3 * MINUTE, 2 * SECOND),
  QUICK_CLOCK,
  bank(10 * MINUTE, 5 * SECOND),
  bank(30 * MINUTE, 20 * SECOND),
  perMove(10 * SECOND),
  perMove(30 * SECOND),
  perMove(2 * MINUTE),
  perMove(DAY),
  perMove(3 * DAY),
];

export function SetupPage({ ruleset }: { ruleset: Ruleset }) {
  useTitle(ruleset.title);
  const [attempt, busy] = useAttempt();
  const [listed, setListed] = useState(false);
  // A seat that has not been chosen follows the listing: a listed table is for people to join.
  const [chosen, setChosen] = useState<(SeatChoice | undefined)[]>(
    Array(ruleset.minSeats).fill(undefined),
  );
  const choices = chosen.map((choice, seat) => choice ?? defaultChoice(ruleset, seat, listed));

  function submit(event: SubmitEvent) {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement, event.submitter);
    const options = chosenOptions(ruleset.options, form);
    const clock = CLOCKS[Number(form.get("clock"))];
    const seed = String(form.get("seed")).trim();
    const settings = {
      listed,
      inviteOnly: !listed,
      noSpectators: !form.has("spectators"),
      noHints: !form.has("hints"),
    };
    const ownTableOnly = [
      settings.noSpectators && "keep spectators out",
      listed && "be listed",
      seed && "have a seed",
    ].find(Boolean);
    if (!form.has("quick")) {
      attempt(() => openTable(ruleset.id, choices.map(seatOf), { options, clock, settings, seed }));
    } else if (ownTableOnly) {
      showError(`A quick match cannot ${ownTableOnly}. Change that, or choose “Start the game”.`);
    } else attempt(() => quickMatch(ruleset.id, { seats: choices.length, options, clock }));
  }

  return (
    <div class="setup stack">
      <header class="section-head">
        <div>
          <h1>{ruleset.title}</h1>
          <p class="soft">{ruleset.summary}</p>
        </div>
        <RulesButtons ruleset={ruleset} />
      </header>
      <form onSubmit={submit}>
        <div class="setup-panels">
          <SeatsField
            ruleset={ruleset}
            choices={choices}
            onResize={(length) => setChosen(Array.from({ length }, (_, seat) => chosen[seat]))}
            onChoose={(seat, choice) => setChosen(chosen.with(seat, choice))}
          />
          <section class="panel" aria-label="The table">
            <h2>The table</h2>
            <label class="field">
              Clock
              <select name="clock">
                {CLOCKS.map((clock, index) => (
                  <option value={index}>{clockLabel(clock)}</option>
                ))}
              </select>
            </label>
            <Check
              name="listed"
              label="List in the hall"
              help={
                listed && !choices.some(({ kind }) => kind === "open")
                  ? "No seat is open, so the game starts at once and nobody can join it."
                  : "Anyone may take an open seat. Otherwise each has its own invite link."
              }
              onChange={setListed}
            />
            <Check
              name="spectators"
              label="Allow spectators"
              help="Anyone with the link may watch."
              checked
            />
            <Check
              name="hints"
              label="Allow hints"
              help="Everyone is told who has used one."
              checked
            />
            <label class="field">
              Seed
              <input name="seed" autocomplete="off" placeholder="Random" />
              <small>The same seed gives the same shuffles and rolls.</small>
            </label>
          </section>
          {ruleset.options.length > 0 && (
            <section class="panel" aria-label="Options">
              <h2>Options</h2>
              {ruleset.options.map((option) => (
                <OptionField key={option.name} option={option} />
              ))}
            </section>
          )}
        </div>
        <div class="submit-bar">
          <ErrorMessage />
          <div class="start-buttons">
            <button type="submit" class="primary" aria-disabled={busy}>
              Start the game
            </button>
            {choices.length > 1 && (
              <button type="submit" name="quick" aria-disabled={busy}>
                Quick match
              </button>
            )}
          </div>
          {choices.length > 1 && (
            <small>
              A quick match seats you with whoever asks for the same number of players, options and
              clock. It allows spectators, and no hints.
            </small>
          )}
        </div>
      </form>
    </div>
  );
}
