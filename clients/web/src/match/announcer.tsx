import { useRef } from "preact/hooks";
import { EventKind } from "turnhall";
import type { MatchUpdate } from "../service/match-connection.ts";

const MOST_KEPT = 10;

/** Tells a screen reader of each revision that comes after the page has opened. */
export function Announcer({ history, headline }: { history: MatchUpdate[]; headline: string }) {
  const opened = useRef(history.length).current;
  return (
    <div class="visually-hidden" role="log" aria-live="polite" aria-label="What has happened">
      {history
        .slice(opened)
        .slice(-MOST_KEPT)
        .map(({ match, events }) => {
          // Where the game tells of a move in words, its notation would only repeat that.
          const worded = events.some((event) => event.kind === EventKind.GAME);
          const told = events.filter((event) => !worded || event.kind !== EventKind.MOVED);
          return <p key={match.revision}>{told.map((event) => event.text).join(" ")}</p>;
        })}
      <p key={`${history.length} ${headline}`}>{headline}.</p>
    </div>
  );
}
