"""Accepts the HTTP port's connections, and keeps each within the limits on time and memory."""

import asyncio
import re
import socket
from collections import deque
from contextlib import suppress
from enum import Enum, auto
from functools import partial
from http import HTTPStatus
from typing import Any

import h11
import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol
from websockets.datastructures import Headers
from websockets.http11 import Request

from turnhall_service.concurrency import TimeSlicer, start_shielded
from turnhall_service.transports.capacity import SMALL_BUFFER, Capacity
from turnhall_service.transports.http.websocket import WebSockets

_ACCEPTS_AT_A_TIME = 64
_FREE_CHUNKS = 1024
_BYTES_A_CHUNK = 256
_NOT_PRINTABLE = re.compile(b"[^ -~]")


class Listener:
    """Uvicorn's own would tell of a connection only after its TLS handshake."""

    def __init__(
        self,
        listening: socket.socket,
        server: uvicorn.Server,
        capacity: Capacity,
        slicer: TimeSlicer,
        websockets: WebSockets,
    ):
        self._socket = listening
        self._connection = partial(_Connection, server, capacity, slicer, websockets)
        self._loop = asyncio.get_running_loop()
        self._opening: set[asyncio.Task[None]] = set()
        listening.setblocking(False)
        self._listen()

    def close(self) -> None:
        self._loop.remove_reader(self._socket.fileno())
        self._socket.close()
        for task in self._opening:
            task.cancel()

    def _listen(self) -> None:
        if self._socket.fileno() >= 0:
            self._loop.add_reader(self._socket.fileno(), self._accept)

    def _accept(self) -> None:
        for _ in range(_ACCEPTS_AT_A_TIME):
            try:
                accepted, peer = self._socket.accept()
            except (BlockingIOError, ConnectionError):
                return
            except OSError:
                # The process is out of descriptors or memory. Callers wait in the backlog.
                self._loop.remove_reader(self._socket.fileno())
                self._loop.call_later(0.1, self._listen)
                return
            connection = self._connection(accepted, peer[0])
            task = self._loop.create_task(connection.open())
            self._opening.add(task)
            task.add_done_callback(self._opening.discard)


class _Stage(Enum):
    RECEIVING = auto()
    ANSWERING = auto()
    RESTING = auto()
    CLOSED = auto()


