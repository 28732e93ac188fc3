"""One Multiplex stream, which carries many calls and watches. Each attempt is one exchange."""

import asyncio
import queue
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Self

import grpc
from google.protobuf.message import Message

from turnhall._errors import TurnhallError, dropped, from_refusal, timed_out
from turnhall._plans import Headers, Plan, Stream
from turnhall.v1.multiplex_pb2 import (
    Cancel,
    MultiplexRequest,
    MultiplexResponse,
    RequestFrame,
    ResponseFrame,
)
from turnhall.v1.play_pb2 import WatchMatchResponse
from turnhall.v1.service_pb2_grpc import GameServiceStub

LINGER = 5.0
"""Seconds for which a stream stays open with nothing on it."""
MOST_UNREAD = 256
"""How many responses a watch may hold for its reader."""

# Together these keep a message well within the server's 4 MiB.
_LARGEST_FRAME = 64 * 1024
_MOST_FRAMES = 32
_LAST_ID = 2**32 - 1
_FIELD_FOR = {
    field.message_type.name: field.name
    for field in RequestFrame.DESCRIPTOR.oneofs_by_name["request"].fields
    if field.message_type
}


class Reopen(Exception):
    """Nothing has failed, but the watch is to be opened again from where its reader has got to."""


class Exchange:
    """A call or a watch. Its inbox gets responses, and last an exception, or None for the end."""

    def __init__(self, owner: "Multiplex", plan: Plan[Any], headers: Headers, limit: float) -> None:
        self.id = 0
        self.inbox = owner.new_queue()
        self.plan = plan
        self.subject = (getattr(plan.request, "match_id", ""), headers)
        """The match and the caller. A call's answer can stand for an update only if both agree."""
        self._owner = owner
        self._limit = min(limit, threading.TIMEOUT_MAX)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.cancel()

    def cancel(self) -> None:
        self._owner.cancel(self)

    def next(self) -> Any:
        """Return the next response, or None at a clean end. It waits no longer than the limit."""
        try:
            return _unless_failed(self.inbox.get(timeout=self._limit))
        except queue.Empty:
            raise timed_out(self._owner.address) from None

    async def next_async(self) -> Any:
        try:
            async with asyncio.timeout(self._limit):
                return _unless_failed(await self.inbox.get())
        except TimeoutError:
            raise timed_out(self._owner.address) from None


class Multiplex:
    """The part of a stream that does not wait."""

    new_queue: type[Any]

    def __init__(self, address: str, settled: threading.Event | asyncio.Event) -> None:
        self.address = address
        self._settled = settled
        self._answered = False
        self._retired = False
        self._used_at = time.monotonic()
        self._last_id = 0
        self._exchanges: dict[int, Exchange] = {}
        self._watch_ids: dict[tuple[str, Headers], int] = {}
        self._outbox = self.new_queue()
        # The garbage collector may end an abandoned watch on a thread that holds the lock.
        self._lock = threading.RLock()

    @property
    def is_open(self) -> bool:
        return self._answered and not self._retired

    def reserve(self) -> bool:
        """Keep the stream for a while longer, and return whether it is open or may yet be."""
        with self._lock:
            self._used_at = time.monotonic()
            return not self._retired

    def start(self, plan: Plan[Any], headers: Headers, limit: float) -> Exchange | None:
        """Send a request, or return None if it has to go the plain way."""
        if not self.is_open or (frame := _frame(plan, headers)) is None:
            return None
        exchange = Exchange(self, plan, headers, limit)
        with self._lock:
            if self._retired:
                return None
            frame.id = exchange.id = self._free_id()
            self._exchanges[exchange.id] = exchange
            if plan.response is WatchMatchResponse:
                self._watch_ids[exchange.subject] = exchange.id
            else:
                frame.watch_id = self._watch_ids.get(exchange.subject, 0)
            self._outbox.put_nowait(frame)
        return exchange

    def cancel(self, exchange: Exchange) -> None:
        with self._lock:
            if self._forget(exchange):
                self._outbox.put_nowait(RequestFrame(id=exchange.id, cancel=Cancel()))

    def _free_id(self) -> int:
        # Ids are not reused soon, since frames for one that was cancelled may be on their way.
        while True:
            self._last_id = self._last_id % _LAST_ID + 1
            if self._last_id not in self._exchanges:
                return self._last_id

    def _forget(self, exchange: Exchange) -> bool:
        if self._exchanges.pop(exchange.id, None) is None:
            return False
        if self._watch_ids.get(exchange.subject) == exchange.id:
            del self._watch_ids[exchange.subject]
        self._used_at = time.monotonic()
        return True

    def _message(self, first: RequestFrame) -> MultiplexRequest:
        """Gather the frames that are ready to leave with this one."""
        frames = [first]
        while len(frames) < _MOST_FRAMES and not self._outbox.empty():
            if (frame := self._outbox.get_nowait()) is not None:
                frames.append(frame)
        return MultiplexRequest(frames=frames)

    def _is_finished(self) -> bool:
        with self._lock:
            if not self._exchanges and time.monotonic() - self._used_at >= LINGER:
                self._retired = True
            return self._retired and not self._exchanges

    def _receive(self, message: MultiplexResponse) -> None:
        self._answered = True
        self._settled.set()
        with self._lock:
            for frame in message.frames:
                self._route(frame)

    def _route(self, frame: ResponseFrame) -> None:
        kind = frame.WhichOneof("response")
        body: Any = getattr(frame, kind) if kind else None
        # The watch is owed this even if the call has been given up.
        if watch := self._exchanges.get(frame.watch_id):
            events = getattr(body, "events", ())
            self._deliver(watch, WatchMatchResponse(match=body.match, events=events))
        if not (exchange := self._exchanges.get(frame.id)):
            return
        ending: TurnhallError | None = None
        if kind == "refusal":
            ending = from_refusal(body)
            # A new stream may reach a server that is staying.
            self._retired |= ending.reason == "SHUTTING_DOWN"
        elif kind:
            # A part of the message would keep all of it in memory.
            response = exchange.plan.response()
            response.CopyFrom(body)
            self._deliver(exchange, response)
        elif not isinstance(exchange.plan, Stream):
            ending = dropped(self.address)
        if frame.done and self._forget(exchange):
            exchange.inbox.put_nowait(ending)

    def _deliver(self, exchange: Exchange, response: Message) -> None:
        if exchange.inbox.qsize() < MOST_UNREAD:
            exchange.inbox.put_nowait(response)
        else:
            self.cancel(exchange)
            exchange.inbox.put_nowait(Reopen())

    def _end(self) -> None:
        with self._lock:
            self._retired = True
            exchanges, self._exchanges = self._exchanges, {}
        for exchange in exchanges.values():
            exchange.inbox.put_nowait(dropped(self.address))
        self._outbox.put_nowait(None)
        self._settled.set()


