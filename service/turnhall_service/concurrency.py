"""What the service needs of asyncio beyond its own locks and tasks."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine, Hashable, Sequence
from typing import Any, Generic, TypeVar

T = TypeVar("T")
Item = TypeVar("Item")

_SLICE, _REST = 0.004, 0.001


class Notifier:
    """Wakes all who wait for a change, in the order in which they came.

    To miss no change, note `count` before you look, and `wait` only if it is still the same.
    """

    __slots__ = ("_waiting", "count")

    def __init__(self) -> None:
        self.count = 0
        self._waiting: dict[asyncio.Future[bool], None] = {}

    def notify(self) -> None:
        self.count += 1
        for waiter in self._waiting:
            _wake(waiter, True)

    async def wait(self, seconds: float) -> bool:
        """Return whether a notice came within this time."""
        loop = asyncio.get_running_loop()
        waiter = loop.create_future()
        timer = loop.call_later(seconds, _wake, waiter, False)
        self._waiting[waiter] = None
        try:
            return bool(await waiter)
        finally:
            timer.cancel()
            del self._waiting[waiter]


def _wake(waiter: asyncio.Future[bool], notified: bool) -> None:
    if not waiter.done():
        waiter.set_result(notified)


def start_shielded(work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
    """Start a task for `asyncio.shield`, whose error is not logged if its caller has gone."""
    task = asyncio.create_task(work)
    task.add_done_callback(_mark_heard)
    return task


def _mark_heard(task: asyncio.Task[T]) -> None:
    if not task.cancelled():
        task.exception()


class SingleFlight(Generic[T]):
    """Does work once for all who ask together, and to its end even if they all give up."""

    __slots__ = ("_running",)

    def __init__(self) -> None:
        self._running: dict[Hashable, asyncio.Task[T]] = {}

    @property
    def busy(self) -> bool:
        return bool(self._running)

    async def run(self, work: Callable[[], Coroutine[Any, Any, T]], key: Hashable = None) -> T:
        if key not in self._running:
            self._running[key] = start_shielded(self._run(work, key))
        return await asyncio.shield(self._running[key])

    async def _run(self, work: Callable[[], Coroutine[Any, Any, T]], key: Hashable) -> T:
        try:
            return await work()
        finally:
            del self._running[key]


class TimeSlicer:
    """Lets long work have the event loop for a few milliseconds at a time, with a rest after each.

    The slices go to each owner in turn, however many tasks that owner has waiting.
    """

    def __init__(self) -> None:
        self._queues: dict[str, deque[asyncio.Future[bool]]] = {}
        self._in_use = False
        self._until = 0.0

    async def pause(self, owner: str) -> None:
        if time.monotonic() < self._until:
            return
        loop = asyncio.get_running_loop()
        if self._in_use:
            turn: asyncio.Future[bool] = loop.create_future()
            self._queues.setdefault(owner, deque()).append(turn)
            begins_slice = await turn
            loop.call_soon(self._share_what_is_left)
            if not begins_slice:
                return
        else:
            self._begin_slice(loop)
        self._until = time.monotonic() + _SLICE

    def _begin_slice(self, loop: asyncio.AbstractEventLoop) -> None:
        self._in_use = True
        # In two steps, so that the rest is whole even after a slice that has overrun.
        loop.call_later(_SLICE, loop.call_later, _REST, self._end_rest, loop)

    def _end_rest(self, loop: asyncio.AbstractEventLoop) -> None:
        self._in_use = False
        if self._wake_next(begins_slice=True):
            self._begin_slice(loop)

    def _share_what_is_left(self) -> None:
        if time.monotonic() < self._until:
            self._wake_next(begins_slice=False)

    def _wake_next(self, begins_slice: bool) -> bool:
        while self._queues:
            owner = next(iter(self._queues))
            queue = self._queues.pop(owner)
            turn = queue.popleft()
            if queue:
                self._queues[owner] = queue
            if not turn.cancelled():
                turn.set_result(begins_slice)
                return True
        return False


class Batcher(Generic[Item, T]):
    """Batches calls: all that arrive while one batch runs, or waits for the disk, share the next.

    `run` deals with one batch at a time, and returns a result for each member.
    """

    def __init__(
        self, run: Callable[[Sequence[Item]], Awaitable[Sequence[T]]], largest: int = 512
    ) -> None:
        self._run = run
        self._largest = largest
        self._waiting: list[tuple[Item, asyncio.Future[T]]] = []
        self._runner: asyncio.Task[None] | None = None

    async def submit(self, item: Item) -> T:
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((item, done))
        if self._runner is None:
            self._runner = asyncio.create_task(self._run_all())
        return await done

    async def drain(self) -> None:
        if self._runner:
            await self._runner

    async def _run_all(self) -> None:
        while self._waiting:
            batch = self._waiting[: self._largest]
            try:
                results = await self._run([item for item, _ in batch])
            except Exception as failure:
                # Those who queued behind fail too, so that nobody sits out several time limits.
                for _, done in self._waiting:
                    if not done.cancelled():
                        done.set_exception(failure)
                self._waiting.clear()
            else:
                del self._waiting[: len(batch)]
                for (_, done), result in zip(batch, results, strict=True):
                    if not done.cancelled():
                        done.set_result(result)
        self._runner = None
