import { useEffect, useRef, useState } from "preact/hooks";
import type { Match, Player, Ruleset } from "turnhall";
import type { GameUi } from "../games/game-ui.ts";
import { client } from "../service/client.ts";
import { milliseconds, playerLabel, seatLabel } from "../ui/words.ts";

const SHORT_OF_TIME_MS = 10_000;

interface PlayersProps {
  ruleset: Ruleset;
  ui: GameUi;
  /** The present, for names and clocks, and the revision on the board, for what seats hold. */
  match: Match;
  shown: Match;
  seats: number[];
  connected: boolean;
}

export function Players({ ruleset, ui, match, shown, seats, connected }: PlayersProps) {
  const { SeatMark, seatNote } = ui;
  const alone = match.players.length === 1;
  return (
    <ul class={`plain players ${alone && !match.clock ? "alone" : ""}`} aria-label="Players">
      {match.players.map((player, seat) => {
        const toMove = !alone && shown.toMove.includes(seat);
        const notes = [
          !alone && seatLabel(ruleset, seat),
          seats.includes(seat) && (seats.length > 1 ? "at this screen" : "you"),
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
              <bdi>{playerLabel(player)}</bdi>
              <small>
                {notes
                  .filter(Boolean)
                  .map((note, index) => [index > 0 && " · ", <span>{note}</span>])}
              </small>
              {toMove && <span class="visually-hidden">to move</span>}
            </div>
            {match.clock && (
              <Countdown player={player} own={seat === match.seat} connected={connected} />
            )}
          </li>
        );
      })}
    </ul>
  );
}

/** Without the server the true time is unknown, so the clock stays at what was last known. */
function Countdown({
  player,
  own,
  connected,
}: {
  player: Player;
  own: boolean;
  connected: boolean;
}) {
  const [, tick] = useState(0);
  const now = useRef(0);
  if (connected || !now.current) now.current = Date.now() + client.clockOffsetMs;
  const running = connected && player.deadline !== undefined;
  useEffect(() => {
    if (!running) return;
    const timer = setInterval(() => tick(Date.now()), 250);
    return () => clearInterval(timer);
  }, [running]);

  const held = milliseconds(player.timeLeft);
  const untilDeadline = player.deadline ? milliseconds(player.deadline) - now.current : held;
  const left = Math.max(0, Math.min(held, untilDeadline));
  const short = running && left < SHORT_OF_TIME_MS;
  return (
    <>
      <span role="timer" class={`clock ${running ? "running" : ""} ${short ? "short" : ""}`}>
        {clockFace(left)}
        {!connected && player.deadline && "?"}
      </span>
      <span class="visually-hidden" aria-live="assertive">
        {own && short && "Under ten seconds left."}
      </span>
    </>
  );
}

function clockFace(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  const [minutes, hours] = [Math.floor(seconds / 60), Math.floor(seconds / 3600)];
  const two = (count: number) => String(count % 60).padStart(2, "0");
  if (hours >= 24) return `${Math.floor(hours / 24)}d ${hours % 24}h`;
  return hours ? `${hours}:${two(minutes)}:${two(seconds)}` : `${minutes}:${two(seconds)}`;
}