class BlockingMultiplex(Multiplex):
    """A thread reads the stream, and one of gRPC's writes it."""

    new_queue = queue.SimpleQueue
    _settled: threading.Event

    def __init__(self, stub: GameServiceStub, address: str) -> None:
        super().__init__(address, threading.Event())
        self._rpc: Any = stub.Multiplex(self._requests())
        threading.Thread(target=self._read, name="turnhall-multiplex", daemon=True).start()

    def opens_within(self, limit: float) -> bool:
        self._settled.wait(limit)
        return self.is_open

    def _requests(self) -> Iterator[MultiplexRequest]:
        yield MultiplexRequest()
        while not self._is_finished():
            with suppress(queue.Empty):
                if (frame := self._outbox.get(timeout=LINGER)) is not None:
                    yield self._message(frame)
        self._rpc.cancel()

    def _read(self) -> None:
        try:
            # gRPC raises ValueError if another thread has just closed the channel.
            with suppress(grpc.RpcError, ValueError):
                for message in self._rpc:
                    self._receive(message)
        finally:
            self._end()


class AsyncMultiplex(Multiplex):
    """One task reads the stream, and another writes it."""

    new_queue = asyncio.Queue
    _settled: asyncio.Event

    def __init__(self, stub: Any, address: str) -> None:
        super().__init__(address, asyncio.Event())
        self._rpc = stub.Multiplex()
        self._tasks = [asyncio.create_task(self._read()), asyncio.create_task(self._write())]

    async def opens_within(self, limit: float) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(limit):
                await self._settled.wait()
        return self.is_open

    async def wait_closed(self) -> None:
        await asyncio.wait(self._tasks)

    async def _write(self) -> None:
        # A write fails only on a broken stream, and the reader then ends it.
        with suppress(grpc.RpcError, asyncio.InvalidStateError):
            await self._rpc.write(MultiplexRequest())
            while not self._is_finished():
                with suppress(TimeoutError):
                    async with asyncio.timeout(LINGER):
                        frame = await self._outbox.get()
                    if frame is not None:
                        await self._rpc.write(self._message(frame))
            self._rpc.cancel()

    async def _read(self) -> None:
        try:
            with suppress(grpc.RpcError):
                async for message in self._rpc:
                    self._receive(message)
        finally:
            self._end()
            self._rpc.cancel()
            self._tasks[1].cancel()


def _frame(plan: Plan[Any], headers: Headers) -> RequestFrame | None:
    given = dict(headers)
    frame = RequestFrame(
        credential=given.get("authorization", "").removeprefix("Bearer "),
        operator_key=given.get("turnhall-operator-key", ""),
    )
    if "turnhall-seat" in given:
        try:
            frame.seat = int(given["turnhall-seat"])
        except ValueError:
            return None
    getattr(frame, _FIELD_FOR[plan.request.DESCRIPTOR.name]).CopyFrom(plan.request)
    return frame if frame.ByteSize() <= _LARGEST_FRAME else None


def _unless_failed(item: object) -> Any:
    if isinstance(item, Exception):
        raise item
    return item
