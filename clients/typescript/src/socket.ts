/** One WebSocket that carries the frames of `Multiplex`. */

import {
  clone,
  create,
  type DescMethod,
  fromBinary,
  type MessageInitShape,
  toBinary,
} from "@bufbuild/protobuf";
import { Code, ConnectError } from "@connectrpc/connect";
import { DeadlineExceeded, fromRefusal, Reopen } from "./errors.js";
import {
  MultiplexRequestSchema,
  MultiplexResponseSchema,
  type RequestFrame,
  RequestFrameSchema,
  type ResponseFrame,
} from "./gen/turnhall/v1/multiplex_pb.js";
import { WatchMatchResponseSchema } from "./gen/turnhall/v1/play_pb.js";

const PING = new Uint8Array();
const PING_TIMEOUT_MS = 3000;
const IDLE_MS = 1000;
const MOST_UNREAD = 512;
const LARGEST_FRAME_BYTES = 64 * 1024;

/** A call or a watch that the server has not finished. */
interface Exchange {
  readonly frame: RequestFrame;
  readonly unread: unknown[];
  /** How many messages the socket had heard when this one was sent, or last answered. */
  heardBefore: number;
  /** What the reader meets after `unread`. */
  end?: { failure?: Error };
  wake?: () => void;
}

export class Socket {
  readonly #webSocket: WebSocket;
  readonly #exchanges = new Map<number, Exchange>();
  #isClosed = false;
  #serverIsLeaving = false;
  /** Whether the server has answered the latest ping. */
  #isAnswered = false;
  #lastId = 0;
  #heard = 0;
  #settled!: Promise<void>;
  #settle!: () => void;
  /** Runs until the ping is answered, and after that whenever nothing is under way. */
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(url: string) {
    this.#webSocket = new WebSocket(url);
    this.#webSocket.binaryType = "arraybuffer";
    this.#webSocket.onopen = () => this.#webSocket.send(PING);
    this.#webSocket.onmessage = ({ data }) => this.#receive(data);
    this.#webSocket.onerror = () => this.#close("the connection failed");
    this.#webSocket.onclose = () => this.#close("the connection was closed");
    // A browser leaves a WebSocket open when the network goes, and sends its backlog on return.
    globalThis.addEventListener?.("offline", this.#onOffline);
    this.#awaitAnswer();
  }

  get isOpen(): boolean {
    return this.#isAnswered && !this.isRetired;
  }

  /** Whether it will never take another request. */
  get isRetired(): boolean {
    return this.#isClosed || this.#serverIsLeaving;
  }

  get hasWorked(): boolean {
    return this.#heard > 0;
  }

  /** Waits until the latest ping is answered, or the socket is closed. */
  settled(): Promise<void> {
    return this.#settled;
  }

  /**
   * Sends a call or a watch once its responses are read. Returns nothing for a request that must go
   * over HTTP: a large one would hold up the others, and a malformed one is refused there.
   */
  send(
    method: DescMethod,
    headers: Headers,
    input: object,
    signal?: AbortSignal,
    timeoutMs?: number,
  ): AsyncGenerator<unknown, void> | undefined {
    try {
      const frame = create(RequestFrameSchema, {
        id: ++this.#lastId,
        credential: headers.get("authorization")?.slice("Bearer ".length),
        operatorKey: headers.get("turnhall-operator-key") ?? "",
        seat: headers.has("turnhall-seat") ? Number(headers.get("turnhall-seat")) : undefined,
        request: { case: method.localName, value: input } as RequestFrame["request"],
      });
      if (method.methodKind === "unary") frame.watchId = this.#watchFor(frame);
      const bytes = encode(frame);
      if (bytes.length > LARGEST_FRAME_BYTES) return undefined;
      return this.#exchange(frame, bytes, signal, timeoutMs);
    } catch {
      return undefined;
    }
  }

  /** The id of an open watch whose next response may be the answer to this call, or 0. */
  #watchFor({ credential, seat, request: { value } }: RequestFrame): number {
    if (!(value && "matchId" in value)) return 0;
    let found = 0;
    for (const { frame } of this.#exchanges.values()) {
      const { request } = frame;
      if (request.case !== "watchMatch" || request.value.matchId !== value.matchId) continue;
      if (frame.credential === credential && frame.seat === seat) return frame.id;
      found ||= frame.id;
    }
    return found;
  }

