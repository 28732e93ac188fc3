"""What the service needs of asyncio beyond its own locks and tasks."""

import asyncio
import math
import time
from collections import deque
from collections.abc import AsyncGenerator, Awaitable, Callable, Coroutine, Hashable, Sequence
from contextvars import Context
from typing import Any, Generic, TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")
Item = TypeVar("Item")

_SLICE, _REST = 0.004, 0.001
_LONG_WAIT, _LONG_WAITS_APART, _SHORT_WAITS_APART = 5.0, 0.1, 0.001


class Notifier:
    """Wakes all who wait for a change, in the order in which they came.

    To miss no change, note `count` before you look, and `wait` only if it is still the same.
    """

    __slots__ = ("__weakref__", "_waiting", "count")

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
        waiter, alarm = loop.create_future(), _alarm_in(loop, seconds)
        self._waiting[waiter] = alarm[waiter] = None
        try:
            return bool(await waiter)
        finally:
            del self._waiting[waiter], alarm[waiter]


_alarms: dict[tuple[asyncio.AbstractEventLoop, float], dict[asyncio.Future[bool], None]] = {}


def _alarm_in(loop: asyncio.AbstractEventLoop, seconds: float) -> dict[asyncio.Future[bool], None]:
    """Return the waiters of one timer. To set and cancel one for each took 3% of a move's time."""
    step = _LONG_WAITS_APART if seconds >= _LONG_WAIT else _SHORT_WAITS_APART
    key = loop, math.ceil((loop.time() + seconds) / step) * step
    if (waiters := _alarms.get(key)) is None:
        waiters = _alarms[key] = {}
        loop.call_at(key[1], _ring, key, context=Context())
    return waiters


def _ring(key: tuple[asyncio.AbstractEventLoop, float]) -> None:
    for waiter in _alarms.pop(key):
        _wake(waiter, False)


def _wake(waiter: asyncio.Future[bool], notified: bool) -> None:
    if not waiter.done():
        waiter.set_result(notified)


class Topics:
    """A notifier for each name, which lasts for as long as somebody holds it."""

    def __init__(self) -> None:
        self._held: WeakValueDictionary[str, Notifier] = WeakValueDictionary()

    def __getitem__(self, name: str) -> Notifier:
        return self._held.setdefault(name, Notifier())

    def notify(self, name: str) -> None:
        if notifier := self._held.get(name):
            notifier.notify()

    def notify_all(self, apart: float = 0) -> None:
        """`apart` puts this many seconds between them, if each will then ask the store."""
        loop = asyncio.get_running_loop()
        for place, notifier in enumerate(list(self._held.values())):
            loop.call_later(place * apart, notifier.notify)


class Interruptible:
    """A `with` block that can be cut short from outside, and may be entered again and again."""

    def __init__(self) -> None:
        self._error: Exception | None = None
        self._task: asyncio.Task[Any] | None = None

    def end(self, error: Exception) -> None:
        """Have the block raise this: now if it is running, and otherwise when it is entered."""
        if not self._error:
            self._error = error
            if self._task:
                self._task.cancel()

    def __enter__(self) -> None:
        if self._error:
            raise self._error
        self._task = asyncio.current_task()

    def __exit__(self, *_: object) -> None:
        task, self._task = self._task, None
        # If the task was also cancelled for another reason, that goes on.
        if self._error and task and not task.uncancel():
            raise self._error from None


async def merged(
    main: AsyncGenerator[T, None], *others: AsyncGenerator[T, None]
) -> AsyncGenerator[T, None]:
    """Yield the first item of `main`, and then those of all as they come, until any one ends."""
    streams: dict[asyncio.Task[T], AsyncGenerator[T, None]] = {}

    def ask(stream: AsyncGenerator[T, None]) -> None:
        streams[start_shielded(stream.__anext__())] = stream

    try:
        yield await anext(main)
        for stream in (*others, main):
            ask(stream)
        while True:
            await asyncio.wait(streams, return_when=asyncio.FIRST_COMPLETED)
            for task in [task for task in streams if task.done()]:
                yield task.result()
                ask(streams.pop(task))
    except StopAsyncIteration:
        return
    finally:
        for task in streams:
            task.cancel()
        if streams:
            await asyncio.wait(streams)
        for stream in (main, *others):
            await stream.aclose()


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
