import { Check, changedOptions, type Entered, OptionFields } from "@board/forms/option-field.tsx";
import { useState } from "preact/hooks";
import type { QuickMatchOptions, Ruleset } from "turnhall";
import { leaderboardLink, useTitle } from "../browser/routes.ts";
import { hasRatings } from "../rankings/words.ts";
import { openTable, quickMatch } from "../service/seating.ts";
import { ErrorMessage, showError, useAttempt } from "../ui/error-message.tsx";
import { RulesButtons } from "../ui/rules-buttons.tsx";
import { ClockField, chosenClock } from "./clock-field.tsx";
import { RatedField } from "./rated-field.tsx";
import { defaultRivals, type SeatChoice, SeatsField, SMALL_TABLE, seatOf } from "./seats-field.tsx";

export function SetupPage({ ruleset }: { ruleset: Ruleset }) {
  useTitle(ruleset.title);
  const [attempt, busy] = useAttempt();
  const [rated, setRated] = useState(false);
  const [listed, setListed] = useState(false);
  const [oneLink, setOneLink] = useState(ruleset.maxSeats > SMALL_TABLE && ruleset.minSeats > 2);
  const [spectators, setSpectators] = useState(true);
  const [hints, setHints] = useState(true);
  const [takebacks, setTakebacks] = useState(true);
  const [chat, setChat] = useState(true);
  const [entered, setEntered] = useState<Entered>({});
  const [chosenRivals, setRivals] = useState<string>();
  // A seat that has not been chosen follows the listing: a listed table is for people to join.
  const [chosen, setChosen] = useState<(SeatChoice | undefined)[]>(
    Array(ruleset.minSeats).fill(undefined),
  );
  const rivals = chosenRivals ?? defaultRivals(ruleset, listed);
  const choices = chosen.map((choice, seat) => {
    const usual = { kind: seat === 0 ? "me" : rivals, name: "", options: {} };
    return rated && choice?.kind !== usual.kind ? usual : (choice ?? usual);
  });
  const offersOneLink = !listed && ruleset.maxSeats > 2;

  function chooseRivals(kind: string) {
    setRivals(kind);
    setChosen(chosen.map((choice, seat) => (choice && seat > 0 ? { ...choice, kind } : choice)));
  }

  function rate(wanted: boolean) {
    setRated(wanted);
    if (wanted && chosen.length < 2) setChosen([chosen[0], undefined]);
  }

  function findRivals(terms: QuickMatchOptions) {
    const own = choices.find(({ kind }) => kind === "me")?.options ?? {};
    const seatOptions = changedOptions(ruleset.seatOptions, own);
    attempt(() => quickMatch(ruleset.id, { ...terms, seats: choices.length, seatOptions }));
  }

  function submit(event: SubmitEvent) {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement, event.submitter);
    const options = changedOptions(ruleset.options, entered);
    const clock = chosenClock(form);
    if (rated) return findRivals({ clock, settings: { rated } });
    const seed = String(form.get("seed")).trim();
    const settings = {
      listed,
      inviteOnly: !listed && !oneLink,
      noSpectators: !spectators,
      noHints: !hints,
      noTakebacks: !takebacks,
      noChat: !chat,
    };
    const ownTableOnly = [
      settings.noSpectators && "keep spectators out",
      !takebacks && "forbid takebacks",
      !chat && "turn the chat off",
      listed && "be listed",
      seed && "have a seed",
    ].find(Boolean);
    if (!form.has("quick")) {
      const seats = choices.map((choice, seat) => seatOf(ruleset, choice, seat));
      const ownSeat = choices.findIndex(({ kind }) => kind === "me");
      attempt(() => openTable(ruleset.id, seats, ownSeat, { options, clock, settings, seed }));
    } else if (ownTableOnly) {
      showError(`A quick match cannot ${ownTableOnly}. Change that, or choose “Start the game”.`);
    } else {
      findRivals({ options, clock });
    }
  }

  return (
    <div class="setup stack">
      <header class="section-head">
        <div>
          <h1>{ruleset.title}</h1>
          <p class="soft">{ruleset.summary}</p>
        </div>
        <div class="row">
          <RulesButtons ruleset={ruleset} />
          <a class="button quiet" href={leaderboardLink(ruleset.id)}>
            Leaderboard
          </a>
        </div>
      </header>
      <form onSubmit={submit}>
        {hasRatings(ruleset) && (
          <div class="panel setup-stakes">
            <RatedField label="Rated quick match" rated={rated} onChange={rate} />
          </div>
        )}
        <div class="setup-panels">
          <SeatsField
            ruleset={ruleset}
            choices={choices}
            rivals={rivals}
            ownOnly={rated}
            onRivals={chooseRivals}
            onResize={(length) => setChosen(Array.from({ length }, (_, seat) => chosen[seat]))}
            onChoose={(seat, choice) => setChosen(chosen.with(seat, choice))}
          />
          <section class="panel" aria-label="The table">
            <h2>The table</h2>
            <ClockField rated={rated} />
            {!rated && (
              <>
                <Check
                  label="List in the hall"
                  help={
                    listed && !choices.some(({ kind }) => kind === "open")
                      ? "No seat is open, so the game starts at once and nobody can join it."
                      : "Anyone may take an open seat."
                  }
                  checked={listed}
                  onChange={setListed}
                />
                {offersOneLink && (
                  <Check
                    label="One link for everybody"
                    help="Whoever has it may take an open seat. Otherwise each seat has its own."
                    checked={oneLink}
                    onChange={setOneLink}
                  />
                )}
                <Check
                  label="Allow spectators"
                  help="Anyone with the link may watch."
                  checked={spectators}
                  onChange={setSpectators}
                />
                <Check
                  label="Allow hints"
                  help="Everyone is told who has used one."
                  checked={hints}
                  onChange={setHints}
                />
                {ruleset.maxSeats > 1 && (
                  <>
                    <Check
                      label="Allow takebacks"
                      help="The other players must agree to each."
                      checked={takebacks}
                      onChange={setTakebacks}
                    />
                    <Check
                      label="Allow chat"
                      help="Players do not see what spectators say during the game."
                      checked={chat}
                      onChange={setChat}
                    />
                  </>
                )}
                <label class="field">
                  Seed
                  <input name="seed" autocomplete="off" placeholder="Random" />
                  <small>The same seed gives the same shuffles and rolls.</small>
                </label>
              </>
            )}
          </section>
          {ruleset.options.length > 0 && !rated && (
            <section class="panel" aria-label="Options">
              <h2>Options</h2>
              <OptionFields options={ruleset.options} entered={entered} onChange={setEntered} />
            </section>
          )}
        </div>
        <div class="submit-bar">
          <ErrorMessage />
          <div class="start-buttons">
            <button type="submit" class="primary" aria-disabled={busy}>
              {rated ? "Find a rated match" : "Start the game"}
            </button>
            {choices.length > 1 && !rated && (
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
