"""Gives each kind of work a connection of its own, so that a slow listing delays no move."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from itertools import compress
from typing import Self, TypeVar

from turnhall_service.concurrency import Batcher, Topics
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
from turnhall_service.store.people import MessageWrite, Sighting, UserWrite
from turnhall_service.store.postgres import feed, people, reading, results, schema, writing
from turnhall_service.store.postgres.clock import Clock
from turnhall_service.store.postgres.connection import Connection
from turnhall_service.store.postgres.database import TIME_LIMIT, Database
from turnhall_service.store.postgres.notifications import ANYTHING, Notifications
from turnhall_service.store.results import Posting, Queue, Standing
from turnhall_service.store.topics import (
    chat_topic,
    feed_topic,
    outbox_topic,
    presence_topic,
    results_topic,
    user_topic,
)

T = TypeVar("T")

_LOGS_AT_ONCE = 64
_SECONDS_BETWEEN_WAKINGS = 0.001
"""Keeps thousands of waiting readers from all asking at once."""


class PostgresStore:
    shared = True

    def __init__(self, database: Database, wall: Callable[[], int] | None) -> None:
        self._writes = Connection(database, "writes")
        self._reads = Connection(database, "reads")
        self._listings = Connection(database, "listings")
        self._jobs = Connection(database, "jobs")
        self._notifications = Notifications(database, self._hear)
        self._on_change: Callable[[str | None], None] = lambda match_id: None
        self.topics = Topics()
        self._clock = Clock(self._jobs, wall, database.read_only)
        self._appends = Batcher(self._append)
        self._logs = Batcher(partial(reading.logs, self._reads), _LOGS_AT_ONCE)
        self._users = Batcher(partial(people.users_by_key, self._reads))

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
        self._on_change = on_change

    async def write(self, write: Write) -> None:
        if not await self._appends.submit((write, self._clock.last_beat)):
            await self._clock.catch_up()
            raise Conflict

    async def delete(self, match_id: str, revision: int) -> None:
        try:
            readers = await writing.delete(self._writes, match_id, revision)
        except StoreUnavailable:
            self._notifications.announce([match_id])
            raise
        if readers is None:
            raise Conflict
        self._notifications.announce([match_id])
        self._publish(chat_topic(match_id), *map(feed_topic, readers))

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

    async def changes(self, cursor: str, limit: int, reader: str = "") -> tuple[list[Row], str]:
        return await feed.changes(self._listings, cursor, limit, reader)

    async def end_of_changes(self) -> str:
        return await feed.end(self._listings)

    async def secret(self) -> bytes:
        return await people.secret(self._reads)

    async def find_user(self, key: str) -> bytes | None:
        return await self._users.submit(key)

    async def find_users(self, prefix: str, limit: int) -> list[bytes]:
        return await people.users_by_prefix(self._listings, prefix, limit)

    async def save_user(self, write: UserWrite) -> None:
        if not await self._then_publish(
            people.save_user(self._writes, write), user_topic(write.id)
        ):
            raise Conflict

    async def matches_of(self, reader: str, after: str, limit: int) -> list[str]:
        return await people.matches_of(self._listings, reader, after, limit)

    async def erase_messages(self, author: str) -> list[str]:
        return await people.erase_messages(self._listings, author)

    async def erase_traces(self, person: str, user_key: str) -> None:
        await people.erase_traces(self._listings, person, user_key)

    async def add_message(self, write: MessageWrite) -> tuple[int, bytes] | None:
        adding = people.add_message(self._writes, write)
        return await self._then_publish(adding, chat_topic(write.match_id))

    async def messages(self, match_id: str, after: int, limit: int) -> list[tuple[int, bytes]]:
        return await people.messages(self._listings, match_id, after, limit)

    async def take(self, queue: Queue, limit: int, lease: int) -> list[Posting]:
        return await results.take(self._listings, queue, self.now().on_clocks, limit, lease)

    async def settle(self, removed: Sequence[Posting], retried: Sequence[Posting]) -> None:
        await results.settle(self._listings, removed, retried)

    async def trim(self, queue: Queue, most: int) -> tuple[int, int]:
        return await results.trim(self._listings, queue, most)

    async def postings_with(self, text: bytes) -> list[Posting]:
        return await results.postings_with(self._listings, text)

    async def rewrite(self, changes: Sequence[tuple[Posting, bytes]]) -> None:
        await results.rewrite(self._listings, changes)

    async def count(self, postings: Sequence[Posting], standings: Sequence[Standing]) -> None:
        topics = [results_topic(each.match_id) for each in postings]
        if not await self._then_publish(
            results.count(self._listings, postings, standings), *topics
        ):
            raise Conflict

    async def standings(self, wanted: Sequence[tuple[str, str]]) -> list[Standing]:
        return await results.standings(self._listings, wanted)

    async def leaders(
        self, board: str, after: tuple[float, str] | None, limit: int
    ) -> list[tuple[Standing, bytes]]:
        return await results.leaders(self._listings, board, after, limit)

    async def ahead_of(self, board: str, score: float) -> int:
        return await results.ahead_of(self._listings, board, score)

    async def past_standings(
        self, board: str, user_key: str, before: int, limit: int
    ) -> list[Standing]:
        return await results.past_standings(self._listings, board, user_key, before, limit)

    async def standings_after(self, match_id: str) -> list[Standing]:
        return await results.standings_after(self._listings, match_id)

    async def report(self, sightings: Sequence[Sighting]) -> bool:
        replica, now = self._notifications.sender, self.now().on_clocks
        known, lost = await people.report(self._jobs, replica, now, sightings)
        if sightings:
            self._notifications.announce({presence_topic(each.match_id) for each in sightings})
        if lost:
            # It may have died between a commit and its notification.
            self._notifications.announce([ANYTHING])
            self._hear(ANYTHING)
        return known

    async def sightings_elsewhere(self, match_ids: Sequence[str]) -> list[Sighting]:
        return await people.sightings(self._listings, self._notifications.sender, match_ids)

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
            self._publish(*(t for write, _ in compress(batch, stored) for t in write.feed_topics))
        for queue in {posting.queue for write, _ in batch for posting in write.outbox}:
            self.topics.notify(outbox_topic(queue))
        self._clock.compare(now)
        return stored

    async def _then_publish(self, change: Awaitable[T], *topics: str) -> T:
        """A change whose answer is lost may have been committed, so it is published either way."""
        try:
            return await change
        finally:
            self._publish(*topics)

    def _publish(self, *topics: str) -> None:
        self._notifications.announce(topics)
        for topic in topics:
            self.topics.notify(topic)

    def _hear(self, name: str) -> None:
        if name == ANYTHING:
            self._on_change(None)
            self.topics.notify_all(_SECONDS_BETWEEN_WAKINGS)
        elif ":" in name:
            self.topics.notify(name)
        else:
            self._on_change(name)
