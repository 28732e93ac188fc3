"""Every role of the store: which statements it runs, and whom it then tells."""

import sqlite3
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import cast

from turnhall_service.store.base import Conflict, Job, Query, Row, Write
from turnhall_service.store.people import MessageWrite, Sighting, UserWrite
from turnhall_service.store.results import Posting, Queue, Standing
from turnhall_service.store.sqlite import people, reading, results, writing
from turnhall_service.store.sqlite.database import Database
from turnhall_service.store.topics import (
    chat_topic,
    feed_topic,
    outbox_topic,
    results_topic,
    user_topic,
)


class SqliteStore(Database):
    shared = False

    def __init__(self, path: Path, *, read_only: bool, wall: Callable[[], int]) -> None:
        super().__init__(path, read_only=read_only, wall=wall)
        self._claims = reading.Claims()
        self._leases: dict[str, int] = {}

    def listen(self, on_change: Callable[[str | None], None]) -> None:
        """No other process writes."""

    async def write(self, write: Write) -> None:
        if not await self._batcher.submit(lambda db: writing.append(db, write)):
            raise Conflict
        if write.readers:
            self._notify(write.feed_topics)
        if write.outbox:
            self._notify([outbox_topic(each.queue) for each in write.outbox])
        self._needs_scrub |= bool(write.rewritten)

    async def delete(self, match_id: str, revision: int) -> None:
        readers = await self._erase(lambda db: writing.delete(db, match_id, revision))
        if readers is None:
            raise Conflict
        self._notify([chat_topic(match_id), *map(feed_topic, readers)])

    async def read(self, match_id: str, first: int = 0) -> list[bytes] | None:
        return await self._read(lambda db: reading.log(db, match_id, first))

    async def find_request(self, key: str) -> str | None:
        return await self._read(lambda db: reading.match_of_request(db, key))

    async def find_pool(self, pool: str) -> str | None:
        return await self._read(lambda db: reading.match_of_pool(db, pool))

    async def search(self, query: Query, before: int | None, limit: int) -> list[Row]:
        return await self._read(lambda db: reading.search(db, query, before, limit))

    async def ids(self, before: int | None) -> list[str]:
        return await self._read(lambda db: reading.ids(db, before))

    async def changes(self, cursor: str, limit: int, reader: str = "") -> tuple[list[Row], str]:
        store_id, _, place = (cursor or f"{self._id}.0").partition(".")
        if store_id != self._id or not (place.isdecimal() and len(place) <= 18):
            raise ValueError("the cursor is not one of this store's")
        rows, last = await self._read(lambda db: reading.changes(db, int(place), limit, reader))
        return rows, f"{self._id}.{last}"

    async def end_of_changes(self) -> str:
        return f"{self._id}.{await self._read(reading.last_change)}"

    async def secret(self) -> bytes:
        return await self._read(people.secret)

    async def find_user(self, key: str) -> bytes | None:
        return await self._read(lambda db: people.user(db, key))

    async def find_users(self, prefix: str, limit: int) -> list[bytes]:
        return await self._read(lambda db: people.users(db, prefix, limit))

    async def save_user(self, write: UserWrite) -> None:
        change = self._erase if write.erases else self._batcher.submit
        if not await change(lambda db: people.save_user(db, write)):
            raise Conflict
        self.topics.notify(user_topic(write.id))

    async def matches_of(self, reader: str, after: str, limit: int) -> list[str]:
        return await self._read(lambda db: people.matches_of(db, reader, after, limit))

    async def erase_messages(self, author: str) -> list[str]:
        return await self._erase(lambda db: people.erase_messages(db, author))

    async def erase_traces(self, person: str, user_key: str) -> None:
        await self._erase(lambda db: people.erase_traces(db, person, user_key))

    async def add_message(self, write: MessageWrite) -> tuple[int, bytes] | None:
        added = await self._batcher.submit(lambda db: people.add_message(db, write))
        if isinstance(added, Conflict):
            raise added
        self.topics.notify(chat_topic(write.match_id))
        return cast("tuple[int, bytes] | None", added)

    async def messages(self, match_id: str, after: int, limit: int) -> list[tuple[int, bytes]]:
        return await self._read(lambda db: people.messages(db, match_id, after, limit))

    async def take(self, queue: Queue, limit: int, lease: int) -> list[Posting]:
        """Only one process takes, so its leases are kept in memory, and end with it."""
        now = self.now().on_clocks
        self._leases = {each: until for each, until in self._leases.items() if until > now}
        held = set(self._leases)
        most = limit + len(held)
        found = await self._read_in_turn(lambda db: results.due(db, queue.value, now, most))
        taken = [each for each in found if each.id not in held][:limit]
        self._leases.update((each.id, now + lease) for each in taken)
        return taken

    async def settle(self, removed: Sequence[Posting], retried: Sequence[Posting]) -> None:
        erased = await self._batcher.submit(lambda db: results.settle(db, removed, retried))
        self._needs_scrub |= erased
        for each in (*removed, *retried):
            self._leases.pop(each.id, None)

    async def trim(self, queue: Queue, most: int) -> tuple[int, int]:
        count = await self._read(lambda db: results.backlog(db, queue.value))
        if count <= most:
            return count, 0
        return most, await self._erase(lambda db: results.drop(db, queue.value, count - most))

    async def postings_with(self, text: bytes) -> list[Posting]:
        return await self._read(lambda db: results.postings_with(db, text))

    async def rewrite(self, changes: Sequence[tuple[Posting, bytes]]) -> None:
        await self._erase(lambda db: results.rewrite(db, changes))

    async def count(self, postings: Sequence[Posting], standings: Sequence[Standing]) -> None:
        def change(db: sqlite3.Connection) -> bool | None:
            if not results.can_count(db, postings, standings):
                return None
            results.add_standings(db, standings)
            return results.settle(db, postings, ())

        if (erased := await self._batcher.submit(change)) is None:
            raise Conflict
        self._needs_scrub |= erased
        for each in postings:
            self._leases.pop(each.id, None)
            self.topics.notify(results_topic(each.match_id))

    async def standings(self, wanted: Sequence[tuple[str, str]]) -> list[Standing]:
        return await self._read_in_turn(lambda db: results.standings(db, wanted))

    async def leaders(
        self, board: str, after: tuple[float, str] | None, limit: int
    ) -> list[tuple[Standing, bytes]]:
        return await self._read(lambda db: results.leaders(db, board, after, limit))

    async def ahead_of(self, board: str, score: float) -> int:
        return await self._read(lambda db: results.ahead_of(db, board, score))

    async def past_standings(
        self, board: str, user_key: str, before: int, limit: int
    ) -> list[Standing]:
        return await self._read(
            lambda db: results.past_standings(db, board, user_key, before, limit)
        )

    async def standings_after(self, match_id: str) -> list[Standing]:
        return await self._read(lambda db: results.standings_after(db, match_id))

    async def report(self, sightings: Sequence[Sighting]) -> bool:
        """There is no other replica to tell."""
        return True

    async def sightings_elsewhere(self, match_ids: Sequence[str]) -> list[Sighting]:
        return []

    async def idle(self, since: int, limit: int) -> list[Row]:
        return await self._read(lambda db: reading.idle(db, since, limit))

    async def claim(self, job: Job, limit: int, lease: float) -> list[str]:
        now = self.now().on_clocks
        return await self._read(lambda db: self._claims.take(db, job, now, limit, lease))
