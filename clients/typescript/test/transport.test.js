// How the client uses a WebSocket, and does without one. The test stands in for the network.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settle } from "node:timers/promises";
import { Client, create, fromBinary, GameService, toBinary } from "turnhall";
import {
  MultiplexRequestSchema,
  MultiplexResponseSchema,
} from "../dist/gen/turnhall/v1/multiplex_pb.js";

const { watchMatch } = GameService.method;
const at = (revision) => ({ match: { revision } });
const revisionOf = async (next) => (await next).value.match.revision;

/** `sockets` is how a new WebSocket fares: "open", "refused" or "swallowed". */
function network(t, options) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const net = { sockets: "open", httpIsUp: true, opened: [], requests: [], retried: [], now: 0 };
  t.mock.method(performance, "now", () => net.now);

  net.pass = async (ms) => {
    await settle();
    net.now += ms;
    t.mock.timers.tick(ms);
    await settle();
  };

  globalThis.WebSocket = class {
    frames = [];
    answersPings = net.sockets === "open";

    constructor(url) {
      this.url = url;
      net.opened.push(this);
      queueMicrotask(() => (net.sockets === "refused" ? this.onerror() : this.onopen()));
    }

    send(bytes) {
      const { frames } = fromBinary(MultiplexRequestSchema, bytes);
      this.frames.push(...frames);
      if (frames.length === 0 && this.answersPings) queueMicrotask(() => this.say());
    }

    say(...frames) {
      const message = create(MultiplexResponseSchema, { frames });
      this.onmessage({ data: toBinary(MultiplexResponseSchema, message).buffer });
    }

    /** Sends revisions to the latest watch of the match "m". */
    show(...revisions) {
      const { id } = this.frames.findLast(
        ({ request }) => request.case === "watchMatch" && request.value.matchId === "m",
      );
      this.say(...revisions.map((n) => ({ id, response: { case: "watchMatch", value: at(n) } })));
    }

    close() {
      this.closed = true;
    }
  };

  // A call gets an empty answer, and a watch gets the next revision and then stays open.
  t.mock.method(globalThis, "fetch", async (url, { body, signal }) => {
    net.requests.push(url.split("/").pop());
    if (!net.httpIsUp) throw new TypeError("fetch failed");
    const typed = (type) => ({ headers: { "content-type": `application/${type}` } });
    if (!url.endsWith("WatchMatch")) return new Response("", typed("proto"));
    const { afterRevision = 0 } = fromBinary(watchMatch.input, body.subarray(5));
    const bytes = toBinary(watchMatch.output, create(watchMatch.output, at(afterRevision + 1)));
    const start = (stream) => {
      stream.enqueue(Uint8Array.of(0, 0, 0, 0, bytes.length, ...bytes));
      net.breakStream = () => stream.error(new TypeError("terminated"));
      signal.addEventListener("abort", () => stream.error(signal.reason));
    };
    return new Response(new ReadableStream({ start }), typed("connect+proto"));
  });

  const onRetry = (error) => net.retried.push(error);
  net.hall = new Client("https://hall.test/games/", { onRetry, ...options });
  return net;
}

/** Opens a watch on the socket, and reads its first revision. */
async function watching(net, more) {
  const watch = net.hall.watchMatch("m", more);
  const first = watch.next();
  await settle();
  net.opened.at(-1).show(1);
  assert.equal(await revisionOf(first), 1);
  return watch;
}

test("the first watch opens the socket, and it closes soon after the last", async (t) => {
  const net = network(t);
  await net.hall.getMatch("m");
  assert.deepEqual([net.requests, net.opened], [["GetMatch"], []]);
  const [one, two] = [await watching(net, { token: "secret" }), await watching(net)];
  const [socket, ...others] = net.opened;
  assert.deepEqual([socket.url, others], ["wss://hall.test/games/ws", []]);
  await one.return();
  await net.pass(10_000);
  assert.ok(!socket.closed);
  await two.return();
  await net.pass(1000);
  assert.ok(socket.closed);
});

test("a call neither waits for the socket nor uses it if it is large or malformed", async (t) => {
  const net = network(t);
  net.sockets = "swallowed";
  net.hall.watchMatch("m").next();
  await settle();
  await net.hall.getMatch("m");
  net.opened[0].say();
  await net.hall.importMatch("x".repeat(70_000));
  await assert.rejects(net.hall.joinMatch("m", "Ann", { seat: 0.5 }), /malformed/);
  assert.deepEqual(net.requests, ["GetMatch", "ImportMatch"]);
});

