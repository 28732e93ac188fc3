"""Wakes all who wait for something to change."""

import asyncio


class Bell:
    """To miss no ring, note `rings` before you look, and `wait` only if it is still the same."""

    __slots__ = ("_waiting", "rings")

    def __init__(self) -> None:
        self.rings = 0
        self._waiting: set[asyncio.Future[bool]] = set()

    def ring(self) -> None:
        self.rings += 1
        for waiter in self._waiting:
            _wake(waiter, True)

    async def wait(self, seconds: float) -> bool:
        """Return whether the bell rang within this time."""
        loop = asyncio.get_running_loop()
        waiter = loop.create_future()
        timer = loop.call_later(seconds, _wake, waiter, False)
        self._waiting.add(waiter)
        try:
            return bool(await waiter)
        finally:
            timer.cancel()
            self._waiting.remove(waiter)


def _wake(waiter: asyncio.Future[bool], rang: bool) -> None:
    if not waiter.done():
        waiter.set_result(rang)
