import { MultiplexTransport } from "@transport";
import { Client, TurnhallError, Unavailable } from "turnhall";
import { sentence } from "../ui/words.ts";

// The page's own folder, so that a proxy may serve both under a prefix.
export const serverUrl = new URL(".", location.href).href;

/** The clients below differ only in their patience, and share the tab's one WebSocket. */
export const transport = new MultiplexTransport(serverUrl);

/** Gives up within seconds, so that no button acts long after it was pressed. */
export const client = new Client(serverUrl, { transport, timeoutMs: 8000, retryForMs: 2000 });

/** For moves, which the page shows while they are being sent. It outlasts a server's restart. */
export const persistentClient = new Client(serverUrl, {
  transport,
  timeoutMs: 4000,
  retryForMs: 20_000,
});

/** For reads that are repeated anyway, so that a failure shows at once. */
export const reader = (timeoutMs = 10_000) =>
  new Client(serverUrl, { transport, timeoutMs, retryForMs: 0 });

/** For a request that may be sent again by another press, or by another tab. */
export const newRequestId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");

export const UNREACHABLE = "The server cannot be reached.";

export const CLOSED_LOBBY =
  "On this server only its own app can open tables, as that needs the operator key. " +
  "An invite link still works here.";

export const BANNED =
  "Whoever runs this site has banned you, so you cannot play or open games here. " +
  "Ask them if you think that it is a mistake.";

export const reasonOf = (error: unknown) => (error instanceof TurnhallError ? error.reason : "");

/** The service words these for programmers, and a player has no headers to send. */
const REWORDED = new Map([
  ["OPERATOR_KEY_MISSING", CLOSED_LOBBY],
  ["NO_SPECTATORS", "This match is private: only its players may see it."],
  ["INVITE_REQUIRED", "This seat needs an invite link of its own. Ask the host for one."],
  ["TOKEN_INVALID", "This browser no longer holds that seat."],
  ["BANNED", BANNED],
  [
    "SIGN_IN_REQUIRED",
    "On this site, rated games and the daily deal are only for players who have signed in through its own app. Guests can play every other game.",
  ],
  ["DAILY_PLAYED", "You have had your try at today’s deal. The next one comes at midnight UTC."],
  ["STALE_REVISION", "The position changed before your move arrived. Please look again."],
]);

export function explain(error: unknown): string {
  if (error instanceof Unavailable && !error.reason) return UNREACHABLE;
  const text = error instanceof Error ? error.message : String(error);
  return REWORDED.get(reasonOf(error)) ?? sentence(text);
}
