"""Group commit: all that arrives while one transaction waits for the disk shares the next."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

from turnhall_service.store.base import Conflict

T = TypeVar("T")

LARGEST_GROUP = 512


class Grouper(Generic[T]):
    """`commit` stores a group, and says of each member whether it went in or conflicted."""

    def __init__(self, commit: Callable[[Sequence[T]], Awaitable[Sequence[bool]]]) -> None:
        self._commit = commit
        self._waiting: list[tuple[T, asyncio.Future[None]]] = []
        self._committer: asyncio.Task[None] | None = None

    async def submit(self, item: T) -> None:
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((item, done))
        if self._committer is None:
            self._committer = asyncio.create_task(self._commit_all())
        await done

    async def drain(self) -> None:
        if self._committer:
            await self._committer

    async def _commit_all(self) -> None:
        while group := self._waiting[:LARGEST_GROUP]:
            del self._waiting[:LARGEST_GROUP]
            errors: list[Exception | None]
            try:
                stored = await self._commit([item for item, _ in group])
                errors = [None if went_in else Conflict() for went_in in stored]
            except Exception as failure:
                errors = [failure] * len(group)
            for (_, done), error in zip(group, errors, strict=True):
                if done.cancelled():
                    continue
                if error:
                    done.set_exception(error)
                else:
                    done.set_result(None)
        self._committer = None
