"""Lets a match's callers through one at a time."""

import asyncio

from turnhall_service.store.base import StoreUnavailable


class Turnstile:
    """A lock whose whole queue fails when the store fails its holder.

    Otherwise, while the store is silent, each caller would sit out a time limit in turn.
    """

    __slots__ = ("_failures", "_lock")

    def __init__(self) -> None:
        self._lock = asyncio.Lock()
        self._failures = 0

    @property
    def taken(self) -> bool:
        return self._lock.locked()

    async def __aenter__(self) -> None:
        failures = self._failures
        await self._lock.acquire()
        if self._failures != failures:
            self._lock.release()
            raise StoreUnavailable

    async def __aexit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        self._failures += isinstance(error, StoreUnavailable)
        self._lock.release()
