import { changedOptions, type Entered, OptionFields } from "@board/forms/option-field.tsx";
import { useState } from "preact/hooks";
import type { Ruleset } from "turnhall";
import { isOwnUser } from "../browser/account.ts";
import { useTitle } from "../browser/routes.ts";
import { GAME_UIS } from "../games/game-ui.ts";
import { explain } from "../service/client.ts";
import { nameOfUser } from "../service/guest.ts";
import { usePolling } from "../service/polling.ts";
import { challenge } from "../service/seating.ts";
import { ErrorMessage, useAttempt } from "../ui/error-message.tsx";
import { NameField } from "../ui/name-field.tsx";
import { ErrorPage, Loading, NoSuchPlayer } from "../ui/placeholder-pages.tsx";
import { isolated, seatLabel } from "../ui/words.ts";
import { ClockField, chosenClock, isLive } from "./clock-field.tsx";
import { RatedField } from "./rated-field.tsx";

const RETRY_MS = 2000;

/** Nobody should lose on time a game that began while they were away. */
const LIVE_SETTINGS = { answerWithin: { seconds: 600n }, firstMoveWithin: { seconds: 120n } };

interface ChallengePageProps {
  userId: string;
  /** The game to offer first, or "". */
  game: string;
  rulesets: Ruleset[];
}

export function ChallengePage({ userId, game, rulesets }: ChallengePageProps) {
  const [rival, setRival] = useState<{ name: string | undefined }>();
  const [failure, setFailure] = useState("");
  usePolling(RETRY_MS, async () => {
    try {
      setRival({ name: await nameOfUser(userId) });
      return false;
    } catch (error) {
      setFailure(`${explain(error)} Trying again…`);
      return true;
    }
  });

  const games = rulesets.filter(({ minSeats, maxSeats }) => minSeats <= 2 && maxSeats >= 2);
  const first =
    games.find(({ id }) => id === game) ?? games.find(({ id }) => GAME_UIS.has(id)) ?? games[0];
  if (isOwnUser(userId)) {
    return <ErrorPage title="Your own challenge link">Send it to somebody else.</ErrorPage>;
  }
  if (!first) return <ErrorPage title="No game for two">This server has none.</ErrorPage>;
  if (!rival) return <Loading>{failure}</Loading>;
  if (rival.name === undefined) return <NoSuchPlayer />;
  return <ChallengeForm userId={userId} name={isolated(rival.name)} games={games} first={first} />;
}

interface ChallengeFormProps {
  userId: string;
  name: string;
  games: Ruleset[];
  first: Ruleset;
}

function ChallengeForm({ userId, name, games, first }: ChallengeFormProps) {
  const [ruleset, setRuleset] = useState(first);
  const [entered, setEntered] = useState<Entered>({});
  const [rated, setRated] = useState(false);
  const [attempt, busy] = useAttempt();
  useTitle(`Challenge ${name}`);

  function submit(event: SubmitEvent) {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    const [clock, seat] = [chosenClock(form), form.get("seat")];
    const options = rated ? {} : changedOptions(ruleset.options, entered);
    const settings = { rated, noHints: true, ...(isLive(clock) ? LIVE_SETTINGS : {}) };
    const sitsFirst = seat ? seat === "0" : Math.random() < 0.5;
    attempt(() => challenge(ruleset.id, userId, sitsFirst, { options, clock, settings }));
  }

  function choose(id: string) {
    setRuleset(games.find((each) => each.id === id) ?? first);
    setEntered({});
  }

  return (
    <form class="narrow stack" onSubmit={submit}>
      <h1>Challenge {name}</h1>
      <div class="panel">
        <NameField />
        <label class="field">
          Game
          <select value={ruleset.id} onChange={(event) => choose(event.currentTarget.value)}>
            {games.map(({ id, title }) => (
              <option value={id}>{title}</option>
            ))}
          </select>
        </label>
        <RatedField label="Rated" rated={rated} onChange={setRated} />
        <ClockField rated={rated} />
        <label class="field">
          Your seat
          <select name="seat">
            <option value="">Either</option>
            {[0, 1].map((seat) => (
              <option value={seat}>{seatLabel(ruleset, seat)}</option>
            ))}
          </select>
        </label>
        {ruleset.options.length > 0 && !rated && (
          <details>
            <summary>The game’s options</summary>
            <OptionFields options={ruleset.options} entered={entered} onChange={setEntered} />
          </details>
        )}
      </div>
      <ErrorMessage />
      <button type="submit" class="primary" aria-disabled={busy}>
        Send the challenge
      </button>
      <small>
        It waits seven days for an answer, or ten minutes if the clock needs you both there at once.
      </small>
    </form>
  );
}
