"""A bounded pool of workers in which bots think, out of the players' way."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, TypeAlias

from turnhall_service.bots.roster import LONGEST_THOUGHT
from turnhall_service.concurrency import start_shielded
from turnhall_service.engine.protocol import BOT_WORKER, Answer, Choose, Request, RulesHost
from turnhall_service.engine.stopwatch import Stopwatch
from turnhall_service.engine.template import Template
from turnhall_service.engine.worker import Job, Worker

Thought: TypeAlias = Callable[[RulesHost], Coroutine[Any, Any, Answer]]
"""The requests that bring one worker to a position, and have its bot choose there."""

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


class BotPool:
    """Runs up to `workers` thoughts at once, while up to `queue` more wait their turn."""

    def __init__(self, template: Template, workers: int, queue: int) -> None:
        if workers < 1 or queue < 0:
            raise ValueError("a pool needs at least one worker, and a queue of zero or more")
        self._template = template
        self._room = workers + queue
        self._turns = asyncio.Semaphore(workers)
        self._idle: list[_BotWorker] = []
        self._workers: set[Worker] = set()
        self._running: set[asyncio.Task[Answer]] = set()
        self._closed = False

    @property
    def free(self) -> int:
        """How many more thoughts the pool would take now."""
        return 0 if self._closed else self._room

    async def think(self, thought: Thought) -> Answer:
        """Raise `PoolFull` at once if there is no room."""
        if not self.free:
            raise PoolFull("the bots have stopped" if self._closed else "every bot is busy")
        self._room -= 1
        try:
            await self._turns.acquire()
        except asyncio.CancelledError:
            self._room += 1
            raise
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

    async def _think(self, thought: Thought) -> Answer:
        try:
            bot = self._bot_worker()
            try:
                return await thought(bot)
            finally:
                self._idle.append(bot)
        finally:
            self._room += 1
            self._turns.release()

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
