"""A WebSocket, as a line for `Multiplex`.

Through ASGI a message would be whole before it could be counted, and its connection would leave
the limits that the port's others are under. So this drives the `websockets` parser itself.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable
from contextlib import suppress
from http import HTTPStatus
from typing import cast

import structlog
from starlette.responses import PlainTextResponse
from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import Protocol, Side, State
from websockets.server import ServerProtocol

from turnhall_ruleset.hosting import quoted
from turnhall_service.api.dispatch import Headers
from turnhall_service.concurrency import Interruptible, TimeSlicer
from turnhall_service.core.refusal import Reason, Refusal
from turnhall_service.fairness import Throttle
from turnhall_service.transports.capacity import SMALL_BUFFER, Capacity
from turnhall_service.transports.frames import BINARY, JSON, Encoding
from turnhall_service.transports.http.gate import Origins
from turnhall_service.transports.multiplex import LARGEST_MESSAGE, Multiplexers

PATH = "/ws"
NOT_UPGRADED = PlainTextResponse(
    "This is a WebSocket. A proxy in front of it must pass on the Upgrade header.\n",
    HTTPStatus.UPGRADE_REQUIRED,
    {"upgrade": "websocket"},
)
_PARSED_AT_A_TIME = 4096
_SECONDS_TO_CLOSE = 1.0
_ENCODINGS = {Opcode.TEXT: JSON, Opcode.BINARY: BINARY}

logger = structlog.get_logger()


class _Closed(Exception):
    pass


class WebSockets:
    def __init__(
        self, multiplexers: Multiplexers, origins: Origins, capacity: Capacity, slicer: TimeSlicer
    ) -> None:
        self._multiplexers = multiplexers
        self._origins = origins
        self._capacity = capacity
        self._slicer = slicer

    def take_over(
        self, transport: asyncio.Transport, host: str, request: Request
    ) -> asyncio.Task[None] | None:
        """Answer a request for an upgrade. If it is granted, return the task that serves it."""
        handshake, path = ServerProtocol(), request.path.partition("?")[0]
        headers = [(name.lower(), value) for name, value in request.headers.raw_items()]
        if path != PATH:
            why = f"there is no WebSocket at {quoted(path)}; it is at {PATH}\n"
            response = handshake.reject(HTTPStatus.NOT_FOUND, why)
        elif objection := self._origins.objection(dict(headers)):
            response = handshake.reject(HTTPStatus.FORBIDDEN, f"{objection}\n")
        else:
            response = handshake.accept(request)
        transport.write(response.serialize())
        if response.status_code != HTTPStatus.SWITCHING_PROTOCOLS:
            transport.close()
            return None
        socket = _WebSocket(transport, host, self._capacity, self._slicer)
        return asyncio.create_task(socket.serve(self._multiplexers, headers))


class _WebSocket(asyncio.Protocol):
    def __init__(
        self, transport: asyncio.Transport, host: str, capacity: Capacity, slicer: TimeSlicer
    ) -> None:
        self.source = capacity.source_of(host)
        self._transport = transport
        self._host = host
        self._capacity = capacity
        self._slicer = slicer
        self._wire = Protocol(Side.SERVER, state=State.OPEN, max_size=LARGEST_MESSAGE)
        self._unparsed = bytearray()
        self._frames: deque[Frame] = deque()
        self._fragments = bytearray()
        self._encoding = BINARY
        self._counted = False
        self._readable, self._writable = asyncio.Event(), asyncio.Event()
        self._writable.set()
        self._waste = Throttle(slicer, host)
        self._open = Interruptible()
        transport.set_protocol(self)
        transport.set_write_buffer_limits(SMALL_BUFFER)
        capacity.connections.hold(self)

    async def serve(self, multiplexers: Multiplexers, headers: Headers) -> None:
        code, reason = CloseCode.NORMAL_CLOSURE, ""
        try:
            try:
                with self._open:
                    await multiplexers.serve(self, self._host, headers)
            except _Closed:
                pass
            except Refusal as refusal:
                stopping = refusal.reason is Reason.SHUTTING_DOWN
                code = CloseCode.SERVICE_RESTART if stopping else CloseCode.TRY_AGAIN_LATER
                reason = str(refusal)
            except Exception:
                logger.exception("WebSocket failed")
                code = CloseCode.INTERNAL_ERROR
            await self._close(code, reason)
        finally:
            self.drop()

    async def read(self) -> tuple[bytes, Encoding]:
        while True:
            while not self._frames:
                if self._wire.state is not State.OPEN:
                    raise _Closed
                await self._parse_more()
            frame = self._frames.popleft()
            self._encoding = _ENCODINGS.get(frame.opcode, self._encoding)
            if frame.opcode in _ENCODINGS or frame.opcode is Opcode.CONT:
                self._fragments += frame.data
                if frame.fin:
                    message, self._fragments = bytes(self._fragments), bytearray()
                    self._count_buffers()
                    return message, self._encoding
            # Pings and tiny fragments take time to read, and no call pays for them.
            self._waste.spend(1)
            await self._waste.wait()
            await self._writable.wait()

    def write(self, message: bytes, encoding: Encoding) -> Awaitable[object] | None:
        if self._wire.state is State.OPEN and not self._transport.is_closing():
            frame = Frame(Opcode.TEXT if encoding is JSON else Opcode.BINARY, message)
            self._transport.write(frame.serialize(mask=False))
        return None if self._writable.is_set() else self._writable.wait()

    async def _parse_more(self) -> None:
        if self._unparsed:
            # So much has come at once that to take it in is long work.
            await asyncio.sleep(0)
            await self._slicer.pause(self._host)
        else:
            self._readable.clear()
            if not self._transport.is_closing():
                self._transport.resume_reading()
            await self._readable.wait()
        self._wire.receive_data(self._unparsed[:_PARSED_AT_A_TIME])
        del self._unparsed[:_PARSED_AT_A_TIME]
        self._frames += cast(list[Frame], self._wire.events_received())
        self._flush()

    async def _close(self, code: CloseCode, reason: str) -> None:
        """Let the caller hang up first. To close on unread bytes would lose what was last sent."""
        if self._wire.state is State.OPEN:
            self._wire.send_close(code, reason)
            self._flush()
        with suppress(TimeoutError, _Closed):
            async with asyncio.timeout(_SECONDS_TO_CLOSE):
                with self._open:
                    while self._wire.close_rcvd is None and self._wire.parser_exc is None:
                        await self._parse_more()
                        self._frames.clear()
                    if self._wire.close_rcvd or not self._transport.can_write_eof():
                        self._transport.close()
                    else:
                        self._transport.write_eof()
                    while True:
                        await self._parse_more()

    def _flush(self) -> None:
        for data in self._wire.data_to_send():
            if data and not self._transport.is_closing():
                self._transport.write(data)

    def _count_buffers(self) -> None:
        held = len(self._unparsed) + len(self._wire.reader.buffer) + len(self._fragments)
        if held > SMALL_BUFFER and not self._transport.is_closing():
            self._counted = True
            self._capacity.buffers.hold(self, held)
        elif self._counted:
            self._counted = False
            self._capacity.buffers.release(self)

    def data_received(self, data: bytes) -> None:
        self._unparsed += data
        if len(self._unparsed) > SMALL_BUFFER:
            self._transport.pause_reading()
        self._count_buffers()
        self._readable.set()

    def pause_writing(self) -> None:
        self._writable.clear()

    def resume_writing(self) -> None:
        self._writable.set()

    def connection_lost(self, exc: Exception | None) -> None:
        self._capacity.release(self)
        self._open.end(_Closed())

    def drop(self) -> None:
        self._capacity.release(self)
        self._transport.abort()
