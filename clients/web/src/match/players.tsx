import type { Match, Ruleset } from "turnhall";
import type { GameUi } from "../games/game-ui.ts";
import { milliseconds, optionNotes, playerLabel, seatLabel } from "../ui/words.ts";
import { Countdown } from "./countdown.tsx";

/** More players than this get half a line each, or they would fill a phone's screen. */
const MOST_IN_FULL = 2;

interface PlayersProps {
  ruleset: Ruleset;
  ui: GameUi;
  /** The present, for names and clocks, and the revision on the board, for what seats hold. */
  match: Match;
  shown: Match;
  seats: number[];
  connected: boolean;
  /** Whether only the seat's own player can be looking. */
  inPrivate: boolean;
}

export function Players({ ruleset, ui, match, shown, seats, connected, inPrivate }: PlayersProps) {
  const { SeatMark, seatNote } = ui;
  const alone = match.players.length === 1;
  const many = match.players.length > MOST_IN_FULL && !SeatMark;
  const seatOptions = ruleset.seatOptions.filter((option) => inPrivate || !option.secret);
  return (
    <ul
      class={`plain players ${alone && !match.clock ? "alone" : ""} ${many ? "many" : ""}`}
      aria-label="Players"
    >
      {match.players.map((player, seat) => {
        // Clocks run in the present, so the mark beside them must not follow a look back.
        const toMove = !alone && (match.clock ? match : shown).toMove.includes(seat);
        const notes = [
          !alone && seatLabel(ruleset, seat),
          seats.includes(seat) && (seats.length > 1 ? "at this screen" : "you"),
          ...optionNotes(seatOptions, player.options),
          shown.view && seatNote?.(shown, seat),
          player.forfeited && (player.bot ? "forfeited to a bot" : "forfeited"),
          player.hinted && "used a hint",
          match.outcome?.winners.includes(seat) && "won",
          !alone && !SeatMark && match.outcome && `score ${match.outcome.scores[seat] ?? 0}`,
        ];
        return (
          <li key={seat} class={`${toMove ? "to-move" : ""} ${player.open ? "open" : ""}`}>
            {SeatMark && <SeatMark seat={seat} />}
            <div>
              <bdi>{playerLabel(player, seat)}</bdi>
              <small>
                {notes
                  .filter(Boolean)
                  .map((note, index) => [index > 0 && " · ", <span>{note}</span>])}
              </small>
              {toMove && <span class="visually-hidden">to move</span>}
            </div>
            {match.clock && (
              <Countdown
                deadline={player.deadline}
                heldMs={milliseconds(player.timeLeft)}
                own={seat === match.seat}
                connected={connected}
              />
            )}
          </li>
        );
      })}
    </ul>
  );
}
