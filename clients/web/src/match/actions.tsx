import { type Match, OfferKind } from "turnhall";
import { client } from "../service/client.ts";
import type { MatchConnection } from "../service/match-connection.ts";
import type { Question } from "../ui/dialog.tsx";
import { Icon } from "../ui/icons.tsx";
import { useAttempt } from "../ui/toast.tsx";
import { namesOf } from "../ui/words.ts";
import { propose } from "./offers.tsx";
import type { Entry } from "./timeline.ts";

interface ActionsProps {
  connection: MatchConnection;
  match: Match;
  seat: number;
  seats: number[];
  entries: Entry[];
  playable: boolean;
  onHint: (notation: string) => void;
  ask: (question: Question) => void;
}

/** What a player may do during the game, besides moving. */
export function Actions({
  connection,
  match,
  seat,
  seats,
  entries,
  playable,
  onHint,
  ask,
}: ActionsProps) {
  const [attempt] = useAttempt();
  const [think, thinking] = useAttempt();
  const others = match.players.some((player, other) => other !== seat && !player.bot);
  // At a shared screen the turn has passed on, but the move to undo is the last one made here.
  const undoer =
    entries.findLast(({ move }) => move && !move.takenBack && seats.includes(move.seat))?.move
      ?.seat ?? seat;
  const canUndo = undoer !== seat || match.possibleOffers.includes(OfferKind.TAKEBACK);

  // A button that looks spent still asks the service, whose refusal says why.
  const offer = (by: number, kind: OfferKind) => () =>
    attempt(() => propose(connection, by, kind), match.revision);

  async function hint() {
    const { move } = await client.suggestMove(match.id, { token: connection.tokenOf(seat) });
    onHint(move?.notation ?? "");
  }

  const resign = () =>
    ask({
      title: "Resign?",
      text: `${seats.length > 1 ? `${namesOf(match, [seat])} forfeits` : "You forfeit"} this game.`,
      yes: "Resign",
      act: () => attempt(() => connection.act(seat, (token) => client.resign(match.id, { token }))),
    });

  return (
    <div class="actions">
      {!match.settings?.noHints && (
        <button
          type="button"
          aria-disabled={!playable || thinking}
          onClick={() => playable && think(hint)}
        >
          <Icon name="hint" /> {thinking ? "Thinking…" : "Hint"}
        </button>
      )}
      <button type="button" aria-disabled={!canUndo} onClick={offer(undoer, OfferKind.TAKEBACK)}>
        <Icon name="undo" /> Take back
      </button>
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
