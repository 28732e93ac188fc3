"""Carries a caller's calls and watches on one lasting connection, whether gRPC or a WebSocket.

It adds no meaning: each frame goes to the API as a call of its own would, in a task of its own.
"""

import asyncio
from collections.abc import Awaitable, Sequence
from contextlib import aclosing, suppress
from functools import partial
from typing import Protocol

from google.protobuf.message import Message

from turnhall.v1 import multiplex_pb2 as pb
from turnhall_service import metrics
from turnhall_service.api import admission
from turnhall_service.api.dispatch import (
    BYTES_A_CALL,
    LARGEST_REQUEST,
    Admitted,
    Api,
    Headers,
)
from turnhall_service.api.errors import STATUS_CODES, sentence
from turnhall_service.concurrency import Interruptible, Notifier
from turnhall_service.core.refusal import Reason, Refusal, shutting_down
from turnhall_service.fairness import Throttle
from turnhall_service.transports.capacity import SMALL_BUFFER, Capacity
from turnhall_service.transports.frames import METHOD_OF_KIND, BrokenFrame, Encoding, Outgoing

LARGEST_MESSAGE = 4 * LARGEST_REQUEST
"""Past this a message is not read at all. Short of it, a frame that is too large is refused."""
MOST_FRAMES = 256
HEARTBEAT = 30.0
_MOST_UNSENT = 64 * 1024
"""With this much unread by the caller, watches stop where they are, and no frame is taken in."""
_AROUND_A_FRAME = 64
"""Even an empty frame takes memory."""


class Line(Protocol):
    """A connection that carries whole messages."""

    async def read(self) -> tuple[bytes, Encoding] | None:
        """Return the next message, or None if the caller will send no more."""

    def write(self, message: bytes, encoding: Encoding) -> Awaitable[object] | None:
        """Return what to wait for, if anything, before the connection has room for more."""


class _Drained(Exception):
    pass


class Multiplexers:
    def __init__(self, api: Api, capacity: Capacity) -> None:
        self._api = api
        self._capacity = capacity
        self._serving: set[_Multiplexer] = set()
        self._draining = False

    async def serve(self, line: Line, host: str, headers: Headers) -> None:
        """Return when the caller has no more to send or to hear; or raise `Refusal`."""
        if self._draining:
            raise shutting_down()
        multiplexer = _Multiplexer(self._api, self._capacity, line, host, headers)
        self._serving.add(multiplexer)
        try:
            await multiplexer.serve()
        finally:
            self._serving.remove(multiplexer)
        if self._draining:
            raise shutting_down()

    def drain(self) -> None:
        """Take in no more frames, and end each connection when what is open on it has ended."""
        self._draining = True
        for multiplexer in self._serving:
            multiplexer.reading.end(_Drained())