test("an answer is also the next response of the mover's watch, even a late one", async (t) => {
  const net = network(t);
  await watching(net, { token: "bo" });
  const watch = await watching(net, { token: "ann" });
  const [socket] = net.opened;
  const answer = (revision) => {
    const { id, watchId } = socket.frames.findLast(({ request }) => request.case === "makeMove");
    socket.say({ id, watchId, done: true, response: { case: "makeMove", value: at(revision) } });
  };
  const moved = net.hall.makeMove("m", "a", { token: "ann" });
  await settle();
  answer(2);
  (await moved).match.revision = 99;
  assert.equal(await revisionOf(watch.next()), 2);

  const leaving = new AbortController();
  const abandoned = net.hall.makeMove("m", "b", { token: "ann", signal: leaving.signal });
  await settle();
  leaving.abort();
  await assert.rejects(abandoned);
  answer(3);
  assert.equal(await revisionOf(watch.next()), 3);
});

test("a reader that lags is cancelled on the wire, and resumes unnoticed", async (t) => {
  const net = network(t);
  const told = [];
  const watch = await watching(net, { onConnection: (connected) => told.push(connected) });
  const [socket] = net.opened;
  socket.show(...Array.from({ length: 600 }, (_, index) => index + 2));
  assert.equal(socket.frames.at(-1).request.case, "cancel");
  for (let revision = 2; revision <= 513; revision++) {
    assert.equal(await revisionOf(watch.next()), revision);
  }
  const next = watch.next();
  await settle();
  assert.equal(socket.frames.at(-1).request.value.afterRevision, 513);
  socket.show(514);
  assert.equal(await revisionOf(next), 514);
  assert.deepEqual([told, net.retried], [[true], []]);
});

test("a call that times out costs the socket only if a ping gets no answer", async (t) => {
  const net = network(t, { timeoutMs: 100, retryForMs: 0 });
  const next = (await watching(net)).next();
  const [socket] = net.opened;
  const timeOut = () =>
    Promise.all([assert.rejects(net.hall.getMatch("m"), /in time/), net.pass(100)]);
  await timeOut();
  await net.pass(3000);
  assert.ok(!socket.closed);

  socket.answersPings = false;
  await timeOut();
  await net.hall.getMatch("m");
  assert.deepEqual(net.requests, ["GetMatch"]);
  await net.pass(3000);
  await net.pass(100);
  assert.ok(socket.closed);
  net.opened[1].show(2);
  assert.equal(await revisionOf(next), 2);
});

test("a watch leaves a server that is shutting down, and calls there still finish", async (t) => {
  const net = network(t);
  const next = (await watching(net)).next();
  const call = net.hall.getMatch("m");
  await settle();
  const [old] = net.opened;
  const refusal = { code: "unavailable", reason: "SHUTTING_DOWN" };
  old.say({ id: old.frames[0].id, done: true, response: { case: "refusal", value: refusal } });
  await net.pass(100);
  net.opened[1].show(2);
  old.say({ id: old.frames[1].id, done: true, response: { case: "getMatch", value: at(2) } });
  assert.deepEqual([await revisionOf(next), (await call).match.revision], [2, 2]);
});

for (const fate of ["refused", "swallowed"]) {
  test(`a socket that is ${fate} is not tried again for five minutes`, async (t) => {
    const net = network(t, { silenceMs: 1e9 });
    net.sockets = fate;
    const watch = net.hall.watchMatch("m");
    const first = watch.next();
    await net.pass(3000);
    assert.equal(await revisionOf(first), 1);
    await net.pass(3000);
    const tries = net.opened.length;
    assert.equal(await revisionOf(net.hall.watchMatch("other").next()), 1);
    assert.equal(net.opened.length, tries);

    net.sockets = "open";
    const next = watch.next();
    await net.pass(300_000);
    net.hall.watchMatch("later").next();
    await settle();
    net.opened.at(-1).show(2);
    assert.deepEqual([await revisionOf(next), net.retried], [2, []]);
  });
}

test("a server that comes up between the two ways does not leave a watch on HTTP", async (t) => {
  const net = network(t);
  net.sockets = "refused";
  const watch = net.hall.watchMatch("m");
  const { fetch } = globalThis;
  t.mock.method(globalThis, "fetch", (...request) => {
    net.sockets = "open";
    return fetch(...request);
  });
  assert.equal(await revisionOf(watch.next()), 1);
  const next = watch.next();
  await settle();
  net.opened[1].show(2);
  assert.deepEqual([await revisionOf(next), net.retried], [2, []]);
});

test("a refusal is forgotten once the server has been away", async (t) => {
  const net = network(t);
  net.sockets = "refused";
  const watch = net.hall.watchMatch("m");
  await watch.next();
  const next = watch.next();
  await settle();
  net.httpIsUp = false;
  net.breakStream();
  await net.pass(100);
  net.sockets = "open";
  await net.pass(200);
  net.opened.at(-1).show(2);
  assert.equal(await revisionOf(next), 2);
});

test("a platform with no WebSocket watches over HTTP", async (t) => {
  const net = network(t);
  globalThis.WebSocket = undefined;
  assert.equal(await revisionOf(net.hall.watchMatch("m").next()), 1);
});