  async *#exchange(
    frame: RequestFrame,
    bytes: Uint8Array<ArrayBuffer>,
    signal?: AbortSignal,
    timeoutMs?: number,
  ) {
    if (this.#isClosed) throw new ConnectError("the connection was closed", Code.Unavailable);
    if (signal?.aborted) throw new ConnectError("given up", Code.Canceled);
    const exchange: Exchange = { frame, unread: [], heardBefore: this.#heard };
    this.#exchanges.set(frame.id, exchange);
    if (this.#isAnswered) clearTimeout(this.#timer);
    this.#webSocket.send(bytes);

    const wasSilent = () => !exchange.end && exchange.heardBefore === this.#heard;
    const giveUp = () => {
      // A watch has heartbeats, so a socket that was silent as long as the watch is dead.
      if (signal?.reason instanceof DeadlineExceeded && wasSilent()) this.#close("it went silent");
      this.#cancel(exchange, new ConnectError("given up", Code.Canceled));
    };
    const timeOut = () => {
      // A call may just be slow, so the socket gets a chance to show that it is alive.
      if (this.#isAnswered && wasSilent()) this.#ping();
      this.#cancel(exchange, new ConnectError("no answer", Code.DeadlineExceeded));
    };
    signal?.addEventListener("abort", giveUp);
    const deadline = timeoutMs === undefined ? undefined : setTimeout(timeOut, timeoutMs);
    try {
      for (;;) {
        if (exchange.unread.length > 0) yield exchange.unread.shift();
        else if (exchange.end?.failure) throw exchange.end.failure;
        else if (exchange.end) return;
        else await new Promise<void>((resolve) => (exchange.wake = resolve));
      }
    } finally {
      clearTimeout(deadline);
      signal?.removeEventListener("abort", giveUp);
      this.#cancel(exchange);
    }
  }

  #receive(data: ArrayBuffer): void {
    if (this.#isClosed) return;
    let frames: ResponseFrame[];
    try {
      frames = fromBinary(MultiplexResponseSchema, new Uint8Array(data)).frames;
    } catch {
      this.#close("it sent something unreadable");
      return;
    }
    this.#heard += 1;
    if (!this.#isAnswered) {
      this.#isAnswered = true;
      this.#settle();
      clearTimeout(this.#timer);
      this.#closeIfIdle();
    }
    for (const frame of frames) this.#take(frame);
  }

  #take({ id, done, watchId, response }: ResponseFrame): void {
    if (response.case === "refusal" && response.value.reason === "SHUTTING_DOWN") {
      this.#serverIsLeaving = true;
    }
    // The watch is owed its response even if the call has been given up.
    const watch = this.#exchanges.get(watchId);
    if (watch && response.value && "events" in response.value) {
      const { match, events } = response.value;
      const update = create(WatchMatchResponseSchema, { match, events });
      this.#deliver(watch, clone(WatchMatchResponseSchema, update));
    }
    const exchange = this.#exchanges.get(id);
    if (!exchange) return;
    if (response.case === exchange.frame.request.case) this.#deliver(exchange, response.value);
    if (response.case === "refusal") this.#finish(exchange, fromRefusal(response.value));
    else if (done) this.#finish(exchange);
  }

  #deliver(exchange: Exchange, response: unknown): void {
    exchange.heardBefore = this.#heard;
    // The server cannot hold back one watch, so a reader that lags gets the rest later.
    if (exchange.unread.length === MOST_UNREAD) this.#cancel(exchange, new Reopen());
    else exchange.unread.push(response);
    exchange.wake?.();
  }

  #cancel(exchange: Exchange, failure?: Error): void {
    if (exchange.end) return;
    this.#webSocket.send(encode({ id: exchange.frame.id, request: { case: "cancel", value: {} } }));
    this.#finish(exchange, failure);
  }

  #finish(exchange: Exchange, failure?: Error): void {
    if (exchange.end) return;
    exchange.end = { failure };
    exchange.wake?.();
    this.#exchanges.delete(exchange.frame.id);
    this.#closeIfIdle();
  }

  #ping(): void {
    this.#webSocket.send(PING);
    this.#awaitAnswer();
  }

  #awaitAnswer(): void {
    this.#isAnswered = false;
    this.#settled = new Promise((resolve) => (this.#settle = resolve));
    this.#timer = setTimeout(() => this.#close("it went silent"), PING_TIMEOUT_MS);
  }

  #closeIfIdle(): void {
    if (!this.#isAnswered || this.#exchanges.size > 0) return;
    this.#timer = setTimeout(() => this.#close("it was idle"), IDLE_MS);
  }

  readonly #onOffline = () => this.#close("the network is gone");

  #close(why: string): void {
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.#isAnswered = false;
    clearTimeout(this.#timer);
    this.#settle();
    globalThis.removeEventListener?.("offline", this.#onOffline);
    for (const exchange of this.#exchanges.values()) {
      this.#finish(exchange, new ConnectError(why, Code.Unavailable));
    }
    this.#webSocket.close();
  }
}

function encode(frame: MessageInitShape<typeof RequestFrameSchema>): Uint8Array<ArrayBuffer> {
  return toBinary(MultiplexRequestSchema, create(MultiplexRequestSchema, { frames: [frame] }));
}
