/** The default transport: one WebSocket while anything is watched, and else plain HTTP. */

import {
  create,
  type DescMessage,
  type DescMethod,
  type DescMethodStreaming,
  type DescMethodUnary,
  type MessageInitShape,
  type MessageShape,
} from "@bufbuild/protobuf";
import {
  Code,
  ConnectError,
  type StreamResponse,
  type Transport,
  type UnaryResponse,
} from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";
import { Reopen, translate, Unavailable } from "./errors.js";
import { longPolls } from "./long-polls.js";
import { Socket } from "./socket.js";

const FALLBACK_MS = 300_000;

export class MultiplexTransport implements Transport {
  readonly #url: string;
  readonly #http: Transport;
  #socket: Socket | undefined;
  #socketRefusedUntil = 0;
  /** Aborting one of these moves a watch from plain HTTP to the socket. */
  readonly #plainWatches = new Set<AbortController>();

  constructor(url: string) {
    this.#url = url;
    // JSON cannot carry the view of a game whose messages the client does not know.
    this.#http = createConnectTransport({
      baseUrl: url,
      useBinaryFormat: true,
      fetch: fetchPastProxies,
    });
  }

  /** Whether each watch now holds an HTTP connection of its own. */
  get hasFallenBack(): boolean {
    return performance.now() < this.#socketRefusedUntil;
  }

  async unary<I extends DescMessage, O extends DescMessage>(
    method: DescMethodUnary<I, O>,
    signal: AbortSignal | undefined,
    timeoutMs: number | undefined,
    header: HeadersInit | undefined,
    input: MessageInitShape<I>,
  ): Promise<UnaryResponse<I, O>> {
    const answers =
      this.#socket?.isOpen &&
      this.#socket.send(method, new Headers(header), input, signal, timeoutMs);
    if (!answers) return this.#http.unary(method, signal, timeoutMs, header, input);
    for await (const message of answers) {
      return { ...about(method), stream: false, message: message as MessageShape<O> };
    }
    throw new ConnectError("the call ended with no answer", Code.Unavailable);
  }

  async stream<I extends DescMessage, O extends DescMessage>(
    method: DescMethodStreaming<I, O>,
    signal: AbortSignal | undefined,
    _timeoutMs: number | undefined,
    header: HeadersInit | undefined,
    input: AsyncIterable<MessageInitShape<I>>,
  ): Promise<StreamResponse<I, O>> {
    const request = (await input[Symbol.asyncIterator]().next()).value;
    const headers = new Headers(header);
    const overHttp = (until?: AbortSignal) => this.#watchOverHttp(method, headers, request, until);
    const socket = await this.#openSocket();
    const responses = socket
      ? (socket.send(method, headers, request, signal) ?? overHttp(signal))
      : this.#fallBack(overHttp, signal);
    return { ...about(method), stream: true, message: responses as AsyncIterable<MessageShape<O>> };
  }

  async #openSocket(): Promise<Socket | undefined> {
    // If one that has worked is found dead, that is no sign that a new one would be refused.
    if (this.#socket?.hasWorked) await this.#socket.settled();
    if (this.#socket?.isOpen) return this.#socket;
    return this.hasFallenBack ? undefined : this.#connect();
  }

  async #connect(): Promise<Socket | undefined> {
    try {
      if (!this.#socket || this.#socket.isRetired) {
        this.#socket = new Socket(`ws${this.#url.slice("http".length).replace(/\/?$/, "/ws")}`);
      }
    } catch {
      // The platform has no WebSocket, or forbids this one.
      return undefined;
    }
    const socket = this.#socket;
    await socket.settled();
    if (!socket.isOpen) return undefined;
    this.#socketRefusedUntil = 0;
    for (const watch of this.#plainWatches) watch.abort();
    return socket;
  }

  /**
   * A WebSocket does not tell why it failed, so a refusal looks like a server that is down. It
   * counts as refused only if it fails again once the server has spoken over HTTP.
   */
  async *#fallBack(open: (until: AbortSignal) => AsyncIterable<unknown>, signal?: AbortSignal) {
    if (signal?.aborted) throw new ConnectError("given up", Code.Canceled);
    const watch = new AbortController();
    const giveUp = () => {
      this.#plainWatches.delete(watch);
      watch.abort();
    };
    signal?.addEventListener("abort", giveUp);
    this.#plainWatches.add(watch);
    try {
      for await (const response of open(watch.signal)) {
        if (!this.hasFallenBack) {
          this.#socketRefusedUntil = performance.now() + FALLBACK_MS;
          void this.#connect();
        }
        yield response;
      }
    } catch (failure) {
      if (watch.signal.aborted) throw new Reopen();
      if (translate(failure, this.#url) instanceof Unavailable) this.#socketRefusedUntil = 0;
      throw failure;
    } finally {
      signal?.removeEventListener("abort", giveUp);
      giveUp();
    }
  }

  async *#watchOverHttp<I extends DescMessage>(
    method: DescMethodStreaming<I>,
    headers: Headers,
    request: MessageInitShape<I>,
    signal?: AbortSignal,
  ): AsyncGenerator<unknown, void> {
    // React Native's fetch gives a body only once it is whole.
    if (!("body" in Response.prototype)) {
      return yield* longPolls(this.#http, create(method.input, request), { headers, signal });
    }
    const input = (async function* () {
      yield request;
    })();
    yield* (await this.#http.stream(method, signal, undefined, headers, input)).message;
  }
}

function about<M extends DescMethod>(method: M) {
  return { method, service: method.parent, header: new Headers(), trailer: new Headers() };
}

/** Drops the body of a proxy's 5xx. If it were JSON, Connect would take it for a refusal. */
const fetchPastProxies: typeof fetch = async (input, init) => {
  const response = await fetch(input, init);
  if (response.status < 500 || response.headers.has("turnhall-reason")) return response;
  await response.body?.cancel();
  return new Response(null, { status: response.status });
};
