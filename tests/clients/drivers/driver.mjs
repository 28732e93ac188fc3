// Carries out the orders of tests/clients/remote.py with the TypeScript client.

import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fromBinary, toBinary } from "@bufbuild/protobuf";
import { durationMs } from "@bufbuild/protobuf/wkt";
import { createGrpcWebTransport } from "@connectrpc/connect-web";
import * as turnhall from "turnhall";
import { MoveSchema, ViewSchema } from "turnhall/starslide";

// The fields that each method takes by position. The others go in its last argument.
const POSITIONAL = {
  listRulesets: [],
  createMatch: ["ruleset", "players"],
  joinMatch: ["matchId", "name"],
  quickMatch: ["pool", "ruleset", "name"],
  listMatches: [],
  makeMove: ["matchId", "move"],
  makeOffer: ["matchId", "kind"],
  answerOffer: ["matchId", "offerRevision", "accept"],
  importMatch: ["record"],
  seatBot: ["matchId", "bot"],
  replaceToken: ["matchId", "seat"],
  listChanges: [],
  watchChanges: [],
  withdrawOffer: ["matchId", "offerRevision"],
  say: ["matchId", "text"],
  createGuest: ["name"],
  getUser: ["userId"],
  renameUser: ["name"],
  createLink: [],
  redeemLink: ["code"],
  revokeKeys: ["userId"],
  blockUser: ["userId"],
  unblockUser: ["userId"],
  forgetUser: ["userId"],
  banUser: ["userId"],
  unbanUser: ["userId"],
  playDaily: ["ruleset"],
  listRankings: ["ruleset"],
};

const tell = (to, news) => console.log(JSON.stringify({ to, ...news }));
const ms = (seconds) => seconds && seconds * 1000;

function describe(error) {
  const kinds = Object.entries(turnhall)
    .filter(([, kind]) => kind.prototype instanceof turnhall.TurnhallError && error instanceof kind)
    .map(([name]) => name);
  return { kinds, code: error.code, reason: error.reason, sentence: error.message };
}

const oneAtATime = (credentials) => async () => {
  await sleep(20);
  if (credentials.length === 0) throw new Error("signed out");
  return credentials.shift();
};

function connect({ client, address, settings }) {
  const hall = new turnhall.Client(address, {
    credential: settings.credentials ? oneAtATime(settings.credentials) : settings.credential,
    operatorKey: settings.operator_key,
    timeoutMs: ms(settings.timeout),
    retryForMs: ms(settings.retry_for),
    silenceMs: ms(settings.silence),
    transport: settings.grpc_web && createGrpcWebTransport({ baseUrl: address }),
    onRetry: (error) => tell(client, { error: describe(error) }),
  });
  return { hall, closing: new AbortController() };
}

async function* call(hall, method, request, caller) {
  const { $typeName, source, wait, ...fields } = request;
  const more = { ...fields, record: source?.value, waitMs: wait && durationMs(wait), ...caller };
  const positional = (POSITIONAL[method.localName] ?? ["matchId"]).map((name) => more[name]);
  const answer = hall[method.localName](...positional, more);
  yield* method.methodKind === "unary" ? [answer] : answer;
}

/** Watches a StarSlide match, and moves whenever the seat may, by the game's own messages. */
async function* play(hall, _method, { matchId }, caller) {
  for await (const update of hall.watchMatch(matchId, { ...caller, afterRevision: 0 })) {
    yield update;
    const { legalMoves, view, revision } = update.match;
    if (legalMoves.length === 0) continue;
    const { movesMade } = turnhall.unpack(view, ViewSchema);
    const chosen = turnhall.unpack(legalMoves[movesMade % legalMoves.length].detail, MoveSchema);
    const move = turnhall.typedMove(MoveSchema, chosen);
    await hall.makeMove(matchId, move, { ...caller, seenRevision: revision });
  }
}

async function obey({ hall, closing }, order) {
  const method = turnhall.GameService.methods.find(({ name }) => name === order.method);
  const request = fromBinary(method.input, Buffer.from(order.request, "base64"));
  if (order.form) request.move = turnhall.form(order.form.name, order.form.values);
  const { token, as_seat: asSeat } = order.caller;
  const caller = { token, asSeat, signal: closing.signal };
  try {
    for await (const message of (order.play ? play : call)(hall, method, request, caller)) {
      tell(order.id, { message: Buffer.from(toBinary(method.output, message)).toString("base64") });
      await sleep(ms(order.dawdle));
    }
    tell(order.id, {});
  } catch (error) {
    tell(order.id, { error: describe(error) });
  }
}

const clients = new Map();
for await (const line of createInterface({ input: process.stdin })) {
  const order = JSON.parse(line);
  if (order.close) clients.get(order.client).closing.abort(new Error("the client is closed"));
  else if (order.address) clients.set(order.client, connect(order));
  else obey(clients.get(order.client), order);
}
process.exit();
