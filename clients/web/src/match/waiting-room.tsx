import { changedOptions, type Entered, OptionFields } from "@board/forms/option-field.tsx";
import { useState } from "preact/hooks";
import type { Match, Ruleset } from "turnhall";
import { credentialsOf, dropToken, hostCredential } from "../browser/credentials.ts";
import { go, HOME, type MatchRoute, matchLink } from "../browser/routes.ts";
import { challengersOf, decline, isChallenge, isChallenged } from "../service/challenges.ts";
import { client } from "../service/client.ts";
import type { MatchConnection } from "../service/match-connection.ts";
import { isQuickMatch, repeatQuickMatch, takeSeat } from "../service/seating.ts";
import { CopyLink } from "../ui/copy-link.tsx";
import { useAttempt } from "../ui/error-message.tsx";
import { seatLabel } from "../ui/words.ts";
import { Lapse } from "./countdown.tsx";
import { BotSeats, EarlyStart } from "./host-controls.tsx";
import { JoinForm } from "./join-form.tsx";

interface WaitingRoomProps {
  connection: MatchConnection;
  ruleset: Ruleset;
  match: Match;
  seats: number[];
  route: MatchRoute;
  connected: boolean;
  onChoose: (userId: string) => void;
}

export function WaitingRoom(props: WaitingRoomProps) {
  const { connection, ruleset, match, seats, route, connected } = props;
  const { invite, watching } = route;
  const [attempt, busy] = useAttempt();
  const { id } = match;
  const { invites } = credentialsOf(id);
  const hostToken = hostCredential(match);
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

  if (isChallenged(match)) return <IncomingChallenge {...props} />;
  if (isQuickMatch(id) && !seated) return <LostSeat connection={connection} match={match} />;

  const host = { ruleset, match, token: hostToken, attempt };
  const orSooner = match.players.length > ruleset.minSeats ? ", or when a host starts it" : "";

  return (
    <section class="panel notice" aria-label="Before the start" aria-busy={busy}>
      {(invite || (!seated && open.length > 0 && !watching && (!inviteOnly || hostToken))) && (
        <JoinForm connection={connection} invite={invite} match={match} rulesets={[ruleset]} />
      )}
      {watching && !seated && (
        <p>You are watching. The game starts when every seat is taken{orSooner}.</p>
      )}
      {!invite && !seated && inviteOnly && !hostToken && (
        <p>The open seats are kept for those invited.</p>
      )}
      {isChallenge(match) ? (
        <p>
          No clock runs until the challenge is accepted. It expires in{" "}
          <Lapse match={match} connected={connected} />.
        </p>
      ) : (
        seated && !hostToken && <p>The game starts as soon as every seat is taken{orSooner}.</p>
      )}
      {isQuickMatch(id) && <p>Keep this page open, or your seat goes to somebody else.</p>}
      {hostToken && <EarlyStart {...host} />}
      {!inviteOnly && open.length > 0 && (seated || hostToken) && (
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
      {hostToken && inviteOnly && invites.length === 0 && (
        <p>The invite links are on the device on which you opened this table.</p>
      )}
      {hostToken && <BotSeats {...host} />}
      {seated && (
        <button type="button" onClick={() => attempt(leave)}>
          {isChallenge(match) ? "Withdraw the challenge" : "Leave the table"}
        </button>
      )}
    </section>
  );
}

function IncomingChallenge({ connection, ruleset, match, connected, onChoose }: WaitingRoomProps) {
  const [entered, setEntered] = useState<Entered>({});
  const [attempt, busy] = useAttempt();
  const challenger = challengersOf(match).find((player) => player.userId);

  async function accept() {
    await takeSeat(match.id, { options: changedOptions(ruleset.seatOptions, entered) });
    connection.reseat();
  }

  return (
    <section class="panel notice" aria-label="Before the start" aria-busy={busy}>
      <p>
        No clock runs until you accept. The challenge expires in{" "}
        <Lapse match={match} connected={connected} />.
      </p>
      {match.settings?.rated && <p>This game is rated: its result changes your rating.</p>}
      <OptionFields options={ruleset.seatOptions} entered={entered} onChange={setEntered} />
      <div class="row">
        <button type="button" class="primary" onClick={() => attempt(accept)}>
          Accept
        </button>
        <button type="button" onClick={() => attempt(() => decline(match.id))}>
          Decline
        </button>
        {challenger && (
          <button type="button" class="quiet" onClick={() => onChoose(challenger.userId)}>
            Block…
          </button>
        )}
      </div>
    </section>
  );
}

function LostSeat({ connection, match }: { connection: MatchConnection; match: Match }) {
  const [attempt, busy] = useAttempt();

  async function again() {
    await repeatQuickMatch(match);
    // The seat may be at this very table.
    if (location.hash === matchLink(match.id)) connection.reseat();
  }

  return (
    <section class="panel notice" aria-label="Before the start" aria-busy={busy}>
      <p role="status">You were away, so your seat was given up.</p>
      <button type="button" class="primary" onClick={() => attempt(again)}>
        Look for a game again
      </button>
    </section>
  );
}
