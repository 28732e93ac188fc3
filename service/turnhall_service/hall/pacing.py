"""Keeps a long replay from holding up every other match."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterable
from typing import TypeVar

T = TypeVar("T")

_SLICE = 0.005


async def paced(steps: Iterable[T]) -> AsyncIterator[T]:
    """Yield each step, and let the event loop run every few milliseconds."""
    until = time.monotonic() + _SLICE
    for step in steps:
        yield step
        if time.monotonic() > until:
            await asyncio.sleep(0)
            until = time.monotonic() + _SLICE
