/** The responses of a watch, made of long polls, for a platform on which nothing streams. */

import { create, isMessage, type Message, type MessageInitShape } from "@bufbuild/protobuf";
import { type CallOptions, type Client, createClient, type Transport } from "@connectrpc/connect";
import { type WatchChangesRequest, WatchChangesResponseSchema } from "./gen/turnhall/v1/host_pb.js";
import {
  type WatchMatchRequest,
  WatchMatchRequestSchema,
  WatchMatchResponseSchema,
} from "./gen/turnhall/v1/play_pb.js";
import { GameService } from "./gen/turnhall/v1/service_pb.js";
import { sleep } from "./retries.js";
import { duration } from "./values.js";

type Stub = Client<typeof GameService>;
type Responses = AsyncGenerator<MessageInitShape<typeof WatchMatchResponseSchema>, void>;

/** A poll that ends with nothing stands for a heartbeat. */
const WAIT = duration(10_000);
const PRESENCE_MS = 3000;

/** Polls that are under way when this ends go on until the call's signal aborts. */
export function longPolls(
  http: Transport,
  request: Message,
  call: CallOptions,
): AsyncGenerator<Message, void> {
  const stub = createClient(GameService, http);
  return isMessage(request, WatchMatchRequestSchema)
    ? watchMatch(stub, request, call)
    : watchChanges(stub, request as WatchChangesRequest, call);
}

async function* watchChanges(stub: Stub, request: WatchChangesRequest, call: CallOptions) {
  let page = await stub.listChanges({ cursor: request.cursor, fromNow: request.fromNow }, call);
  for (;;) {
    const { changes, cursor } = page;
    yield create(WatchChangesResponseSchema, { changes, cursor });
    page = await stub.listChanges({ cursor, wait: WAIT }, call);
  }
}

async function* watchMatch(stub: Stub, request: WatchMatchRequest, call: CallOptions) {
  const { matchId, withPresence, afterMessage } = request;
  const main = revisions(stub, request, call);
  const first = await main.next();
  if (first.done) return;
  yield create(WatchMatchResponseSchema, first.value);

  const sources = [main];
  if (withPresence) sources.push(presence(stub, matchId, call));
  if (afterMessage !== undefined) sources.push(messages(stub, matchId, afterMessage, call));
  for await (const response of merged(sources)) yield create(WatchMatchResponseSchema, response);
}

async function* revisions(stub: Stub, request: WatchMatchRequest, call: CallOptions): Responses {
  const { matchId, stayOn, withScene } = request;
  const { match: present } = await stub.getMatch({ matchId }, call);
  let afterRevision = request.afterRevision ?? (present?.revision ?? 1) - 1;
  if (afterRevision === present?.revision) {
    if (present.outcome && !stayOn) return;
    yield {};
  }
  for (;;) {
    const page = await stub.listUpdates({ matchId, afterRevision, withScene, wait: WAIT }, call);
    if (page.updates.length === 0) yield {};
    for (const { match, events } of page.updates) {
      afterRevision += 1;
      const isLast = match?.outcome && afterRevision === page.latestRevision && !stayOn;
      yield { match, events };
      if (isLast) return;
    }
  }
}

async function* messages(
  stub: Stub,
  matchId: string,
  afterMessage: number,
  call: CallOptions,
): Responses {
  for (;;) {
    const { messages } = await stub.listMessages({ matchId, afterMessage, wait: WAIT }, call);
    afterMessage = messages.at(-1)?.number ?? afterMessage;
    yield { messages };
  }
}

/** No call waits for a change of presence. */
async function* presence(stub: Stub, matchId: string, call: CallOptions): Responses {
  let known: string | undefined;
  for (;;) {
    const { presence = { seats: [] } } = await stub.getMatch({ matchId, withPresence: true }, call);
    const before = known;
    known = presence.seats.join();
    if (known !== before) yield { presence };
    await sleep(PRESENCE_MS, call.signal);
  }
}

/** Yields from each source as it comes, until one ends. None is read more than one item ahead. */
async function* merged<T>(sources: AsyncIterator<T, void>[]): AsyncGenerator<T, void> {
  const ready: { source: AsyncIterator<T, void>; next: Promise<IteratorResult<T, void>> }[] = [];
  let wake = () => {};
  const read = (source: AsyncIterator<T, void>) => {
    const next = source.next();
    const settle = () => {
      ready.push({ source, next });
      wake();
    };
    next.then(settle, settle);
  };
  sources.forEach(read);
  for (;;) {
    const first = ready.shift();
    if (!first) {
      await new Promise<void>((resolve) => (wake = resolve));
      continue;
    }
    const { done, value } = await first.next;
    if (done) return;
    yield value;
    read(first.source);
  }
}
