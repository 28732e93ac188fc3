/** Decides whether to try again, and after how long. */

import { type TurnhallError, Unavailable } from "./errors.js";

const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 5000;

/** The pauses between the attempts of one call or stream. */
export class Retries {
  made = 0;
  readonly #budgetMs: number;
  #started: number | undefined;
  #ceilingMs = FIRST_PAUSE_MS;
  #renewed = false;

  constructor(budgetMs = Number.POSITIVE_INFINITY, fromFirstFailure = false) {
    this.#budgetMs = budgetMs;
    this.#started = fromFirstFailure ? undefined : performance.now();
  }

  /** Returns how long to wait before the next attempt, or throws `error` if there is none. */
  pauseAfter(error: TurnhallError): number {
    this.#started ??= performance.now();
    const leftMs = this.#started + this.#budgetMs - performance.now();
    if (leftMs <= 0 || !(error instanceof Unavailable || error.reason === "BUSY")) throw error;
    const pauseMs = Math.min(Math.random() * this.#ceilingMs, leftMs);
    this.#ceilingMs = Math.min(this.#ceilingMs * 2, LONGEST_PAUSE_MS);
    this.made += 1;
    // An outage may outlast the credential that was fresh when it began.
    this.#renewed = false;
    return pauseMs;
  }

  /** Allows one attempt, at once, with a fresh credential, or throws `error` if it was fresh. */
  renew(error: TurnhallError): number {
    if (this.#renewed) throw error;
    this.#renewed = true;
    return 0;
  }

  /** The server has spoken, so the next failure starts with a short pause again. */
  recovered(): void {
    this.#ceilingMs = FIRST_PAUSE_MS;
    this.#renewed = false;
  }
}

/** Waits, and stops waiting if `signal` aborts. */
export function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    if (signal?.aborted) return resolve();
    const wake = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", wake);
      resolve();
    };
    const timer = setTimeout(wake, ms);
    signal?.addEventListener("abort", wake);
  });
}

export function throwIfAborted(signal?: AbortSignal): void {
  if (signal?.aborted) throw abortReason(signal);
}

/** React Native's signals have neither a `reason` nor `throwIfAborted`. */
export function abortReason(signal?: AbortSignal): unknown {
  if (signal?.reason !== undefined) return signal.reason;
  return Object.assign(new Error("the operation was aborted"), { name: "AbortError" });
}
