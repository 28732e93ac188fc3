"""One worker, as the pool sees it."""

import asyncio
import os
import socket
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import msgspec

from turnhall_service.bots.patience import Patience, activity_of
from turnhall_service.bots.question import Answer, BotFailed, Question
from turnhall_service.bots.roster import LONGEST_THOUGHT

_TICK = 0.25
_SECONDS_TO_START = 30.0
# For the replay, and for whatever a game loads when it is first used.
_GRACE = 4.0


class WorkerProcess:
    """A process that answers one question at a time. After `BotFailed`, it must be stopped."""

    def __init__(self, plugins: Sequence[Path]) -> None:
        self._line, theirs = socket.socketpair()
        self._line.setblocking(False)
        self._ready = False
        # A socket of its own, so that nothing a plugin prints can garble or block an answer.
        with theirs:
            program = [sys.executable, "-P", "-m", "turnhall_service.bots.worker"]
            try:
                self._process = subprocess.Popen(
                    [*program, str(theirs.fileno()), *plugins],
                    pass_fds=[theirs.fileno()],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                    env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
                    process_group=0,  # Ctrl-C is for the server, which ends its workers itself.
                )
            except OSError:
                self._line.close()
                raise

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    async def ask(self, question: Question) -> Answer:
        if not self._ready:
            await self._patiently(b"", _SECONDS_TO_START)
            self._ready = True
        request = msgspec.json.encode(question, enc_hook=dict) + b"\n"
        seconds = LONGEST_THOUGHT if question.seconds is None else question.seconds
        return await self._patiently(request, min(seconds, LONGEST_THOUGHT) + _GRACE)

    async def _patiently(self, request: bytes, seconds: float) -> Answer:
        patience = Patience(seconds)
        exchange = asyncio.create_task(self._exchange(request))
        try:
            while not patience.exhausted:
                await asyncio.wait([exchange], timeout=_TICK)
                if exchange.done():
                    return exchange.result()
                # A tick, and not the time that passed: the server's own stalls are not the bot's.
                patience.spend(_TICK, activity_of(self._process.pid))
            raise BotFailed("the worker hung")
        finally:
            if exchange.cancel():
                await asyncio.wait([exchange])
            if not exchange.cancelled():
                exchange.exception()  # Or asyncio would log a crash that met a cancellation.

    async def _exchange(self, request: bytes) -> Answer:
        loop = asyncio.get_running_loop()
        reply = b""
        try:
            await loop.sock_sendall(self._line, request)
            while not reply.endswith(b"\n") and (more := await loop.sock_recv(self._line, 65536)):
                reply += more
            return msgspec.json.decode(reply, type=Answer)
        except (OSError, msgspec.DecodeError):
            await self.gone()
            status = self._process.returncode
            how = f"signal {-status}" if status < 0 else f"exit status {status}"
            raise BotFailed(f"the worker crashed with {how}") from None

    def kill(self) -> None:
        self._process.kill()
        self._line.close()
        if self._process.stdin:
            self._process.stdin.close()

    async def gone(self) -> None:
        """Wait for the end of a worker, which needs a processor even to die."""
        while self.alive:  # noqa: ASYNC110 (a blocking wait would hold a thread)
            await asyncio.sleep(_TICK / 10)
