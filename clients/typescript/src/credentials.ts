/** A user's credential, and its renewal. */

import { abortReason } from "./retries.js";

/** A guest's key or a JWT, or a function that gives a fresh one. */
export type UserCredential = string | (() => string | Promise<string>);

/** Keeps what the function last gave, so that calls which need a fresh one share one request. */
export class Credentials {
  readonly #source: UserCredential;
  #last = "";
  #asking: Promise<string> | undefined;

  constructor(source: UserCredential = "") {
    if (typeof source !== "string" && typeof source !== "function") {
      throw new TypeError("credential is text or a function that returns it, and not a promise");
    }
    this.#source = source;
  }

  /** Returns the credential to send, or throws the reason of `signal` if that aborts first. */
  current(signal?: AbortSignal): string | Promise<string> {
    if (typeof this.#source === "string") return this.#source;
    if (this.#last) return this.#last;
    this.#asking ??= this.#ask(this.#source).finally(() => {
      this.#asking = undefined;
    });
    return unlessAborted(this.#asking, signal);
  }

  /** Drops a credential that the service has refused, and says whether another can be had. */
  discard(refused: string): boolean {
    if (refused === this.#last) this.#last = "";
    return refused !== "" && typeof this.#source === "function";
  }

  async #ask(source: () => string | Promise<string>): Promise<string> {
    const given = await source();
    if (typeof given !== "string") {
      throw new TypeError(`the credential function must return text, not ${typeof given}`);
    }
    this.#last = given;
    return given;
  }
}

function unlessAborted<T>(promise: Promise<T>, signal?: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const giveUp = () => reject(abortReason(signal));
    signal?.addEventListener("abort", giveUp);
    promise.then(resolve, reject).finally(() => signal?.removeEventListener("abort", giveUp));
  });
}
