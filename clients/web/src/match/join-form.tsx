import { changedOptions, type Entered, OptionFields } from "@board/forms/option-field.tsx";
import { useEffect, useState } from "preact/hooks";
import { type Match, MatchOver, type Ruleset, SeatTaken } from "turnhall";
import { isOwnUser } from "../browser/account.ts";
import { credentialsOf } from "../browser/credentials.ts";
import { matchLink } from "../browser/routes.ts";
import { explain } from "../service/client.ts";
import type { MatchConnection } from "../service/match-connection.ts";
import { checkSeat, takeExtraSeat, takeSeat } from "../service/seating.ts";
import { useAttempt } from "../ui/error-message.tsx";
import { CompanionField, companionName, NameField } from "../ui/name-field.tsx";

interface JoinFormProps {
  connection: MatchConnection;
  invite: string;
  /** Missing for a private match. */
  match?: Match;
  /** The games that it may be a match of. */
  rulesets: Ruleset[];
}

/** Says why there is no seat to take, if that is what a refusal means. */
function obstacleIn(error: unknown, invite: string): string {
  if (error instanceof MatchOver) return "This match is over, or was cancelled.";
  if (error instanceof SeatTaken)
    return invite ? "This invite's seat has been taken." : explain(error);
  return "";
}

export function JoinForm({ connection, invite, match, rulesets }: JoinFormProps) {
  const [entered, setEntered] = useState<Entered>({});
  const [attempt, busy] = useAttempt();
  const { id } = connection;
  const [extraName, setExtraName] = useState("");
  const mustAsk = Boolean(invite) || !match;
  // Why there is no seat to take: "" if there is one, and undefined until that is known.
  const [obstacle, setObstacle] = useState(mustAsk ? undefined : "");
  const [game, setGame] = useState(match?.ruleset);
  const seatOptions = rulesets.find((each) => each.id === game)?.seatOptions ?? [];
  useEffect(() => {
    if (!mustAsk) return;
    checkSeat(id, invite).then(
      (ruleset) => {
        setGame(ruleset);
        setObstacle("");
      },
      (error) => setObstacle(obstacleIn(error, invite)),
    );
  }, [invite, match?.revision]);

  const { tokens, invites } = credentialsOf(id);
  const players = match?.players ?? [];
  const taken = players.filter((player) => !player.open).length;
  const seated = tokens.length > 0 || players.some((player) => isOwnUser(player.userId));

  async function join() {
    try {
      // A host has every invite.
      const inviteCode = invite || invites[players.findIndex((player) => player.open)];
      const more = { inviteCode, options: changedOptions(seatOptions, entered) };
      if (seated) await takeExtraSeat(id, extraName.trim() || companionName(taken), more);
      else await takeSeat(id, more);
    } catch (error) {
      if (!obstacleIn(error, invite)) throw error;
      return setObstacle(obstacleIn(error, invite));
    }
    // The code has been used, so take it out of the address that people might pass on.
    if (invite) location.replace(matchLink(id));
    else connection.reseat();
  }

  function submit(event: Event) {
    event.preventDefault();
    attempt(join);
  }

  if (obstacle !== "") return <p role="status">{obstacle}</p>;
  const someoneElses = seated || invites.includes(invite);
  const form = (
    <form class="stack" aria-busy={busy} onSubmit={submit}>
      {seated ? (
        <CompanionField name={extraName} seat={taken} onChange={setExtraName} />
      ) : (
        <NameField />
      )}
      <OptionFields options={seatOptions} entered={entered} onChange={setEntered} />
      <button type="submit" class="primary">
        Take a seat
      </button>
    </form>
  );
  if (!someoneElses) return form;
  return (
    <>
      <p>You are at this table already. This invite is for someone else, so send them the link.</p>
      <details>
        <summary>Play that seat in this tab instead</summary>
        {form}
      </details>
    </>
  );
}
