/** Carries out calls and streams: headers, deadlines, retries and reconnection. */

import {
  type CallOptions,
  Code,
  createClient,
  type Client as Stub,
  type Transport,
} from "@connectrpc/connect";
import { Credentials, type UserCredential } from "./credentials.js";
import { Reopen, type TurnhallError, timedOut, translate, Unauthenticated } from "./errors.js";
import { GameService } from "./gen/turnhall/v1/service_pb.js";
import { Retries, sleep, throwIfAborted } from "./retries.js";
import { MultiplexTransport } from "./transport.js";

/** A client's settings. */
export interface ClientOptions {
  /**
   * A guest's key or a JWT, sent with each call that has no `token`. Or a function that gives a
   * fresh one: it is called at first, and again whenever the service refuses what it last gave.
   */
  credential?: UserCredential;
  /** Sent with every call, for an app's own back end. Never put it in a web page. */
  operatorKey?: string;
  /** The deadline of each attempt, to which a wait or a hint adds. By default 10 s. */
  timeoutMs?: number;
  /** No attempt of a call starts later than this. 0 turns retries off. By default 30 s. */
  retryForMs?: number;
  /** A stream that says nothing for this long is opened again. By default 45 s. */
  silenceMs?: number;
  /** Told of each failure that is about to be retried. */
  onRetry?: (error: TurnhallError) => void;
  /** Another way to reach the server, such as gRPC-Web. The client then opens no WebSocket. */
  transport?: Transport;
}

/** Who makes a call, and how to give it up. */
export interface Caller {
  /** A seat's or the host's token. Without one you are the client's user, or a spectator. */
  token?: string;
  /** With the operator key: act as this seat. */
  asSeat?: number;
  /** Aborting it makes the call or the stream throw the signal's reason. */
  signal?: AbortSignal;
}

/** A caller that follows a stream. */
export interface Follower extends Caller {
  /** Told `true` when the server first speaks on a stream, and `false` when that stream is over. */
  onConnection?: (connected: boolean) => void;
}

type Attempt<T> = (stub: Stub<typeof GameService>, options: CallOptions) => T;

/** What is unusual about a call. */
interface Handling<R> {
  /** How long the server may rightly take. */
  waitMs?: number;
  /** May turn the refusal of a retry into an answer. */
  settle?: (error: TurnhallError) => R | undefined;
  /** Leaves out the client's credential, since the call is there to get one. */
  anonymous?: boolean;
}

const CREDENTIAL_REFUSED = ["CREDENTIAL_EXPIRED", "CREDENTIAL_INVALID"];
const HEADER_VALUE = /^[ -~]*$/;

