// What only this client has. The contract that all three keep is tested in tests/clients.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fromJson } from "@bufbuild/protobuf";
import { anyPack, StructSchema, timestampFromMs } from "@bufbuild/protobuf/wkt";
import { ConnectError, createRouterTransport } from "@connectrpc/connect";
import * as turnhall from "turnhall";
import * as planetBlue from "turnhall/planet-blue";
import * as starslide from "turnhall/starslide";
import { Retries } from "../dist/retries.js";

const { Client, Code, GameService, Unavailable, typedMove, unpack } = turnhall;
const away = new Unavailable("away", Code.Unavailable);

function serving(calls, options) {
  const transport = createRouterTransport(({ service }) => service(GameService, calls));
  return new Client("http://127.0.0.1", { transport, ...options });
}

test("pauses double up to five seconds, and start again after a recovery", (t) => {
  t.mock.method(Math, "random", () => 0.5);
  const retries = new Retries();
  const pauses = Array.from({ length: 8 }, () => retries.pauseAfter(away));
  assert.deepEqual(pauses, [50, 100, 200, 400, 800, 1600, 2500, 2500]);
  retries.recovered();
  assert.equal(retries.pauseAfter(away), 50);
});

test("no attempt starts after the budget, which for a long poll starts at its failure", (t) => {
  let now = 0;
  t.mock.method(performance, "now", () => now);
  t.mock.method(Math, "random", () => 0.5);
  const [call, poll] = [new Retries(1000), new Retries(1000, true)];
  now = 990;
  assert.deepEqual([call.pauseAfter(away), poll.pauseAfter(away)], [10, 50]);
  now = 1000;
  assert.throws(() => call.pauseAfter(away), away);
  assert.equal(poll.pauseAfter(away), 100);
});

test("a watch tells whether it is connected, and learns the server's clock", async (t) => {
  t.mock.method(Date, "now", () => 1_000_000);
  const told = [];
  const hall = serving({
    async *watchMatch({ afterRevision }) {
      yield { heartbeatTime: timestampFromMs(1_004_500) };
      yield { match: { revision: afterRevision + 1 } };
      if (afterRevision === 0) throw new ConnectError("away", Code.Unavailable);
    },
  });
  const onConnection = (connected) => told.push(connected);
  for await (const { match } of hall.watchMatch("m", { afterRevision: 0, onConnection })) {
    told.push(match.revision);
  }
  assert.deepEqual(told, [true, 1, false, true, 2, false]);
  assert.equal(hall.clockOffsetMs, 4500);
});

test("leaving the loop hangs up", async () => {
  let line;
  const hall = serving({
    async *watchMatch(_request, { signal }) {
      line = signal;
      yield { match: { revision: 1 } };
      await new Promise((resolve) => signal.addEventListener("abort", resolve));
    },
  });
  for await (const _ of hall.watchMatch("m")) break;
  assert.ok(line.aborted);
});

test("aborting between attempts throws the signal's reason", async () => {
  const [leaving, reason] = [new AbortController(), new Error("the page has moved on")];
  const getMatch = () => Promise.reject(new ConnectError("away", Code.Unavailable));
  const hall = serving({ getMatch }, { onRetry: () => leaving.abort(reason) });
  await assert.rejects(hall.getMatch("m", { signal: leaving.signal }), reason);
});

test("request ids need nothing that a page served over plain http lacks", async (t) => {
  t.mock.method(crypto, "randomUUID", assert.fail);
  const hall = serving({ resign: ({ requestId }) => ({ match: { id: requestId } }) });
  assert.match((await hall.resign("m")).match.id, /^[0-9a-f]{36}$/);
});

test("plain values become the contract's messages", async () => {
  let heard;
  const createMatch = (request) => {
    heard = request;
    return {};
  };
  await serving({ createMatch }).createMatch("game", ["Ann", null, turnhall.bot()], {
    options: { flag: true, limit: 5 },
    clock: turnhall.bank(1500, 250),
  });
  const seats = heard.players.map(({ name, bot }) => name || bot);
  assert.deepEqual(seats, ["Ann", "", "best"]);
  assert.deepEqual({ ...heard.options }, { flag: "true", limit: "5" });
  const { initial, increment } = heard.clock.kind.value;
  assert.deepEqual([initial.seconds, initial.nanos, increment.nanos], [1n, 5e8, 2.5e8]);
  assert.equal(turnhall.perMove(30_000).kind.value.seconds, 30n);
});

test("a form's values become text, and a pick becomes a JSON array", () => {
  const { form } = turnhall.form("offer", { wood: 2, firm: true, dice: [6, 'a"b'], note: " hi " });
  assert.equal(form.name, "offer");
  const values = { wood: "2", firm: "true", dice: '["6","a\\"b"]', note: " hi " };
  assert.deepEqual({ ...form.values }, values);
});

test("unpack opens a game's own message or a plain view, and names a wrong type", () => {
  const { detail } = typedMove(starslide.MoveSchema, { target: 4 });
  assert.equal(unpack(detail, starslide.MoveSchema).target, 4);
  const plain = anyPack(StructSchema, fromJson(StructSchema, { heaps: [1, 2] }));
  assert.deepEqual(unpack(plain), { heaps: [1, 2] });
  assert.throws(
    () => unpack(detail, planetBlue.MoveSchema),
    /holds turnhall_starslide.v1.Move, not turnhall_planet_blue.v1.Move/,
  );
  assert.throws(() => unpack(undefined), /holds nothing/);
});

test("a mistake is named, and is not retried", async () => {
  assert.throws(() => new Client("127.0.0.1:8080"), /must start with http/);
  assert.throws(() => new Client(undefined, { timeoutMs: 0 }), /above zero/);
  const hall = serving({}, { onRetry: assert.fail });
  await assert.rejects(hall.createMatch("game", "Ann"), /an array/);
  await assert.rejects(hall.makeMove("m", { origin: 1 }), /typedMove/);
  await assert.rejects(hall.joinMatch("m", "Ann", { seat: 0.5 }), turnhall.InvalidArgument);
});

test("the board can be imported where there is no browser, as in server rendering", async () => {
  const { TurnhallBoard } = await import("turnhall/board");
  assert.equal(typeof TurnhallBoard, "function");
});

test("a user is a player by their id alone", async () => {
  const ann = turnhall.create(turnhall.UserSchema, { id: "u1", name: "Ann", externalId: "ann" });
  const hall = serving({ createMatch: ({ players }) => ({ match: { players } }) });
  const { players } = (await hall.createMatch("game", [ann])).match;
  assert.deepEqual(players, [turnhall.create(turnhall.PlayerSchema, { userId: "u1" })]);
});

test("a call can be given up while it waits for a credential", async () => {
  const [leaving, reason] = [new AbortController(), new Error("the page has moved on")];
  const hall = serving({}, { credential: () => new Promise(() => {}) });
  const call = hall.getUser("", { signal: leaving.signal });
  leaving.abort(reason);
  await assert.rejects(call, reason);
});

test("a credential of the wrong kind is named", async () => {
  assert.throws(() => serving({}, { credential: Promise.resolve("jwt") }), /not a promise/);
  await assert.rejects(serving({}, { credential: () => {} }).getUser(), /text, not undefined/);
});
