import { changedOptions, type Entered, OptionFields } from "@board/forms/option-field.tsx";
import { useEffect, useState } from "preact/hooks";
import { type Match, MatchOver, type Ruleset, SeatTaken } from "turnhall";
import { credentialsOf, dropToken } from "../browser/credentials.ts";
import { go, HOME, type MatchRoute, matchLink } from "../browser/routes.ts";
import { client, explain } from "../service/client.ts";
import type { MatchConnection } from "../service/match-connection.ts";
import { checkSeat, takeSeat } from "../service/seating.ts";
import { CopyLink } from "../ui/copy-link.tsx";
import { useAttempt } from "../ui/error-message.tsx";
import { NameField } from "../ui/site-header.tsx";
import { seatLabel } from "../ui/words.ts";
import { BotSeats, EarlyStart } from "./host-controls.tsx";

interface WaitingRoomProps {
  connection: MatchConnection;
  ruleset: Ruleset;
  match: Match;
  seats: number[];
  route: MatchRoute;
}

export function WaitingRoom({ connection, ruleset, match, seats, route }: WaitingRoomProps) {
  const { invite, watching } = route;
  const [attempt, busy] = useAttempt();
  const { id } = match;
  const { hostToken, invites } = credentialsOf(id);
  const inviteOnly = match.settings?.inviteOnly;
  const open = match.players.flatMap((player, seat) => (player.open ? [seat] : []));
  const seated = seats.length > 0;

  async function leave() {
    for (const seat of seats) {
      const token = connection.tokenOf(seat);
      await client.leaveMatch(id, { token });
      dropToken(id, token);
    }
    // A host who was alone would leave an empty table behind, for nobody to play at.
    const alone = match.players.every((player, seat) => !player.name || seats.includes(seat));
    if (hostToken && alone) await client.abortMatch(id, { token: hostToken });
    go(HOME);
  }

  const host = { ruleset, match, token: hostToken, attempt };
  const orSooner = match.players.length > ruleset.minSeats ? ", or when a host starts it" : "";

  return (
    <section class="panel notice" aria-label="Before the start" aria-busy={busy}>
      {(invite || (!seated && !watching && (!inviteOnly || hostToken))) && (
        <JoinForm connection={connection} invite={invite} match={match} rulesets={[ruleset]} />
      )}
      {watching && !seated && (
        <p>You are watching. The game starts when every seat is taken{orSooner}.</p>
      )}
      {!invite && !seated && inviteOnly && !hostToken && (
        <p>The open seats are kept for those invited.</p>
      )}
      {seated && !hostToken && <p>The game starts as soon as every seat is taken{orSooner}.</p>}
      {hostToken && <EarlyStart {...host} />}
      {!inviteOnly && (seated || hostToken) && (
        <CopyLink label="Invite link" link={matchLink(id)} />
      )}
      {open
        .filter((seat) => invites[seat])
        .map((seat) => (
          <CopyLink
            key={seat}
            label={`Invite link for ${seatLabel(ruleset, seat)}`}
            link={matchLink(id, invites[seat])}
          />
        ))}
      {hostToken && <BotSeats {...host} />}
      {seated && (
        <button type="button" onClick={() => attempt(leave)}>
          Leave the table
        </button>
      )}
    </section>
  );
}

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

  async function join() {
    try {
      await takeSeat(id, {
        inviteCode: invite,
        token: credentialsOf(id).hostToken,
        options: changedOptions(seatOptions, entered),
      });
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
  const { tokens, invites } = credentialsOf(id);
  const someoneElses = tokens.length > 0 || invites.includes(invite);
  const form = (
    <form class="stack" aria-busy={busy} onSubmit={submit}>
      <NameField />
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
