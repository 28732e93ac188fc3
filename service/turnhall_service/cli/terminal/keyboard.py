"""Where lines come from: a person at a terminal, or a pipe."""

import asyncio
import io
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, BinaryIO, Protocol

_LONGEST_LINE = 8192


@dataclass(frozen=True, kw_only=True)
class Prompt:
    """What is being asked, and of whom."""

    label: str
    typist: str = ""
    """Tells the people at one keyboard apart, so that none recalls another's lines."""
    moves: Sequence[str] = ()
    commands: Sequence[str] = ()
    next_words: Callable[[str], Sequence[str]] = lambda typed: ()
    """What may stand in place of the last word typed, within a form."""
    status: Callable[[], str] = str
    """Text beside the prompt that changes by itself, such as the clocks."""
    due: Callable[[str | None], bool] = lambda line: True
    """Whether a line that was written in advance, or the end (None), should be taken now."""


class Keyboard(Protocol):
    @property
    def attended(self) -> bool:
        """Whether a person types the lines, and so can be asked a question."""

    def half_typed(self, typist: str) -> str:
        """What had been typed when the match last changed, and will be there again."""

    async def read(self, prompt: Prompt, changed: asyncio.Event) -> str | None:
        """Return a line, or None if `changed` is set first. Raise `EOFError` at the end."""

    async def pause(self, message: str) -> None:
        """Wait for a person to press Enter."""

    async def secret(self, label: str) -> str:
        """Read a line that is not to be shown."""


class PipedInput:
    """Lines written in advance. Each waits for its turn, so a script plays the same every time."""

    def __init__(self, source: BinaryIO | None = None) -> None:
        # Unbuffered, because Python cannot exit while a thread holds the lock of stdin's buffer.
        stdin = sys.stdin.buffer if sys.stdin else io.BytesIO()
        self._source: BinaryIO = source or getattr(stdin, "raw", stdin)
        self._next: asyncio.Future[str | None] | None = None

    @property
    def attended(self) -> bool:
        return self._source.isatty()

    def half_typed(self, typist: str) -> str:
        return ""

    async def read(self, prompt: Prompt, changed: asyncio.Event) -> str | None:
        woken: asyncio.Future[Any] = asyncio.ensure_future(changed.wait())
        try:
            await asyncio.wait([self._peek(), woken], return_when=asyncio.FIRST_COMPLETED)
            if not changed.is_set() and prompt.due(self._peek().result()):
                return await self._take()
            await woken
            return None
        finally:
            woken.cancel()

    async def pause(self, message: str) -> None:
        if self.attended:
            print(message, end="", file=sys.stderr, flush=True)
            await self._take()

    async def secret(self, label: str) -> str:
        return await self._take()

    async def _take(self) -> str:
        line = await asyncio.shield(self._peek())
        if line is None:
            raise EOFError
        self._next = None
        return line

    def _peek(self) -> asyncio.Future[str | None]:
        if self._next is None:
            self._next = asyncio.get_running_loop().create_future()
            threading.Thread(target=self._fetch, args=[self._next], daemon=True).start()
        return self._next

    def _fetch(self, into: asyncio.Future[str | None]) -> None:
        try:
            line = self._line()
        except OSError:
            line = None
        with suppress(RuntimeError):  # The game may have ended meanwhile, and its loop with it.
            into.get_loop().call_soon_threadsafe(into.set_result, line)

    def _line(self) -> str | None:
        while raw := self._source.readline(_LONGEST_LINE):
            rest = raw
            while len(rest) == _LONGEST_LINE and not rest.endswith(b"\n"):
                rest = self._source.readline(_LONGEST_LINE)
            line = raw.decode("utf-8-sig", "replace").lstrip().rstrip("\r\n")
            if (line and not line.startswith("#")) or self.attended:
                return line
        return None