class _Connection(H11Protocol):
    def __init__(
        self,
        server: uvicorn.Server,
        capacity: Capacity,
        slicer: TimeSlicer,
        websockets: WebSockets,
        accepted: socket.socket,
        host: str,
    ) -> None:
        super().__init__(server.config, server.server_state, {})
        self.conn: _Parser = _Parser()
        self.source = capacity.source_of(host)
        self._capacity = capacity
        self._websockets = websockets
        self._socket = accepted
        self._host = host
        self._pause = partial(slicer.pause, host)
        self._unparsed: deque[bytes] = deque()
        self._received = self._unsent = 0
        self._deadline: asyncio.TimerHandle | None = None
        self._stage = _Stage.RESTING
        capacity.connections.hold(self)
        self._enter(_Stage.RECEIVING)

    async def open(self) -> None:
        try:
            self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            await self.loop.connect_accepted_socket(lambda: self, self._socket, ssl=self.config.ssl)
        except OSError:
            self._enter(_Stage.CLOSED)

    def drop(self) -> None:
        self._enter(_Stage.CLOSED)
        if self.cycle:
            self.cycle.disconnected = True
        if self.transport:
            # Closing would wait for the caller to read what is left.
            self.transport.abort()
        else:
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)

    def shutdown(self) -> None:
        """A server that stops does not wait for the rest of a request."""
        if self._stage is _Stage.RECEIVING:
            self.drop()
        else:
            super().shutdown()

    def connection_lost(self, exc: Exception | None) -> None:
        self._enter(_Stage.CLOSED)
        self._unparsed.clear()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._received += len(data)
        if self._received <= SMALL_BUFFER and not self._unparsed:
            self._parse(data)
            return
        # To take in a large request is long work, which waits for its slices of time.
        self.flow.pause_reading()
        if not self._unparsed:
            self._parsing = start_shielded(self._parse_in_slices())
        self._unparsed.append(data)
        self._review()

    async def _parse_in_slices(self) -> None:
        while self._unparsed:
            await self._pause()
            if self._unparsed and not self.transport.is_closing():
                data = self._unparsed.popleft()
                if not self._unparsed:
                    self.flow.resume_reading()
                self._parse(data)
            else:
                self._unparsed.clear()

    def _parse(self, data: bytes) -> None:
        # h11 bounds only a head that is not yet whole, and one read can bring 50,000 headers.
        for start in range(0, len(data), SMALL_BUFFER):
            if self._stage is not _Stage.CLOSED and not self.transport.is_closing():
                super().data_received(data[start : start + SMALL_BUFFER])
        self._review()

    def _should_upgrade(self) -> bool:
        return self._get_upgrade() == b"websocket"

    def handle_websocket_upgrade(self, event: h11.Request) -> None:
        self._enter(_Stage.CLOSED)
        self._unparsed.clear()
        self.connections.discard(self)
        headers = Headers()
        for name, value in event.headers:
            headers[name.decode()] = _NOT_PRINTABLE.sub(b"?", value).decode()
        version = f"HTTP/{event.http_version.decode()}"
        request = Request(event.target.decode(), headers, event.method.decode(), version)
        if serving := self._websockets.take_over(self.transport, self._host, request):
            # A server that stops waits for these.
            self.tasks.add(serving)
            serving.add_done_callback(self.tasks.discard)

    def on_response_complete(self) -> None:
        self._received = len(self.conn.trailing_data[0])
        super().on_response_complete()
        self._review()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._unsent = self.transport.get_write_buffer_size()
        # Not in the middle of the write, which dropping this connection would break.
        self.loop.call_soon(self._review)

    def resume_writing(self) -> None:
        super().resume_writing()
        self._unsent = 0
        self._review()

    def send_400_response(self, msg: str) -> None:
        """A body can turn out malformed while its call is being answered, or after that."""
        if self.cycle:
            self.cycle.disconnected = True
        if self.conn.our_state in (h11.IDLE, h11.SEND_RESPONSE):
            super().send_400_response(self.conn.mistake or msg)
        else:
            self.transport.close()

    def _review(self) -> None:
        theirs = self.conn.their_state
        if not self.cycle or theirs is h11.SEND_BODY or self._unparsed:
            self._enter(_Stage.RECEIVING)
        elif not self.cycle.response_complete:
            self._enter(_Stage.ANSWERING)
        elif theirs is h11.IDLE and self.conn.trailing_data[0]:
            self._enter(_Stage.RECEIVING)
        else:
            self._received = 0
            self._enter(_Stage.RESTING)
        buffered = self._received + self._unsent
        if buffered > SMALL_BUFFER and self._stage is not _Stage.CLOSED:
            self._capacity.buffers.hold(self, buffered)
        else:
            self._capacity.buffers.release(self)

    def _enter(self, stage: _Stage) -> None:
        if self._stage in (stage, _Stage.CLOSED):
            return
        self._stage = stage
        if self._deadline:
            self._deadline.cancel()
        self._capacity.idle.release(self)
        if stage is _Stage.CLOSED:
            self._capacity.release(self)
        elif stage is not _Stage.ANSWERING:
            # Uvicorn closes a resting connection first, unless its last answer is still unread.
            rest = self.timeout_keep_alive if stage is _Stage.RESTING else 0
            self._deadline = self.loop.call_later(rest + self._capacity.request_seconds, self.drop)
            self._capacity.idle.hold(self)


class _Parser(h11.Connection):
    """Refuses a body in tiny chunks, since each chunk takes as long to parse as a large one."""

    def __init__(self) -> None:
        super().__init__(h11.SERVER, SMALL_BUFFER)
        self.mistake = ""
        self._chunks_left: float = _FREE_CHUNKS

    def next_event(self) -> Any:
        in_head = self.their_state is h11.IDLE
        try:
            event = super().next_event()
        except h11.RemoteProtocolError as error:
            if in_head and error.error_status_hint == HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE:
                self.mistake = (
                    f"Send at most {SMALL_BUFFER // 1024} KiB of headers, cookies included."
                )
            raise
        if isinstance(event, h11.Request):
            self._chunks_left = _FREE_CHUNKS
        elif isinstance(event, h11.Data):
            earned = len(event.data) / _BYTES_A_CHUNK - event.chunk_end
            self._chunks_left = min(self._chunks_left + earned, _FREE_CHUNKS)
            if self._chunks_left < 0:
                self.mistake = f"Send the body in chunks of at least {_BYTES_A_CHUNK} bytes."
                raise h11.RemoteProtocolError(self.mistake)
        return event
