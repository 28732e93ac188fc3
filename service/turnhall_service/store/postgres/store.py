"""Gives each kind of work a connection of its own, so that a slow listing delays no move."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from itertools import compress
from typing import Self

from turnhall_service.concurrency import Batcher
from turnhall_service.core.log import Moment
from turnhall_service.store.base import (
    CannotOpen,
    Conflict,
    Heartbeat,
    Job,
    Query,
    Row,
    StoreUnavailable,
    Write,
)
from turnhall_service.store.postgres import feed, reading, schema, writing
from turnhall_service.store.postgres.clock import Clock
from turnhall_service.store.postgres.connection import Connection
from turnhall_service.store.postgres.database import TIME_LIMIT, Database
from turnhall_service.store.postgres.notifications import Notifications

_LOGS_AT_ONCE = 64


class PostgresStore:
    shared = True

    def __init__(self, database: Database, wall: Callable[[], int] | None) -> None:
        self._writes = Connection(database, "writes")
        self._reads = Connection(database, "reads")
        self._listings = Connection(database, "listings")
        self._jobs = Connection(database, "jobs")
        self._notifications = Notifications(database)
        self._clock = Clock(self._jobs, wall, database.read_only)
        self._appends = Batcher(self._append)
        self._logs = Batcher(partial(reading.logs, self._reads), _LOGS_AT_ONCE)

    @classmethod
    async def open(
        cls,
        url: str,
        *,
        read_only: bool = False,
        wall: Callable[[], int] | None = None,
        time_limit: float = TIME_LIMIT,
    ) -> Self:
        database = Database(url, read_only=read_only, time_limit=time_limit)
        async with database.one_connection() as db:
            await schema.prepare(db, database)
        store = cls(database, wall)
        try:
            await store.beat()
            if not read_only:
                await store._notifications.start()
        except StoreUnavailable:
            await store.close()
            raise CannotOpen(f"the store {database.name} failed as it was being opened") from None
        return store

    def listen(self, on_change: Callable[[str | None], None]) -> None:
        self._notifications.on_change = on_change

    async def write(self, write: Write) -> None:
        if not await self._appends.submit((write, self._clock.last_beat)):
            await self._clock.catch_up()
            raise Conflict

    async def delete(self, match_id: str, revision: int) -> None:
        try:
            erased = await writing.delete(self._writes, match_id, revision)
        except StoreUnavailable:
            self._notifications.announce([match_id])
            raise
        if not erased:
            raise Conflict
        self._notifications.announce([match_id])

    async def read(self, match_id: str, first: int = 0) -> list[bytes] | None:
        return await self._logs.submit((match_id, first))

    async def find_request(self, key: str) -> str | None:
        return await reading.match_of_request(self._reads, key)

    async def find_pool(self, pool: str) -> str | None:
        return await reading.match_of_pool(self._reads, pool)

    async def search(self, query: Query, before: int | None, limit: int) -> list[Row]:
        return await reading.search(self._listings, query, before, limit)

    async def ids(self, before: int | None) -> list[str]:
        return await reading.ids(self._listings, before)

    async def changes(self, cursor: str, limit: int) -> tuple[list[Row], str]:
        return await feed.changes(self._listings, cursor, limit)

    async def idle(self, since: int, limit: int) -> list[Row]:
        return await reading.idle(self._listings, since, limit)

    async def claim(self, job: Job, limit: int, lease: float) -> list[str]:
        return await writing.claim(self._jobs, job, limit, lease, self._clock.fake_time())

    def now(self) -> Moment:
        return self._clock.now()

    async def beat(self) -> None:
        await self._clock.beat()

    def on_failure(self, report: Callable[[], None]) -> None:
        """One connection that fails says little of the database, so only the beat speaks for it."""

    async def close(self) -> None:
        await self._appends.drain()
        connections = self._writes, self._reads, self._listings, self._jobs, self._notifications
        await asyncio.gather(*(each.close() for each in connections))

    async def _append(self, batch: Sequence[tuple[Write, Heartbeat]]) -> list[bool]:
        # A batch whose answer is lost may have been committed, so all of it is announced.
        stored = [True] * len(batch)
        try:
            stored, now = await writing.append(self._writes, batch, self._clock.fake_time())
        finally:
            self._notifications.announce(
                each.match_id
                for write, _ in compress(batch, stored)
                for each in (write, write.sequel)
                if each
            )
        self._clock.compare(now)
        return stored
