"""Group commit: all that arrives while one transaction waits for the disk shares the next."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_CROWD, _ENOUGH = 3, 24
_PAUSE, _MOST_PAUSES = 0.003, 6
_LOAD_WINDOW, _HIGH_LOAD = 0.2, 0.75


class _Load:
    """Whether the event loop's thread has lately had little time to spare."""

    def __init__(self) -> None:
        self._since, self._worked = time.monotonic(), time.thread_time()
        self._high = False

    def is_high(self) -> bool:
        if (elapsed := time.monotonic() - self._since) > _LOAD_WINDOW:
            worked = time.thread_time()
            self._high = worked - self._worked > _HIGH_LOAD * elapsed
            self._since, self._worked = self._since + elapsed, worked
        return self._high


class Grouper(Generic[Item, Result]):
    """`run` deals with one group at a time, and returns a result for each member."""

    def __init__(
        self, run: Callable[[Sequence[Item]], Awaitable[Sequence[Result]]], largest: int = 512
    ) -> None:
        self._run = run
        self._largest = largest
        self._waiting: list[tuple[Item, asyncio.Future[Result]]] = []
        self._load = _Load()
        self._busy = False
        self._runner: asyncio.Task[None] | None = None

    async def submit(self, item: Item) -> Result:
        done: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._waiting.append((item, done))
        if self._runner is None:
            self._runner = asyncio.create_task(self._run_all())
        return await done

    async def drain(self) -> None:
        if self._runner:
            await self._runner

    async def _run_all(self) -> None:
        while self._waiting:
            if self._busy:
                await self._gather()
            group = self._waiting[: self._largest]
            try:
                results = await self._run([item for item, _ in group])
            except Exception as failure:
                # Those who queued behind fail too, so that nobody sits out several time limits.
                for _, done in self._waiting:
                    if not done.cancelled():
                        done.set_exception(failure)
                self._waiting.clear()
            else:
                del self._waiting[: len(group)]
                for (_, done), result in zip(group, results, strict=True):
                    if not done.cancelled():
                        done.set_result(result)
            self._busy = self._load.is_high() and len(group) + len(self._waiting) >= _CROWD
        self._runner = None

    async def _gather(self) -> None:
        """Wait a little, for as long as more keep coming.

        On a quick disk, groups would otherwise stay small just when the processor is short.
        At any lighter load, waiting would only add latency.
        """
        for _ in range(_MOST_PAUSES):
            waiting = len(self._waiting)
            await asyncio.sleep(_PAUSE)
            if not waiting < len(self._waiting) < _ENOUGH:
                return
