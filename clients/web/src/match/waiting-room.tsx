import { useState } from "preact/hooks";
import type { Match, Ruleset } from "turnhall";
import { credentialsOf, dropToken } from "../browser/credentials.ts";
import { go, HOME, matchLink } from "../browser/routes.ts";
import { client } from "../service/client.ts";
import type { MatchConnection } from "../service/match-connection.ts";
import { easyBot } from "../service/rulesets.ts";
import { takeSeat } from "../service/seating.ts";
import { CopyLink } from "../ui/copy-link.tsx";
import { NameField } from "../ui/site-header.tsx";
import { useAttempt } from "../ui/toast.tsx";
import { seatLabel } from "../ui/words.ts";

interface WaitingRoomProps {
  connection: MatchConnection;
  ruleset: Ruleset;
  match: Match;
  seats: number[];
  invite: string;
}

export function WaitingRoom({ connection, ruleset, match, seats, invite }: WaitingRoomProps) {
  const [attempt] = useAttempt();
  const [bot, setBot] = useState(easyBot(ruleset));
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

  const fill = () => attempt(() => client.seatBot(id, bot, { token: hostToken }), match.revision);

  return (
    <section class="panel notice" aria-label="Before the start">
      {(invite || (!seated && (!inviteOnly || hostToken))) && (
        <JoinForm connection={connection} invite={invite} />
      )}
      {!invite && !seated && inviteOnly && !hostToken && (
        <p>The open seats are kept for those invited.</p>
      )}
      {seated && !hostToken && <p>The game starts as soon as every seat is taken.</p>}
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
      {hostToken && bot && (
        <div class="joined">
          <label class="field">
            Or fill a seat with a bot
            <select value={bot} onChange={(event) => setBot(event.currentTarget.value)}>
              {ruleset.bots.map(({ name }) => (
                <option value={name}>{name}</option>
              ))}
            </select>
          </label>
          <button type="button" onClick={fill}>
            Seat bot
          </button>
        </div>
      )}
      {seated && (
        <button type="button" onClick={() => attempt(leave)}>
          Leave the table
        </button>
      )}
    </section>
  );
}

export function JoinForm({ connection, invite }: { connection: MatchConnection; invite: string }) {
  const [attempt, busy] = useAttempt();
  const { id } = connection;

  function submit(event: Event) {
    event.preventDefault();
    attempt(async () => {
      await takeSeat(id, invite, credentialsOf(id).hostToken);
      // The code has been used, so take it out of the address that people might pass on.
      if (invite) location.replace(matchLink(id));
      else connection.reseat();
    });
  }

  return (
    <form class="stack" onSubmit={submit}>
      <NameField />
      <button type="submit" class="primary" aria-disabled={busy}>
        Take a seat
      </button>
    </form>
  );
}
