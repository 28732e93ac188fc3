"""Posts to one URL over HTTP/1.1 connections that it keeps, and reads only each answer's status.

With an HTTP library in its place, ratings and webhooks cost a move a third more, and not a sixth.
"""

import asyncio
import re
import ssl
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import TypeAlias
from urllib.parse import quote, urlsplit

_LONGEST_IDLE = 60
"""Seconds after which a router on the way may have forgotten a connection."""
_STATUS = re.compile(rb"http/1\.[01] (\d{3})\b")
_SHORT_BODY = re.compile(rb"\r\ncontent-length: *(\d{1,4}) *\r\n")
_NOT_REUSABLE = re.compile(rb"^http/1\.0|\r\n(connection:[^\r]*close|transfer-encoding:)")

_Connection: TypeAlias = tuple[asyncio.StreamReader, asyncio.StreamWriter]


class Poster:
    def __init__(self, url: str) -> None:
        parts = urlsplit(url)
        self._tls = ssl.create_default_context() if parts.scheme == "https" else None
        self._address = parts.hostname, parts.port or (443 if self._tls else 80)
        host = parts.netloc.encode("idna").decode()
        target = (parts.path or "/") + (parts.query and f"?{parts.query}")
        self._head = f"POST {quote(target, '!$%&()*+,/:;=?@[]')} HTTP/1.1\r\nhost: {host}\r\n"
        self._head += "user-agent: turnhall\r\n"
        self._idle: list[tuple[float, _Connection]] = []

    async def post(self, headers: Mapping[str, str], body: bytes) -> int:
        """Return the answer's status. The receiver may get the request twice."""
        lines = "".join([f"{name}: {value}\r\n" for name, value in headers.items()])
        request = f"{self._head}{lines}content-length: {len(body)}\r\n\r\n".encode() + body
        if self._idle and time.monotonic() - self._idle[-1][0] > _LONGEST_IDLE:
            self.close()
        if self._idle:
            # The receiver may have closed it meanwhile, which is no failure.
            with suppress(OSError, EOFError):
                return await self._exchange(self._idle.pop()[1], request)
        connection = await asyncio.open_connection(*self._address, ssl=self._tls)
        return await self._exchange(connection, request)

    def close(self) -> None:
        while self._idle:
            _, (_, writer) = self._idle.pop()
            writer.transport.abort()

    async def _exchange(self, connection: _Connection, request: bytes) -> int:
        (reader, writer), kept, status = connection, False, 0
        try:
            if writer.is_closing() or reader.at_eof():
                raise EOFError
            writer.write(request)
            while status < 200:
                head = (await reader.readuntil(b"\r\n\r\n")).lower()
                if (found := _STATUS.match(head)) is None:
                    raise ValueError("the answer is not HTTP")
                status = int(found[1])
            # Any other body is left unread, with its connection, so that its length costs nothing.
            length = b"0" if status == 204 else (short := _SHORT_BODY.search(head)) and short[1]
            if length and not _NOT_REUSABLE.search(head):
                await reader.readexactly(int(length))
                self._idle.append((time.monotonic(), connection))
                kept = True
            return status
        finally:
            if not kept:
                writer.transport.abort()
