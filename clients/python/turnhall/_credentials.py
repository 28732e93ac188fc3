"""A user's credential, and its renewal."""

import asyncio
import inspect
import threading
from collections.abc import Awaitable, Callable
from typing import TypeAlias

Credential: TypeAlias = str | Callable[[], str | Awaitable[str]]


class Credentials:
    """Keeps what the function last gave, so that calls which need a fresh one share one request."""

    def __init__(self, source: Credential) -> None:
        if not (isinstance(source, str) or callable(source)):
            kind = type(source).__name__
            raise TypeError(f"user_credential is text or a function that returns it, not {kind}")
        self._source = source
        self._last = ""
        self._asking = threading.RLock()
        self._asking_async = asyncio.Lock()

    def current(self) -> str:
        if isinstance(self._source, str):
            return self._source
        with self._asking:
            given = self._last or self._source()
            if inspect.iscoroutine(given):
                given.close()
                raise TypeError("a Client's credential function cannot be async: use AsyncClient")
            return self._keep(given)

    async def current_async(self) -> str:
        if isinstance(self._source, str):
            return self._source
        async with self._asking_async:
            given = self._last or self._source()
            return self._keep(await given if inspect.isawaitable(given) else given)

    def discard(self, refused: str) -> bool:
        """Drop a credential that has been refused, and return whether another can be had."""
        with self._asking:
            if refused == self._last:
                self._last = ""
        return bool(refused) and callable(self._source)

    def _keep(self, given: object) -> str:
        if not isinstance(given, str):
            raise TypeError(f"the credential function must return text, not {type(given).__name__}")
        self._last = given
        return given
