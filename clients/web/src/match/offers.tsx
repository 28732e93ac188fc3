// Draws, takebacks and rematches: to propose one, to answer one, and what became of one.

import { useEffect, useRef } from "preact/hooks";
import { EventKind, type Match, type Offer, OfferKind } from "turnhall";
import { carryToRematch } from "../browser/credentials.ts";
import { go, HOME, leaderboardLink, matchLink } from "../browser/routes.ts";
import { client } from "../service/client.ts";
import type { MatchConnection } from "../service/match-connection.ts";
import type { MatchUpdate } from "../service/observer.ts";
import { useAttempt } from "../ui/error-message.tsx";
import { counted, isolateNames, listed, namesOf } from "../ui/words.ts";
import { Lapse } from "./countdown.tsx";
import { Note } from "./status-bar.tsx";
import type { Entry } from "./timeline.ts";

const offerName = (kind: OfferKind) => OfferKind[kind]?.toLowerCase() ?? "change";

/** Makes an offer. Others at this screen have seen the click, so only a draw asks them. */
export async function propose(
  connection: MatchConnection,
  seat: number | undefined,
  kind: OfferKind,
) {
  const { id } = connection;
  const match = await connection.act(seat, (token) => client.makeOffer(id, kind, { token }));
  const offer = match?.offers.find((each) => each.kind === kind);
  if (!offer || kind === OfferKind.DRAW) return;
  const { seats } = connection.state.value;
  for (const other of offer.waitingFor.filter((each) => seats.includes(each))) {
    await connection.act(other, (token) => client.answerOffer(id, offer.revision, true, { token }));
  }
}

interface OpenOfferProps {
  connection: MatchConnection;
  match: Match;
  offer: Offer;
  seats: number[];
  entries: Entry[];
  /** Whether someone who must not see this seat's moves may be looking. */
  covered: boolean;
}

export function OpenOffer({ connection, match, offer, seats, entries, covered }: OpenOfferProps) {
  const [attempt, busy] = useAttempt();
  const { kind, seat, revision, waitingFor } = offer;
  const asked = waitingFor.find((each) => seats.includes(each));
  const answer = (accept: boolean) => () =>
    attempt(() =>
      connection.act(asked, (token) => client.answerOffer(match.id, revision, accept, { token })),
    );

  const withdraw = () =>
    attempt(() =>
      connection.act(seat, (token) => client.withdrawOffer(match.id, revision, { token })),
    );

  const undoing =
    kind === OfferKind.TAKEBACK ? ` of ${movesToUndo(match, seat, entries, covered)}` : "";
  const waiting =
    asked === undefined || seats.length > 1 ? ` Waiting for ${namesOf(match, waitingFor)}.` : "";
  return (
    <section aria-label={`Proposed ${offerName(kind)}`} aria-busy={busy}>
      <Note text={`${namesOf(match, [seat])} proposes a ${offerName(kind)}${undoing}.${waiting}`}>
        {kind === OfferKind.REMATCH && (
          <Lapse match={match} connected={connection.state.value.connected} />
        )}
        {asked === undefined && seats.includes(seat) && (
          <button type="button" onClick={withdraw}>
            Withdraw
          </button>
        )}
        {asked !== undefined && (
          <>
            <button type="button" class="primary" onClick={answer(true)}>
              Accept
            </button>
            <button type="button" onClick={answer(false)}>
              Decline
            </button>
          </>
        )}
      </Note>
    </section>
  );
}

/** Names the proposer's last move, and every move since. */
function movesToUndo(match: Match, proposer: number, entries: Entry[], covered: boolean): string {
  const standing = entries.flatMap(({ move }) => (move && !move.takenBack ? move : []));
  const undone = standing.slice(standing.findLastIndex((move) => move.seat === proposer));
  const names = undone.map(({ seat, notation }) =>
    notation && !covered ? `“${notation}”` : `${namesOf(match, [seat])}’s move`,
  );
  return names.length > 1 ? `${counted(names.length, "move")}: ${listed(names)}` : names.join();
}

/** Says how the latest offer came to nothing, until this seat moves or another offer is made. */
export function refusedOffer(history: MatchUpdate[], seat: number | undefined): string {
  for (let index = history.length - 1; index > 0; index--) {
    const { match, events } = history[index] as MatchUpdate;
    const find = (kind: EventKind) => events.find((event) => event.kind === kind);
    const moved = find(EventKind.MOVED);
    if (find(EventKind.OFFERED) || find(EventKind.FINISHED) || (moved && moved.seat === seat))
      break;
    const ended = find(EventKind.DECLINED) ?? find(EventKind.WITHDRAWN) ?? find(EventKind.LAPSED);
    if (ended) return isolateNames(ended.text, match.players);

    const lapsed = history[index - 1]?.match.offers.find(
      (offer) => offer.seat === seat && !match.offers.some((open) => open.kind === offer.kind),
    );
    if (moved && lapsed) {
      const mover = namesOf(match, [moved.seat ?? 0]);
      return `${mover} played on, so there is no ${offerName(lapsed.kind)}.`;
    }
  }
  return "";
}

/** Carries the tokens over to a rematch, and goes there if it is agreed while the page is open. */
export function useRematch({ id, rematchId, seat }: Match): void {
  const agreedBefore = useRef(rematchId).current;
  useEffect(() => {
    if (!rematchId) return;
    carryToRematch(id, rematchId);
    if (!agreedBefore && seat !== undefined) go(matchLink(rematchId));
  }, [rematchId]);
}

export function AfterTheGame({ connection, match }: { connection: MatchConnection; match: Match }) {
  const [attempt, busy] = useAttempt();
  const again = () => attempt(() => propose(connection, match.seat, OfferKind.REMATCH));
  return (
    <div class="row" aria-busy={busy}>
      {match.rematchId && (
        <a class="button primary" href={matchLink(match.rematchId)}>
          Go to the rematch
        </a>
      )}
      {match.possibleOffers.includes(OfferKind.REMATCH) && match.offers.length === 0 && (
        <button type="button" class="primary" data-focus onClick={again}>
          {match.players.length > 1 ? "Rematch" : "Play again"}
        </button>
      )}
      {(match.day || match.settings?.rated) && (
        <a class="button" href={leaderboardLink(match.ruleset, match.day)}>
          Leaderboard
        </a>
      )}
      <a class="button" href={HOME}>
        Back to the hall
      </a>
    </div>
  );
}
