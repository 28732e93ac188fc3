"""One connection, which carries one statement at a time and is opened again after any failure."""

import asyncio
from typing import Any

import asyncpg
import structlog

from turnhall_service.store.base import StoreDamaged, StoreUnavailable
from turnhall_service.store.postgres import schema
from turnhall_service.store.postgres.database import Database

logger = structlog.get_logger()


class Connection:
    """Never asks the database to cancel. A commit that is cancelled while it waits for a standby
    becomes visible all the same, and a failover would then lose what had been shown."""

    def __init__(self, database: Database, purpose: str) -> None:
        self._database = database
        self._purpose = purpose
        self._connection: asyncpg.Connection | None = None
        self._lock = asyncio.Lock()
        self._last_error = ""
        self._closed = False

    async def fetch(self, statement: str, *values: object) -> list[Any]:
        """Return a statement's rows once it has committed; or raise `StoreUnavailable`."""
        running = asyncio.create_task(self._fetch(statement, values))
        if isinstance(result := await asyncio.shield(running), StoreUnavailable):
            raise result
        return result

    async def close(self) -> None:
        async with self._lock:
            self._closed = True
            self._disconnect()

    async def _fetch(
        self, statement: str, values: tuple[object, ...]
    ) -> list[Any] | StoreUnavailable:
        loop = asyncio.get_running_loop()
        deadline = loop.time() + self._database.time_limit
        # Whoever is ahead has an earlier deadline, so this wait is within the limit too.
        async with self._lock:
            if self._closed or loop.time() >= deadline:
                return StoreUnavailable()
            alarm = loop.call_at(deadline, self._disconnect)
            try:
                if self._connection is None or self._connection.is_closed():
                    async with asyncio.timeout_at(deadline):
                        self._connection = await self._database.connect()
                    await self._prepare(self._connection)
                rows = await self._connection.fetch(statement, *values)
            except Exception as error:
                self._disconnect()
                self._report(TimeoutError() if loop.time() >= deadline else error)
                damaged = isinstance(
                    error, asyncpg.DataCorruptedError | asyncpg.IndexCorruptedError
                )
                return StoreDamaged() if damaged else StoreUnavailable()
            finally:
                alarm.cancel()
            if self._last_error:
                self._last_error = ""
                logger.info("store recovered", connection=self._purpose)
            return rows

    async def _prepare(self, connection: asyncpg.Connection) -> None:
        if not self._database.read_only:
            await schema.mend_after_move(connection)

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.terminate()
            self._connection = None

    def _report(self, error: Exception) -> None:
        if (explained := self._database.explain(error)) != self._last_error:
            self._last_error = explained
            logger.error("store failed", connection=self._purpose, error=explained)
