"""Batches calls: all that arrives while one transaction waits for the disk shares the next."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


class Batcher(Generic[Item, Result]):
    """`run` deals with one batch at a time, and returns a result for each member."""

    def __init__(
        self, run: Callable[[Sequence[Item]], Awaitable[Sequence[Result]]], largest: int = 512
    ) -> None:
        self._run = run
        self._largest = largest
        self._waiting: list[tuple[Item, asyncio.Future[Result]]] = []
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
