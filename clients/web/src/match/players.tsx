import type { Match, Ruleset } from "turnhall";
import { isOwnUser } from "../browser/account.ts";
import type { GameUi } from "../games/game-ui.ts";
import { Icon } from "../ui/icons.tsx";
import { capitalised, milliseconds, optionNotes, playerLabel, seatLabel } from "../ui/words.ts";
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
  /** The seats whose players have the match open, if that is known. */
  present: number[] | undefined;
  onChoose: (userId: string) => void;
}

export function Players(props: PlayersProps) {
  const { ruleset, ui, match, shown, seats, connected, inPrivate, present, onChoose } = props;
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
          player.reserved && (match.outcome ? "did not accept" : "reserved"),
          ...optionNotes(seatOptions, player.options),
          shown.view && seatNote?.(shown, seat),
          player.forfeited && (player.bot ? "forfeited to a bot" : "forfeited"),
          player.hinted && "used a hint",
          match.outcome?.winners.includes(seat) && "won",
          !alone && !SeatMark && match.outcome && `score ${match.outcome.scores[seat] ?? 0}`,
        ];
        const person = !player.open && !player.bot && !player.reserved;
        const here = connected ? present?.includes(seat) : undefined;
        return (
          <li
            key={seat}
            class={`${toMove ? "to-move" : ""} ${player.open || player.reserved ? "open" : ""}`}
          >
            {SeatMark && <SeatMark seat={seat} />}
            <div>
              <span class="name">
                <bdi>{playerLabel(player, seat)}</bdi>
                {person && !seats.includes(seat) && <PresenceMark here={here} />}
              </span>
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
            {player.userId && !isOwnUser(player.userId) && (
              <button
                type="button"
                class="quiet"
                aria-label={`Challenge or block ${playerLabel(player, seat)}`}
                onClick={() => onChoose(player.userId)}
              >
                <Icon name="more" />
              </button>
            )}
          </li>
        );
      })}
    </ul>
  );
}

/** It keeps its room while nothing is known, so that news of it moves nothing. */
function PresenceMark({ here }: { here: boolean | undefined }) {
  if (here === undefined) return <span class="presence" />;
  const word = here ? "here" : "away";
  return <span class={`presence ${word}`} role="img" aria-label={word} title={capitalised(word)} />;
}
