"""A bounded pool of workers in which bots think, out of the players' way."""

import asyncio
import bisect
import math
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from turnhall_service.bots.roster import LONGEST_THOUGHT
from turnhall_service.concurrency import start_shielded
from turnhall_service.engine.protocol import BOT_WORKER, Answer, Choose, Request, RulesHost
from turnhall_service.engine.stopwatch import Stopwatch
from turnhall_service.engine.template import Template
from turnhall_service.engine.worker import Job, Worker

Thought: TypeAlias = Callable[[RulesHost], Coroutine[Any, Any, Answer]]
"""The requests that bring one worker to a position, and have its bot choose there."""

FIRST = -math.inf
"""The place of a bot's own turn, which is claimed only when it is that match's go."""
# For the replay, and for whatever a game loads when it is first used.
_GRACE = 4.0


class PoolFull(Exception):
    """Every worker is busy and the queue is full."""


class BotFailed(Exception):
    """The bot raised, chose an illegal move, hung or crashed. The text is for the log."""

    def __init__(self, cause: str, traceback: str = "") -> None:
        super().__init__(cause)
        self.traceback = traceback


class _BotWorker:
    def __init__(self, template: Template) -> None:
        self.worker = Worker(template, BOT_WORKER, self._supervise)
        self._allowed = 0.0

    async def ask(self, request: Request, subject: str) -> Answer:
        cap = request.task.seconds if isinstance(request.task, Choose) else None
        self._allowed = min(LONGEST_THOUGHT, LONGEST_THOUGHT if cap is None else cap) + _GRACE
        if not self.worker.alive or (answer := await self.worker.ask(request)) is None:
            raise BotFailed("the worker was closed")
        return answer

    def _supervise(self, worker: Worker, job: Job, stopwatch: Stopwatch) -> None:
        if stopwatch.exceeds(self._allowed):
            worker.stop("the worker hung")


@dataclass(order=True)
class _Waiting:
    place: float
    turn: asyncio.Future[bool] = field(compare=False)
    """Gives whether the thought may begin, or has been pushed out of the queue."""


class BotPool:
    """Runs up to `workers` thoughts at once, while up to `queue` more wait in order of place."""

    def __init__(self, template: Template, workers: int, queue: int) -> None:
        if workers < 1 or queue < 0:
            raise ValueError("a pool needs at least one worker, and a queue of zero or more")
        self._template = template
        self._spare_workers = workers
        self._longest_queue = queue
        self._queue: list[_Waiting] = []
        self._idle: list[_BotWorker] = []
        self._workers: set[Worker] = set()
        self._running: set[asyncio.Task[Answer]] = set()
        self._closed = False

    @property
    def free(self) -> int:
        """How many more thoughts the pool would take now, without pushing any out."""
        return 0 if self._closed else self._spare_workers + self._longest_queue - len(self._queue)

    async def think(self, thought: Thought, place: float) -> Answer:
        """Raise `PoolFull` as soon as this is the last in a queue that is too long."""
        if self._closed:
            raise PoolFull("the bots have stopped")
        if self._spare_workers:
            self._spare_workers -= 1
        elif not await self._wait(_Waiting(place, asyncio.get_running_loop().create_future())):
            raise PoolFull("every bot is busy")
        # A thought outlives a caller that gives up: to finish costs less than a new worker would.
        thinking = start_shielded(self._think(thought))
        self._running.add(thinking)
        thinking.add_done_callback(self._running.remove)
        return await asyncio.shield(thinking)

    async def close(self) -> None:
        """End every worker. Thoughts still open raise `BotFailed`."""
        self._closed = True
        for worker in self._workers:
            worker.kill()
        endings: list[Awaitable[object]] = [*self._running, *(w.gone for w in self._workers)]
        await asyncio.gather(*endings, return_exceptions=True)

    async def _wait(self, waiting: _Waiting) -> bool:
        bisect.insort(self._queue, waiting)
        if len(self._queue) > self._longest_queue and not (last := self._queue.pop()).turn.done():
            last.turn.set_result(False)
        try:
            return await waiting.turn
        except asyncio.CancelledError:
            self._queue = [other for other in self._queue if other is not waiting]
            if not waiting.turn.cancelled() and waiting.turn.result():
                self._pass_on()
            raise

    def _pass_on(self) -> None:
        while self._queue:
            if not (turn := self._queue.pop(0).turn).done():
                turn.set_result(True)
                return
        self._spare_workers += 1

    async def _think(self, thought: Thought) -> Answer:
        try:
            bot = self._bot_worker()
            try:
                return await thought(bot)
            finally:
                self._idle.append(bot)
        finally:
            self._pass_on()

    def _bot_worker(self) -> _BotWorker:
        if self._closed:
            raise BotFailed("the pool was closed")
        while self._idle:
            if (bot := self._idle.pop()).worker.alive:
                return bot
        bot = _BotWorker(self._template)
        self._workers.add(bot.worker)
        bot.worker.gone.add_done_callback(lambda _: self._workers.remove(bot.worker))
        return bot
