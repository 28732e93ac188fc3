// The guest's own matches and challenges, from any device, as the server's change feed tells of them.

import type { MatchSummary } from "turnhall";
import { account } from "../browser/account.ts";
import { Signal } from "../browser/signal.ts";
import { client, reader, reasonOf, transport } from "./client.ts";
import { dropIfRevoked } from "./guest.ts";
import { pause } from "./polling.ts";

const PAGE_SIZE = 200;
const POLL_MS = 4000;

export const feed = new Signal<ReadonlyMap<string, MatchSummary>>(new Map());

let position = { key: "", cursor: "" };

function startOver(key: string): void {
  position = { key, cursor: "" };
  feed.set(new Map());
}

/** Follows the feed of whoever is the browser's guest, until the returned function is called. */
export function followFeed(): () => void {
  let reading = new AbortController();
  const stopListening = account.listen((guest) => {
    reading.abort();
    reading = new AbortController();
    const key = guest?.key ?? "";
    if (key !== position.key) startOver(key);
    if (key) read(key, reading.signal);
  });
  return () => {
    stopListening();
    reading.abort();
  };
}

async function read(token: string, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    try {
      // With no WebSocket, two streams a tab would use up a browser's six connections in three tabs.
      await (transport.hasFallenBack ? catchUp : watch)(token, signal);
    } catch (error) {
      // The cursor is of a store that has since been restored.
      if (reasonOf(error) === "BAD_PAGE_TOKEN") startOver(token);
      await dropIfRevoked(error, token);
    }
    await pause(POLL_MS, signal);
  }
}

async function watch(token: string, signal: AbortSignal): Promise<void> {
  const watching = new AbortController();
  const stop = () => watching.abort();
  signal.addEventListener("abort", stop);
  const onConnection = () => transport.hasFallenBack && stop();
  const more = { token, cursor: position.cursor, signal: watching.signal, onConnection };
  try {
    for await (const batch of client.watchChanges(more)) apply(batch);
  } finally {
    signal.removeEventListener("abort", stop);
  }
}

async function catchUp(token: string, signal: AbortSignal): Promise<void> {
  for (let full = true; full; ) {
    const more = { token, signal, cursor: position.cursor, pageSize: PAGE_SIZE };
    const page = await reader().listChanges(more);
    signal.throwIfAborted();
    apply(page);
    full = page.changes.length === PAGE_SIZE;
  }
}

function apply({ changes, cursor }: { changes: MatchSummary[]; cursor: string }): void {
  position.cursor = cursor;
  if (changes.length === 0) return;
  const matches = new Map(feed.value);
  for (const change of changes) {
    if (change.deleted) matches.delete(change.id);
    else matches.set(change.id, change);
  }
  feed.set(matches);
}
