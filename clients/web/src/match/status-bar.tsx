import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { EventKind, type Match, MatchStatus } from "turnhall";
import type { MatchUpdate } from "../service/observer.ts";
import { ErrorMessage } from "../ui/error-message.tsx";
import { Icon } from "../ui/icons.tsx";
import { joinSentences } from "../ui/words.ts";
import { GameTimer, Lapse } from "./countdown.tsx";

const MOST_ANNOUNCED = 10;

interface StatusBarProps {
  match: Match;
  heading: string;
  /** A button for the heading's line. */
  action: ComponentChildren;
  connected: boolean;
  /** What else the player should know now, each thing in a `Note`. */
  children: ComponentChildren;
}

/**
 * All that the page has to tell a player. It stays in view above the board and keeps room for one
 * note, so that news neither covers the board nor moves it.
 */
export function StatusBar({ match, heading, action, connected, children }: StatusBarProps) {
  const [wasLost, setWasLost] = useState(false);
  useEffect(() => setWasLost((lost) => lost || !connected), [connected]);
  const bar = useRef<HTMLDivElement>(null);
  const ended = match.outcome !== undefined;
  // A result does not stick to the top, so go to it, unless that would interrupt a message.
  useLayoutEffect(() => {
    if (!ended || document.activeElement?.matches(".chat input")) return;
    if (bar.current && bar.current.getBoundingClientRect().top < 0) bar.current.scrollIntoView();
  }, [ended]);
  return (
    <div ref={bar} class={`status ${match.outcome ? "ended" : ""}`}>
      <header>
        <h2>{heading}</h2>
        {action}
        {firstMoveIsDue(match) && <Lapse match={match} connected={connected} />}
        <GameTimer match={match} connected={connected} />
      </header>
      <p class={connected ? "visually-hidden" : "offline"} role="status">
        {connected ? wasLost && "Connected again." : "Connection lost. Reconnecting…"}
      </p>
      <ErrorMessage players={match.players} />
      {children}
    </div>
  );
}

function firstMoveIsDue({ status, lapseTime, day }: Match): boolean {
  return status === MatchStatus.PLAYING && lapseTime !== undefined && !day;
}

/** A sentence in the status bar, with the buttons that answer it. */
export function Note({ text, children }: { text: string; children?: ComponentChildren }) {
  return (
    <div class="note">
      <p>{text}</p>
      {children}
    </div>
  );
}

/** A hint, as a button that plays it. Taking the focus reads it out. */
export function Hint({ words, play }: { words: string; play: () => void }) {
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => button.current?.focus({ preventScroll: true }), [words]);
  return (
    <button ref={button} type="button" class="note hint" onClick={play}>
      <Icon name="hint" /> Play the hint: {words}
    </button>
  );
}

/** Tells a screen reader of each revision that comes after the page has opened. */
export function Announcer({ history, headline }: { history: MatchUpdate[]; headline: string }) {
  const opened = useRef(history.length).current;
  // Another seat's secret move makes a revision with nothing to tell.
  const lastHeard = history.findLastIndex(({ events }) => events.length > 0);
  return (
    <div class="visually-hidden" role="log" aria-live="polite" aria-label="What has happened">
      {history
        .slice(opened)
        .filter(({ events }) => events.length > 0)
        .slice(-MOST_ANNOUNCED)
        .map(({ match, events }) => {
          // Where the game tells of a move in words, its notation would only repeat that.
          const worded = events.some((event) => event.kind === EventKind.GAME);
          const told = events.filter((event) => !worded || event.kind !== EventKind.MOVED);
          return <p key={match.revision}>{joinSentences(told.map((event) => event.text))}</p>;
        })}
      <p key={`${lastHeard} ${headline}`}>{headline}.</p>
    </div>
  );
}
