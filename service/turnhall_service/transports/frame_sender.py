"""Sends a `Multiplex` connection's frames. All that are ready together leave in one write."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Protocol

from turnhall_service.concurrency import Notifier
from turnhall_service.transports.capacity import SMALL_BUFFER, Holder, Pool
from turnhall_service.transports.frames import Encoding, Outgoing

HEARTBEAT = 30.0
_MOST_UNSENT = 64 * 1024
_AROUND_A_FRAME = 64
"""Even an empty frame takes memory."""


class Line(Protocol):
    """A connection that carries whole messages."""

    async def read(self) -> tuple[bytes, Encoding] | None:
        """Return the next message, or None if the caller will send no more."""

    def write(self, message: bytes, encoding: Encoding) -> Awaitable[object] | None:
        """Return what to wait for, if anything, before the connection has room for more."""


class FrameSender:
    """It takes every frame that it is given. Whoever makes frames waits while it is `full`."""

    def __init__(
        self, line: Line, buffers: Pool, holder: Holder, on_failure: Callable[[Exception], None]
    ) -> None:
        self.heartbeat_encoding: Encoding | None = None
        self._line = line
        self._buffers = buffers
        self._holder = holder
        self._on_failure = on_failure
        self._loop = asyncio.get_running_loop()
        self._ready: dict[Encoding, list[Outgoing]] = {}
        self._ready_updates: dict[tuple[int, Encoding], tuple[bytes, Outgoing]] = {}
        """Each match watch's latest frame among those that are ready, with its response."""
        self._unsent = 0
        self._writing = False
        """Whether a write is under way or due. What becomes ready meanwhile goes in the next."""
        self._write: asyncio.Future[object] | None = None
        self._written = Notifier()
        self._last_write = self._loop.time()
        self._keep_beating()

    @property
    def full(self) -> bool:
        return self._unsent > _MOST_UNSENT

    async def wait_for_room(self) -> None:
        while self.full:
            await self._written.wait(HEARTBEAT)

    async def wait_until(self, finished: Callable[[], bool]) -> None:
        """Return when no more frames will come, and all have been written."""
        while self._writing or not finished():
            await self._written.wait(HEARTBEAT)

    def close(self) -> None:
        self._ready.clear()
        self._heartbeat.cancel()
        if self._write:
            self._write.cancel()

    def send_update(self, watch_id: int, kind: str, encoding: Encoding, response: bytes) -> None:
        frame = Outgoing(watch_id, False, encoding.response(kind, response))
        if kind == "watch_match":
            self._ready_updates[watch_id, encoding] = response, frame
        self.send(encoding, frame)

    def send_answer(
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
            self.send(encoding, Outgoing(call_id, True, response))

    def send(self, encoding: Encoding, frame: Outgoing | None = None) -> None:
        ready = self._ready.setdefault(encoding, [])
        if frame:
            ready.append(frame)
            self._unsent += len(frame.response) + _AROUND_A_FRAME
            if self._unsent > SMALL_BUFFER:
                self._buffers.hold(self._holder, self._unsent)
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
            self._on_failure(error)
            return
        if self._unsent > SMALL_BUFFER >= self._unsent - size:
            self._buffers.release(self._holder)
        self._unsent -= size
        self._write, self._writing, self._last_write = None, bool(self._ready), self._loop.time()
        self._written.notify()
        if self._ready:
            self._write_what_is_ready()

    def _keep_beating(self) -> None:
        # The event loop's timers may fire a millisecond early.
        if (left := self._last_write + HEARTBEAT - self._loop.time()) < 0.002:
            left = HEARTBEAT
            if self.heartbeat_encoding:
                self.send(self.heartbeat_encoding)
        self._heartbeat = self._loop.call_later(left, self._keep_beating)
