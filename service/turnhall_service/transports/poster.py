"""Posts to one URL over HTTP/1.1 connections that it keeps, and reads only each answer's status.

With an HTTP library in its place, ratings and webhooks cost a move a third more.
"""

import asyncio
import re
import ssl
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import cast
from urllib.parse import quote, urlsplit

_LONGEST_IDLE = 60
"""Seconds after which a router on the way may have forgotten a connection."""
_LONGEST_ANSWER = 2**16
_STATUS = re.compile(rb"http/1\.[01] (\d{3})\b")
_SHORT_BODY = re.compile(rb"\r\ncontent-length: *(\d{1,4}) *(?:\r\n|$)")
_NOT_REUSABLE = re.compile(rb"\r\n(?:connection:[^\r]*close|transfer-encoding:)")


class Poster:
    def __init__(self, url: str) -> None:
        parts = urlsplit(url)
        self._tls = ssl.create_default_context() if parts.scheme == "https" else None
        self._address = parts.hostname or "", parts.port or (443 if self._tls else 80)
        host = parts.netloc.encode("idna").decode()
        target = (parts.path or "/") + (parts.query and f"?{parts.query}")
        self._head = f"POST {quote(target, '!$%&()*+,/:;=?@[]')} HTTP/1.1\r\nhost: {host}\r\n"
        self._head += "user-agent: turnhall\r\n"
        self._idle: list[tuple[float, _Connection]] = []

    def request(self, headers: Mapping[str, str], body: bytes) -> bytes:
        lines = "".join([f"{name}: {value}\r\n" for name, value in headers.items()])
        return f"{self._head}{lines}content-length: {len(body)}\r\n\r\n".encode() + body

    async def post(self, request: bytes) -> int:
        """Return the answer's status. The receiver may get the request twice."""
        if self._idle and time.monotonic() - self._idle[-1][0] > _LONGEST_IDLE:
            self.close()
        if self._idle:
            # The receiver may have closed it meanwhile, which is no failure.
            with suppress(OSError):
                return await self._exchange(self._idle.pop()[1], request)
        loop = asyncio.get_running_loop()
        _, connection = await loop.create_connection(_Connection, *self._address, ssl=self._tls)
        return await self._exchange(connection, request)

    def close(self) -> None:
        while self._idle:
            self._idle.pop()[1].transport.abort()

    async def _exchange(self, connection: "_Connection", request: bytes) -> int:
        reusable = False
        try:
            status, reusable = await connection.send(request)
            return status
        finally:
            if reusable:
                self._idle.append((time.monotonic(), connection))
            else:
                connection.transport.abort()


class _Connection(asyncio.Protocol):
    transport: asyncio.Transport
    _answer: asyncio.Future[tuple[int, bool]] | None = None
    _received = b""

    def send(self, request: bytes) -> asyncio.Future[tuple[int, bool]]:
        """Give the answer's status, and whether another request may follow."""
        if self.transport.is_closing():
            raise ConnectionResetError
        self._received, self._answer = b"", asyncio.get_running_loop().create_future()
        self.transport.write(request)
        return self._answer

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast("asyncio.Transport", transport)

    def data_received(self, data: bytes) -> None:
        if self._answer is None or self._answer.done():
            # Nothing asked for this, and it must not pass for the next answer.
            self.transport.abort()
            return
        self._received += data
        try:
            if answer := _read_answer(self._received):
                self._answer.set_result(answer)
        except ValueError as error:
            self._answer.set_exception(error)

    def connection_lost(self, exc: Exception | None) -> None:
        if self._answer and not self._answer.done():
            self._answer.set_exception(exc or ConnectionResetError())


def _read_answer(received: bytes) -> tuple[int, bool] | None:
    """Return the status and whether the answer's end is sure, or `None` if more must come."""
    status, rest = 0, received.lower()
    while status < 200:
        head, whole, rest = rest.partition(b"\r\n\r\n")
        if not whole and len(received) <= _LONGEST_ANSWER:
            return None
        if not whole or (found := _STATUS.match(head)) is None:
            raise ValueError("the answer is not HTTP")
        status = int(found[1])
    # Any other body is left unread, with its connection, so that its length costs nothing.
    length = b"0" if status == 204 else (short := _SHORT_BODY.search(head)) and short[1]
    if not length or head.startswith(b"http/1.0") or _NOT_REUSABLE.search(head):
        return status, False
    return None if len(rest) < int(length) else (status, len(rest) == int(length))
