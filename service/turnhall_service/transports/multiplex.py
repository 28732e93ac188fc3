"""Carries a caller's calls and watches on one lasting connection, whether gRPC or a WebSocket.

It adds no meaning: each frame goes to the API as a call of its own would, in a task of its own.
"""

import asyncio
from collections.abc import Sequence
from contextlib import aclosing, suppress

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
from turnhall_service.concurrency import Interruptible
from turnhall_service.core.refusal import Reason, Refusal, shutting_down
from turnhall_service.fairness import Throttle
from turnhall_service.transports.capacity import SMALL_BUFFER, Capacity
from turnhall_service.transports.frame_sender import FrameSender, Line
from turnhall_service.transports.frames import METHOD_OF_KIND, BrokenFrame, Encoding, Outgoing

LARGEST_MESSAGE = 4 * LARGEST_REQUEST
"""Past this a message is not read at all. Short of it, a frame that is too large is refused."""
MOST_FRAMES = 256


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
        self._waste = Throttle(api.slicer, host)
        self._serving, self.reading = Interruptible(), Interruptible()
        self._sender = FrameSender(line, capacity.buffers, self, self._serving.end)

    async def serve(self) -> None:
        try:
            self._capacity.idle.hold(self)
            with self._serving:
                with suppress(_Drained), self.reading:
                    while received := await self._line.read():
                        await self._take_message(*received)
                        # An idle connection must not keep its last message.
                        del received
                        if self._waste.spent or self._sender.full:
                            await self._waste.wait()
                            await self._sender.wait_for_room()
                await self._sender.wait_until(lambda: not self._open)
        finally:
            self._capacity.release(self)
            self._sender.close()
            while self._open:
                self._open.popitem()[1].cancel()

    def drop(self) -> None:
        why = "the server is full, and this connection was idle or was not being read"
        self._serving.end(Refusal(Reason.BUSY, why))

    async def _take_message(self, message: bytes, encoding: Encoding) -> None:
        self._sender.heartbeat_encoding = encoding
        try:
            frames: Sequence[bytes] = encoding.split(message)
            if len(frames) > MOST_FRAMES:
                raise Refusal(Reason.LIMIT_REACHED, f"a message takes at most {MOST_FRAMES} frames")
        except Refusal as refusal:
            self._refuse(0, encoding, _counted(refusal), len(message))
            return
        if not frames:
            self._waste.spend(1 + len(message) // BYTES_A_CALL)
            self._sender.send(encoding)
        for frame in frames:
            if len(message) > SMALL_BUFFER:
                await self._api.slicer.pause(self._host)
            self._take_frame(frame, encoding)
            if len(message) > SMALL_BUFFER:
                await self._waste.wait()

    def _take_frame(self, frame: bytes, encoding: Encoding) -> None:
        try:
            head, kind, body = encoding.open(frame)
            if kind == "cancel":
                encoding.parse(body, pb.Cancel)
            else:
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
        if " " in head.credential.strip():
            raise BrokenFrame('a credential is the token or key alone, with no "Bearer"', head.id)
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
                        if self._sender.full:
                            await self._sender.wait_for_room()
                        self._sender.send_update(frame_id, kind, encoding, response)
                        del response
                self._sender.send(encoding, Outgoing(frame_id, done=True))
            else:
                answer = await self._api.answer(admitted, request)
                self._sender.send_answer(frame_id, watch_id, kind, encoding, answer)
        except Refusal as refusal:
            self._refuse(frame_id, encoding, refusal)
        except Exception as error:
            self._refuse(frame_id, encoding, self._api.refused(admitted.method, error))
        self._close(frame_id)

    def _cancel(self, frame_id: int, encoding: Encoding, size: int) -> None:
        self._waste.spend(size // BYTES_A_CALL + (frame_id not in self._open))
        if task := self._open.get(frame_id):
            task.cancel()
            self._sender.send(encoding, Outgoing(frame_id, done=True))
            self._close(frame_id)

    def _refuse(self, frame_id: int, encoding: Encoding, refusal: Refusal, size: int = 0) -> None:
        self._waste.spend(1 + size // BYTES_A_CALL)
        code, reason = STATUS_CODES[refusal.reason].lower(), refusal.reason.name
        told = pb.Refusal(code=code, reason=reason, message=str(refusal)).SerializeToString()
        self._sender.send(encoding, Outgoing(frame_id, True, encoding.response("refusal", told)))

    def _close(self, frame_id: int) -> None:
        if self._open.pop(frame_id, None) and not self._open:
            self._capacity.idle.hold(self)


def _counted(refusal: Refusal) -> Refusal:
    """Count a refusal that belongs to no call, and make it fit to send."""
    metrics.REFUSALS.labels("Multiplex", refusal.reason.name).inc()
    return Refusal(refusal.reason, sentence(str(refusal)))
