"""The server's end of a process that runs plugins' code: its socket, its crash report, its end."""

import asyncio
import os
import signal
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

from turnhall_ruleset.hosting import printable
from turnhall_service.engine.protocol import Failed, Frames

_SECONDS_TO_DIE = 1.0


class Child(asyncio.Protocol):
    """Messages have a socket to themselves, so that nothing that a plugin prints can garble one."""

    def __init__(self, on_message: Callable[[bytearray], None]) -> None:
        self._loop = asyncio.get_running_loop()
        self._on_message = on_message
        self._frames = Frames()
        self._transport: asyncio.Transport | None = None
        self._unsent: list[bytes] = []
        self._stopped_for = ""
        self.pid = 0
        self.hung_up: asyncio.Future[None] = self._loop.create_future()
        self.exit_status: asyncio.Future[int] = self._loop.create_future()
        self.socket, theirs = socket.socketpair()
        self._report, report = os.pipe()
        os.set_blocking(self._report, False)
        self.descriptors = [theirs.detach(), report]
        """For the process: its socket, and the pipe to which it writes its stack if it fails."""

    async def connect(self, pid: int) -> None:
        """Begin, once a process has the `descriptors`."""
        self.pid = pid
        self._close_descriptors()
        await self._loop.create_unix_connection(lambda: self, sock=self.socket)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._flush()

    def data_received(self, data: bytes) -> None:
        for body in self._frames.feed(data):
            self._on_message(body)

    def connection_lost(self, error: Exception | None) -> None:
        self.hung_up.set_result(None)

    def send(self, frame: bytes) -> None:
        """Frames that are sent in one turn of the event loop leave in one write."""
        if not self._unsent:
            self._loop.call_soon(self._flush)
        self._unsent.append(frame)

    def _flush(self) -> None:
        if self._transport and self._unsent:
            if not self._transport.is_closing():
                self._transport.write(b"".join(self._unsent))
            self._unsent.clear()

    def stop(self, cause: str) -> None:
        """Have the process write its stack and end. If it will not, kill it."""
        self._stopped_for = cause
        self._signal(signal.SIGUSR1)
        self._loop.call_later(_SECONDS_TO_DIE, self.kill)

    def kill(self) -> None:
        self._signal(signal.SIGKILL)

    def _signal(self, number: int) -> None:
        if self.pid and not self.exit_status.done():
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    async def ended(self) -> Failed:
        """Wait until the process has gone and all that it sent has come, and say why it went."""
        either: list[asyncio.Future[Any]] = [self.hung_up, self.exit_status]
        await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        await asyncio.wait(either, timeout=_SECONDS_TO_DIE)
        self.kill()
        status = await asyncio.shield(self.exit_status)
        report = ""
        with suppress(BlockingIOError):
            report = printable(os.read(self._report, 65536).decode(errors="replace"), keep="\n")
        if "\nMemoryError" in report:
            cause = "the rules passed their limit on memory"
        elif status < 0:
            cause = f"the process crashed with signal {-status} ({signal.strsignal(-status)})"
        else:
            cause = f"the process crashed with exit status {status}"
        killed = status == -signal.SIGKILL and not self._stopped_for
        return Failed(self._stopped_for or cause, report, fatal=True, killed=killed)

    def close(self) -> None:
        self._close_descriptors()
        os.close(self._report)
        if self._transport:
            self._transport.abort()
        else:
            self.socket.close()

    def _close_descriptors(self) -> None:
        while self.descriptors:
            os.close(self.descriptors.pop())
