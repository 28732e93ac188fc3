"""A bounded pool of processes in which bots think, out of the players' way."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

from turnhall_service.bots.process import WorkerProcess
from turnhall_service.bots.question import BotFailed, PoolFull, Question

__all__ = ["BotFailed", "BotPool", "PoolFull", "Question"]


class BotPool:
    """Runs up to `workers` questions at once, while up to `queue` more wait their turn."""

    def __init__(self, plugins: Sequence[Path], workers: int, queue: int) -> None:
        if workers < 1 or queue < 0:
            raise ValueError("a pool needs at least one worker, and a queue of zero or more")
        self._plugins = [path.resolve() for path in plugins]
        self._room = workers + queue
        self._turns = asyncio.Semaphore(workers)
        self._idle: list[WorkerProcess] = []
        self._running: set[asyncio.Task[str]] = set()
        self._dying: set[asyncio.Task[None]] = set()
        self._closed = False

    @property
    def free(self) -> int:
        """How many more questions the pool would take now."""
        return 0 if self._closed else self._room

    async def think(self, question: Question) -> str:
        """Return the notation of the bot's move; or raise `PoolFull` at once, or `BotFailed`."""
        if not self.free:
            raise PoolFull("the bots have stopped" if self._closed else "every bot is busy")
        self._room -= 1
        try:
            await self._turns.acquire()
        except asyncio.CancelledError:
            self._room += 1
            raise
        # A thought outlives a caller that gives up: to finish costs less than a new worker would.
        thought = asyncio.create_task(self._ask(question))
        self._running.add(thought)
        thought.add_done_callback(self._finished)
        await asyncio.wait([thought])
        if thought.cancelled():
            raise BotFailed("the pool was closed")
        return thought.result()

    async def close(self) -> None:
        """End every worker. Questions still open raise `BotFailed`."""
        self._closed = True
        while self._idle:
            self._retire(self._idle.pop())
        for thought in self._running:
            thought.cancel()
        while pending := self._running | self._dying:
            await asyncio.wait(pending)

    def _finished(self, thought: asyncio.Task[str]) -> None:
        self._running.remove(thought)
        self._room += 1
        self._turns.release()
        if not thought.cancelled():
            thought.exception()  # Or asyncio would log a failure whose caller has gone.

    async def _ask(self, question: Question) -> str:
        worker = self._worker()
        try:
            answer = await worker.ask(question)
        except BaseException:
            self._retire(worker)
            raise
        self._idle.append(worker)
        if answer.failure:
            raise BotFailed(answer.failure)
        return answer.notation

    def _worker(self) -> WorkerProcess:
        if self._closed:
            raise BotFailed("the pool was closed")
        while self._idle:
            if (worker := self._idle.pop()).alive:
                return worker
            self._retire(worker)
        try:
            return WorkerProcess(self._plugins)
        except OSError as error:
            raise BotFailed(f"no worker could be started: {error}") from error

    def _retire(self, worker: WorkerProcess) -> None:
        worker.kill()
        dying = asyncio.create_task(worker.gone())
        self._dying.add(dying)
        dying.add_done_callback(self._dying.remove)
