import { useState } from "preact/hooks";
import type { Ruleset } from "turnhall";
import { useTitle } from "../browser/routes.ts";
import { openTable, quickMatch } from "../service/seating.ts";
import { RulesButton } from "../ui/rules-button.tsx";
import { useAttempt } from "../ui/toast.tsx";
import { clockLabel } from "../ui/words.ts";
import { CLOCKS } from "./clocks.ts";
import { Check, chosenOptions, OptionField } from "./option-field.tsx";
import { defaultChoice, SeatsField, seatOf } from "./seats-field.tsx";

export function SetupPage({ ruleset }: { ruleset: Ruleset }) {
  useTitle(ruleset.title);
  const [attempt, busy] = useAttempt();
  const [choices, setChoices] = useState(() =>
    Array.from({ length: ruleset.minSeats }, (_, seat) => defaultChoice(ruleset, seat)),
  );

  function submit(event: SubmitEvent) {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement, event.submitter);
    const options = chosenOptions(ruleset.options, form);
    const clock = CLOCKS[Number(form.get("clock"))];
    if (form.has("quick")) {
      return attempt(() => quickMatch(ruleset.id, { seats: choices.length, options, clock }));
    }
    const listed = form.has("listed");
    const settings = {
      listed,
      inviteOnly: !listed,
      noSpectators: !form.has("spectators"),
      noHints: !form.has("hints"),
    };
    const seed = String(form.get("seed")).trim();
    attempt(() => openTable(ruleset.id, choices.map(seatOf), { options, clock, settings, seed }));
  }

  return (
    <div class="setup stack">
      <header class="section-head">
        <div>
          <h1>{ruleset.title}</h1>
          <p class="soft">{ruleset.summary}</p>
        </div>
        <RulesButton ruleset={ruleset} />
      </header>
      <form onSubmit={submit}>
        <div class="sheets">
          <SeatsField ruleset={ruleset} choices={choices} onChange={setChoices} />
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
              help="Anyone may take an open seat. Otherwise each has its own invite link."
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
        <div class="go">
          {" "}
          <div class="ways">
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
              clock.
            </small>
          )}
        </div>
      </form>
    </div>
  );
}