class _Multiplexer:
    def __init__(
        self, api: Api, capacity: Capacity, line: Line, host: str, headers: Headers
    ) -> None:
        self.source = capacity.source_of(host)
        self._api = api
        self._capacity = capacity
        self._line = line
        self._host = host
        # Who calls is said by each frame. Only the way that they came is said by the connection.
        self._forwarded = [each for each in headers if each[0] == admission.FORWARDED_FOR]
        self._open: dict[int, asyncio.Task[None]] = {}
        self._ready: dict[Encoding, list[Outgoing]] = {}
        self._ready_updates: dict[tuple[int, Encoding], tuple[bytes, Outgoing]] = {}
        """Each match watch's latest frame among those that are ready, with its response."""
        self._unsent = 0
        self._encoding: Encoding | None = None
        self._loop = asyncio.get_running_loop()
        self._writing = False
        """Whether a write is under way or due. What becomes ready meanwhile goes in the next."""
        self._write: asyncio.Future[object] | None = None
        self._written = Notifier()
        self._last_write = self._loop.time()
        self._waste = Throttle(api.slicer, host)
        self._serving, self.reading = Interruptible(), Interruptible()

    async def serve(self) -> None:
        self._keep_beating()
        try:
            self._capacity.idle.hold(self)
            with self._serving:
                with suppress(_Drained), self.reading:
                    while received := await self._line.read():
                        await self._take_message(*received)
                        # An idle connection must not keep its last message.
                        del received
                        if self._waste.spent or self._unsent > _MOST_UNSENT:
                            await self._waste.wait()
                            await self._wait_for_room()
                while self._open or self._writing:
                    await self._written.wait(HEARTBEAT)
        finally:
            self._capacity.release(self)
            self._ready.clear()
            for work in (self._heartbeat, self._write, *self._open.values()):
                if work:
                    work.cancel()
            self._open.clear()

    def drop(self) -> None:
        why = "the server is full, and this connection was idle or was not being read"
        self._serving.end(Refusal(Reason.BUSY, why))

    async def _take_message(self, message: bytes, encoding: Encoding) -> None:
        self._encoding = encoding
        try:
            frames: Sequence[bytes] = encoding.split(message)
            if len(frames) > MOST_FRAMES:
                raise Refusal(Reason.LIMIT_REACHED, f"a message takes at most {MOST_FRAMES} frames")
        except Refusal as refusal:
            self._refuse(0, encoding, _counted(refusal), len(message))
            return
        if not frames:
            self._waste.spend(1 + len(message) // BYTES_A_CALL)
            self._send(encoding)
        for frame in frames:
            if len(message) > SMALL_BUFFER:
                await self._api.slicer.pause(self._host)
            self._take_frame(frame, encoding)
            if len(message) > SMALL_BUFFER:
                await self._waste.wait()

    def _take_frame(self, frame: bytes, encoding: Encoding) -> None:
        try:
            head, kind, body = encoding.open(frame)
            if kind != "cancel":
                self._check(head, kind)
        except Refusal as refusal:
            frame_id = refusal.frame_id if isinstance(refusal, BrokenFrame) else 0
            # With the id of something that is still open, a refusal would seem to end that.
            frame_id = 0 if frame_id in self._open else frame_id
            self._refuse(frame_id, encoding, _counted(refusal), len(frame))
            return
        if kind == "cancel":
            self._cancel(head.id, encoding, len(frame))
            return
        try:
            admitted, request = self._admit(head, kind, body, len(frame), encoding)
        except Refusal as refusal:
            self._refuse(head.id, encoding, refusal, len(frame))
            return
        if not self._open:
            self._capacity.idle.release(self)
        work = self._carry_out(head.id, head.watch_id, kind, encoding, admitted, request)
        self._open[head.id] = asyncio.create_task(work)

    def _check(self, head: pb.RequestFrame, kind: str) -> None:
        if not head.id:
            raise BrokenFrame("a frame needs an id above 0")
        if head.id in self._open:
            raise BrokenFrame(f"the id {head.id} is that of a call or a watch that is still open")
        if not kind:
            raise BrokenFrame("the frame has no request of a kind that this server knows", head.id)
        if len(head.credential) + len(head.operator_key) > SMALL_BUFFER:
            raise BrokenFrame(f"a credential takes at most {SMALL_BUFFER // 1024} KiB", head.id)

    def _admit(
        self, head: pb.RequestFrame, kind: str, body: bytes, size: int, encoding: Encoding
    ) -> tuple[Admitted, Message]:
        headers = self._forwarded.copy()
        if head.credential:
            headers.append((admission.TOKEN, f"Bearer {head.credential}"))
        if head.operator_key:
            headers.append((admission.OPERATOR_KEY, head.operator_key))
        if head.HasField("seat"):
            headers.append((admission.SEAT, str(head.seat)))
        if head.traceparent:
            headers.append(("traceparent", head.traceparent))
        admitted = self._api.admit(METHOD_OF_KIND[kind], headers, self._host)
        return admitted, self._api.request_in(admitted, body, encoding.parse, size)

    async def _carry_out(
        self,
        frame_id: int,
        watch_id: int,
        kind: str,
        encoding: Encoding,
        admitted: Admitted,
        request: Message,
    ) -> None:
        try:
            if admitted.method.streams:
                async with aclosing(self._api.stream(admitted, request)) as responses:
                    async for response in responses:
                        if self._unsent > _MOST_UNSENT:
                            await self._wait_for_room()
                        self._pass_on(frame_id, kind, encoding, response)
                        del response
                self._send(encoding, Outgoing(frame_id, done=True))
            else:
                answer = await self._api.answer(admitted, request)
                self._answer(frame_id, watch_id, kind, encoding, answer)
        except Refusal as refusal:
            self._refuse(frame_id, encoding, refusal)
        except Exception as error:
            self._refuse(frame_id, encoding, self._api.refused(admitted.method, error))
        self._close(frame_id)

    def _pass_on(self, watch_id: int, kind: str, encoding: Encoding, response: bytes) -> None:
        frame = Outgoing(watch_id, False, encoding.response(kind, response))
        if kind == "watch_match":
            self._ready_updates[watch_id, encoding] = response, frame
        self._send(encoding, frame)

    def _answer(
        self, call_id: int, watch_id: int, kind: str, encoding: Encoding, answer: bytes
    ) -> None:
        response, update = encoding.response(kind, answer), None
        if watch_id:
            update = self._ready_updates.pop((watch_id, encoding), None)
        if update and update[0] == answer:
            # The answer takes the update's place, and so keeps the order of the watch.
            frame = update[1]
            frame.id, frame.done, frame.response, frame.watch_id = call_id, True, response, watch_id
        else:
            self._send(encoding, Outgoing(call_id, True, response))

    def _cancel(self, frame_id: int, encoding: Encoding, size: int) -> None:
        self._waste.spend(size // BYTES_A_CALL + (frame_id not in self._open))
        if task := self._open.get(frame_id):
            task.cancel()
            self._send(encoding, Outgoing(frame_id, done=True))
            self._close(frame_id)

    def _refuse(self, frame_id: int, encoding: Encoding, refusal: Refusal, size: int = 0) -> None:
        self._waste.spend(1 + size // BYTES_A_CALL)
        code, reason = STATUS_CODES[refusal.reason].lower(), refusal.reason.name
        told = pb.Refusal(code=code, reason=reason, message=str(refusal)).SerializeToString()
        self._send(encoding, Outgoing(frame_id, True, encoding.response("refusal", told)))

    def _close(self, frame_id: int) -> None:
        if self._open.pop(frame_id, None) and not self._open:
            self._capacity.idle.hold(self)

    def _send(self, encoding: Encoding, frame: Outgoing | None = None) -> None:
        ready = self._ready.setdefault(encoding, [])
        if frame:
            ready.append(frame)
            self._unsent += len(frame.response) + _AROUND_A_FRAME
            if self._unsent > SMALL_BUFFER:
                self._capacity.buffers.hold(self, self._unsent)
        if not self._writing:
            self._writing = True
            # In two steps, since a move's answer is ready one step after its update.
            self._loop.call_soon(self._loop.call_soon, self._write_what_is_ready)

    def _write_what_is_ready(self) -> None:
        ready, size, until_room, self._ready = self._ready, self._unsent, None, {}
        self._ready_updates.clear()
        for encoding, frames in ready.items():
            until_room = self._line.write(encoding.join(frames), encoding)
        if until_room is None:
            self._wrote(size)
        else:
            self._write = asyncio.ensure_future(until_room)
            self._write.add_done_callback(partial(self._wrote, size))

    def _wrote(self, size: int, write: asyncio.Future[object] | None = None) -> None:
        if write and write.cancelled():
            return
        if write and isinstance(error := write.exception(), Exception):
            self._serving.end(error)
            return
        if self._unsent > SMALL_BUFFER >= self._unsent - size:
            self._capacity.buffers.release(self)
        self._unsent -= size
        self._write, self._writing, self._last_write = None, bool(self._ready), self._loop.time()
        self._written.notify()
        if self._ready:
            self._write_what_is_ready()

    async def _wait_for_room(self) -> None:
        while self._unsent > _MOST_UNSENT:
            await self._written.wait(HEARTBEAT)

    def _keep_beating(self) -> None:
        # The event loop's timers may fire a millisecond early.
        if (left := self._last_write + HEARTBEAT - self._loop.time()) < 0.002:
            left = HEARTBEAT
            if self._encoding:
                self._send(self._encoding)
        self._heartbeat = self._loop.call_later(left, self._keep_beating)


def _counted(refusal: Refusal) -> Refusal:
    """Count a refusal that belongs to no call, and make it fit to send."""
    metrics.REFUSALS.labels("Multiplex", refusal.reason.name).inc()
    return Refusal(refusal.reason, sentence(str(refusal)))
