import { useEffect, useRef, useState } from "preact/hooks";
import type { Match, Player } from "turnhall";
import { client } from "../service/client.ts";
import { milliseconds } from "../ui/words.ts";

const SHORT_OF_TIME_MS = 10_000;

interface CountdownProps {
  deadline: Player["deadline"];
  /** The time to show while there is no deadline, and the most to show while there is. */
  heldMs?: number;
  /** Whether it is this player who must hurry. */
  own: boolean;
  connected: boolean;
  label?: string;
}

/** Without the server the true time is unknown, so the clock stays at what was last known. */
export function Countdown({ deadline, heldMs = Infinity, own, connected, label }: CountdownProps) {
  const [, tick] = useState(0);
  const now = useRef(0);
  if (connected || !now.current) now.current = Date.now() + client.clockOffsetMs;
  const running = connected && deadline !== undefined;
  useEffect(() => {
    if (!running) return;
    const timer = setInterval(() => tick(Date.now()), 250);
    return () => clearInterval(timer);
  }, [running]);

  const untilDeadline = deadline ? milliseconds(deadline) - now.current : heldMs;
  const left = Math.max(0, Math.min(heldMs, untilDeadline));
  const short = running && left < SHORT_OF_TIME_MS;
  return (
    <>
      <span
        role="timer"
        aria-label={label}
        class={`clock ${running ? "running" : ""} ${short ? "short" : ""}`}
      >
        {clockFace(left)}
        {!connected && deadline && "?"}
      </span>
      <span class="visually-hidden" aria-live="assertive">
        {own && short && "Under ten seconds left."}
      </span>
    </>
  );
}

/** The game's own timer, which runs for the whole table. */
export function GameTimer({ match, connected }: { match: Match; connected: boolean }) {
  const { timerDeadline, seat, toMove } = match;
  if (!timerDeadline) return null;
  const own = seat !== undefined && toMove.includes(seat);
  return <Countdown label="Time left" deadline={timerDeadline} own={own} connected={connected} />;
}

/** The time until a challenge or a rematch offer lapses, or a first move is due. */
export function Lapse({ match, connected }: { match: Match; connected: boolean }) {
  const { lapseTime } = match;
  if (!lapseTime) return null;
  return (
    <span class="lapse">
      <Countdown label="Lapses in" deadline={lapseTime} own={false} connected={connected} />
    </span>
  );
}

function clockFace(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  const [minutes, hours] = [Math.floor(seconds / 60), Math.floor(seconds / 3600)];
  const two = (count: number) => String(count % 60).padStart(2, "0");
  if (hours >= 24) return `${Math.floor(hours / 24)}d ${hours % 24}h`;
  return hours ? `${hours}:${two(minutes)}:${two(seconds)}` : `${minutes}:${two(seconds)}`;
}
