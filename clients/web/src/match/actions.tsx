import { type Match, MatchStatus, OfferKind } from "turnhall";
import { hostCredential } from "../browser/credentials.ts";
import { matchLink, watchLink } from "../browser/routes.ts";
import { client } from "../service/client.ts";
import { endOf } from "../service/days.ts";
import type { MatchConnection } from "../service/match-connection.ts";
import { CopyLink } from "../ui/copy-link.tsx";
import type { Question } from "../ui/dialog.tsx";
import { useAttempt } from "../ui/error-message.tsx";
import { Icon } from "../ui/icons.tsx";
import { namesOf } from "../ui/words.ts";
import { propose } from "./offers.tsx";
import type { Entry } from "./timeline.ts";

interface PlayerActionsProps {
  connection: MatchConnection;
  match: Match;
  seat: number;
  seats: number[];
  entries: Entry[];
  /** Whether the status bar has an Undo button, which stands in for the takeback. */
  undoing: boolean;
  ask: (question: Question) => void;
}

/** What a player may do during the game, besides moving. */
export function PlayerActions({
  connection,
  match,
  seat,
  seats,
  entries,
  undoing,
  ask,
}: PlayerActionsProps) {
  const [attempt, busy] = useAttempt();
  const others = match.players.some((player, other) => other !== seat && !player.bot);
  // At a shared screen the turn has passed on, but the move to undo is the last one made here.
  const undoer =
    entries.findLast(({ move }) => move && !move.takenBack && seats.includes(move.seat))?.move
      ?.seat ?? seat;
  const canUndo = undoer !== seat || match.possibleOffers.includes(OfferKind.TAKEBACK);

  // A button that looks spent still asks the service, whose refusal says why.
  const offer = (by: number, kind: OfferKind) => () => attempt(() => propose(connection, by, kind));

  const resign = () =>
    ask({
      title: "Resign?",
      text: `${seats.length > 1 ? `${namesOf(match, [seat])} forfeits` : "You forfeit"} this game.`,
      yes: "Resign",
      act: () => attempt(() => connection.act(seat, (token) => client.resign(match.id, { token }))),
    });

  return (
    <div class="actions" aria-busy={busy}>
      {!undoing && !match.settings?.noTakebacks && (
        <button type="button" aria-disabled={!canUndo} onClick={offer(undoer, OfferKind.TAKEBACK)}>
          <Icon name="undo" /> Take back
        </button>
      )}
      {others && (
        <button
          type="button"
          aria-disabled={!match.possibleOffers.includes(OfferKind.DRAW)}
          onClick={offer(seat, OfferKind.DRAW)}
        >
          <Icon name="draw" /> Offer draw
        </button>
      )}
      <button type="button" onClick={resign}>
        <Icon name="flag" /> Resign
      </button>
    </div>
  );
}

export function Undo({ connection, match }: { connection: MatchConnection; match: Match }) {
  const [attempt, busy] = useAttempt();
  const undo = () => attempt(() => propose(connection, match.seat, OfferKind.TAKEBACK));
  return (
    <button type="button" aria-busy={busy} onClick={undo}>
      <Icon name="undo" /> Undo
    </button>
  );
}

/** What is needed now and then: the link for spectators, and the host's way out. */
export function LinkAndAbort({ match, ask }: { match: Match; ask: (question: Question) => void }) {
  const [attempt] = useAttempt();
  const { id, settings } = match;
  const hostToken = hostCredential(match);
  const watchable = !settings?.noSpectators && !(match.day && Date.now() < endOf(match.day));
  const offersSeats = match.status === MatchStatus.WAITING && !settings?.inviteOnly;
  const abort = () =>
    ask({
      title: "Abort the match?",
      text: "It ends at once for everyone, with no winner.",
      yes: "Abort",
      act: () => attempt(() => client.abortMatch(id, { token: hostToken })),
    });
  return (
    <div class="stack">
      {watchable && (
        <CopyLink label="Spectator link" link={offersSeats ? watchLink(id) : matchLink(id)} />
      )}
      {hostToken && !match.outcome && (
        <button type="button" class="quiet soft" onClick={abort}>
          Abort the match
        </button>
      )}
    </div>
  );
}