// A timer set for longer than this fires at once.
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export class Connection {
  readonly #url: string;
  readonly #stub: Stub<typeof GameService>;
  readonly #options: ClientOptions;
  readonly #credentials: Credentials;
  readonly #timeoutMs: number;
  readonly #retryForMs: number;
  readonly #silenceMs: number;

  constructor(url: string, options: ClientOptions) {
    const { timeoutMs = 10_000, retryForMs = 30_000, silenceMs = 45_000 } = options;
    if (!(timeoutMs > 0 && silenceMs > 0 && retryForMs >= 0)) {
      throw new RangeError(
        "timeoutMs and silenceMs must be above zero, and retryForMs not below it",
      );
    }
    if (!/^https?:\/\/[^/]/i.test(url)) {
      throw new TypeError(`the server's URL must start with http:// or https://, unlike "${url}"`);
    }
    this.#url = url;
    this.#stub = createClient(GameService, options.transport ?? new MultiplexTransport(url));
    this.#options = options;
    this.#credentials = new Credentials(options.credential);
    this.#timeoutMs = timeoutMs;
    this.#retryForMs = retryForMs;
    this.#silenceMs = Math.min(silenceMs, LONGEST_TIMER_MS);
  }

  /** Repeats `attempt` until it is answered. */
  async send<R>(
    caller: Caller,
    attempt: Attempt<Promise<R>>,
    { waitMs = 0, settle, anonymous }: Handling<R> = {},
  ): Promise<R> {
    const { signal } = caller;
    const timeoutMs = Math.min(Math.ceil(this.#timeoutMs + Math.max(waitMs, 0)), LONGEST_TIMER_MS);
    // Time that a long poll spends waiting, as it was asked to, is not time spent failing.
    const retries = new Retries(this.#retryForMs, waitMs > 0);
    for (;;) {
      throwIfAborted(signal);
      const credential = anonymous ? "" : await this.#credentialFor(caller);
      const headers = this.#headers(caller, credential);
      try {
        return await attempt(this.#stub, { headers, signal, timeoutMs });
      } catch (failure) {
        throwIfAborted(signal);
        const error = translate(failure, this.#url);
        const answer = retries.made > 0 ? settle?.(error) : undefined;
        if (answer) return answer;
        await this.#pause(error, credential, retries, signal);
      }
    }
  }

  /**
   * Yields a stream's news, and opens it again whenever it breaks. `advance` moves the request
   * past a message, and says whether the message is news.
   */
  async *follow<R>(
    follower: Follower,
    open: Attempt<AsyncIterable<R>>,
    advance: (response: R) => boolean,
  ): AsyncGenerator<R, void> {
    const { signal, onConnection } = follower;
    const retries = new Retries();
    let connected = false;
    const tell = (now: boolean) => {
      if (connected === now) return;
      connected = now;
      onConnection?.(now);
    };
    try {
      for (;;) {
        throwIfAborted(signal);
        const credential = await this.#credentialFor(follower);
        throwIfAborted(signal);
        const headers = this.#headers(follower, credential);
        const line = new AbortController();
        const hangUp = () => line.abort();
        signal?.addEventListener("abort", hangUp);
        let failure: unknown;
        try {
          const stream = open(this.#stub, { headers, signal: line.signal })[Symbol.asyncIterator]();
          for (;;) {
            const heard = await this.#next(stream, line);
            throwIfAborted(signal);
            if ("failure" in heard) {
              failure = heard.failure;
              break;
            }
            if (heard.done) return;
            let news: boolean;
            try {
              news = advance(heard.value);
            } catch (gap) {
              failure = gap;
              break;
            }
            retries.recovered();
            tell(true);
            if (news) yield heard.value;
          }
        } finally {
          signal?.removeEventListener("abort", hangUp);
          hangUp();
        }
        if (failure instanceof Reopen) continue;
        tell(false);
        await this.#pause(translate(failure, this.#url), credential, retries, signal);
      }
    } finally {
      tell(false);
    }
  }

  /** Reads one message. Only this wait counts as silence, so a slow reader keeps its stream. */
  #next<R>(stream: AsyncIterator<R>, line: AbortController) {
    return new Promise<IteratorResult<R> | { failure: unknown }>((resolve) => {
      const timer = setTimeout(() => {
        const failure = timedOut(this.#url);
        resolve({ failure });
        line.abort(failure);
      }, this.#silenceMs);
      stream
        .next()
        .then(resolve, (failure) => resolve({ failure }))
        .finally(() => clearTimeout(timer));
    });
  }

  /** Waits for the next attempt after one that sent `credential`, or throws if there is none. */
  async #pause(error: TurnhallError, credential: string, retries: Retries, signal?: AbortSignal) {
    const renewable =
      CREDENTIAL_REFUSED.includes(error.reason) && this.#credentials.discard(credential);
    const pauseMs = renewable ? retries.renew(error) : retries.pauseAfter(error);
    this.#options.onRetry?.(error);
    await sleep(pauseMs, signal);
  }

  #credentialFor({ token, asSeat, signal }: Caller): string | Promise<string> {
    return token || asSeat !== undefined ? "" : this.#credentials.current(signal);
  }

  #headers({ token, asSeat }: Caller, credential: string): Headers {
    const { operatorKey } = this.#options;
    const headers = new Headers();
    if (token) headers.set("authorization", `Bearer ${sendable(token, "token", "TOKEN_INVALID")}`);
    if (credential) {
      // The function is asked again next time if no header can hold what it gave.
      if (!HEADER_VALUE.test(credential)) this.#credentials.discard(credential);
      const bearer = sendable(credential, "credential", "CREDENTIAL_INVALID");
      headers.set("authorization", `Bearer ${bearer}`);
    }
    if (operatorKey) {
      const key = sendable(operatorKey, "operator key", "OPERATOR_KEY_INVALID");
      headers.set("turnhall-operator-key", key);
    }
    if (asSeat !== undefined) headers.set("turnhall-seat", String(asSeat));
    return headers;
  }
}

// The platform's own complaint would quote the secret.
function sendable(secret: string, name: string, reason: string): string {
  if (HEADER_VALUE.test(secret)) return secret;
  const sentence = `the ${name} holds a character that no ${name} has`;
  throw new Unauthenticated(sentence, Code.Unauthenticated, reason);
}
