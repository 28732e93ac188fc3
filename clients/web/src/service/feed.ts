// The guest's own matches and challenges, from any device, as the server's change feed tells of them.

import type { MatchSummary } from "turnhall";
import { account } from "../browser/account.ts";
import { Signal } from "../browser/signal.ts";
import { reader, reasonOf } from "./client.ts";
import { dropIfRevoked } from "./guest.ts";
import { pause } from "./polling.ts";

const PAGE_SIZE = 200;
const WAIT_MS = 25_000;
const POLL_MS = 4000;

export const feed = new Signal<ReadonlyMap<string, MatchSummary>>(new Map());

let position = { key: "", cursor: "" };

function startOver(key: string): void {
  position = { key, cursor: "" };
  feed.set(new Map());
}

/**
 * Follows the feed until the returned function is called. A browser has six connections to a host,
 * so it holds one open only if it is asked to be `live` and the tab is in view. Otherwise it polls.
 */
export function followFeed(live: boolean): () => void {
  let reading = new AbortController();
  const restart = () => {
    reading.abort();
    reading = new AbortController();
    const key = account.value?.key ?? "";
    if (key !== position.key) startOver(key);
    if (key) read(key, live && !document.hidden, reading.signal);
  };
  const stopListening = account.listen(restart);
  document.addEventListener("visibilitychange", restart);
  return () => {
    document.removeEventListener("visibilitychange", restart);
    stopListening();
    reading.abort();
  };
}

async function read(token: string, live: boolean, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    try {
      const { changes, cursor } = await reader().listChanges({
        token,
        signal,
        cursor: position.cursor,
        pageSize: PAGE_SIZE,
        waitMs: live ? WAIT_MS : 0,
      });
      signal.throwIfAborted();
      position.cursor = cursor;
      if (changes.length > 0) apply(changes);
      if (live || changes.length === PAGE_SIZE) continue;
    } catch (error) {
      // The cursor is of a store that has since been restored.
      if (reasonOf(error) === "BAD_PAGE_TOKEN") startOver(token);
      await dropIfRevoked(error, token);
    }
    await pause(POLL_MS, signal);
  }
}

function apply(changes: MatchSummary[]): void {
  const matches = new Map(feed.value);
  for (const change of changes) {
    if (change.deleted) matches.delete(change.id);
    else matches.set(change.id, change);
  }
  feed.set(matches);
}
