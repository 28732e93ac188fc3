"""Runs the SQLite statements without making the event loop wait for the disk."""

import asyncio
import os
import sqlite3
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import structlog

from turnhall_service.concurrency import Batcher, Topics
from turnhall_service.core.log import Moment
from turnhall_service.store.base import (
    Conflict,
    Heartbeat,
    Job,
    MessageWrite,
    Posting,
    Query,
    Queue,
    Row,
    Sighting,
    Standing,
    StoreDamaged,
    StoreUnavailable,
    UserWrite,
    Write,
    chat_topic,
    feed_topic,
    outbox_topic,
    results_topic,
    user_topic,
)
from turnhall_service.store.sqlite import files, people, reading, results, schema, writing
from turnhall_service.store.sqlite.clock import Clock
from turnhall_service.store.sqlite.identity import Displaced, Identity, Overwritten
from turnhall_service.store.sqlite.scrubbing import Scrubber

T = TypeVar("T")
_Change: TypeAlias = Callable[[sqlite3.Connection], Any]

logger = structlog.get_logger()


class SqliteStore:
    shared = False

    def __init__(self, path: Path, *, read_only: bool, wall: Callable[[], int]) -> None:
        self._failure: Exception | None = None
        """Why a write failed. It stays until a beat has proved that writes work again."""
        self._report_failure: Callable[[], None] = lambda: None
        self.topics = Topics()
        self._writing = asyncio.Lock()
        self._scrubber: Scrubber | None = None
        self._scrubbing: asyncio.Task[None] | None = None
        self._needs_scrub = True
        """At the start too, since the last server may have died just after it erased something."""
        self._leases: dict[str, int] = {}
        self._claims = reading.Claims()
        self._batcher: Batcher[_Change, Any] = Batcher(self._commit_in_turn)
        with files.explained(path), ExitStack() as held:
            self._open(path, read_only, held)
            [(self._id, beat_time, downtime)] = self._reader.execute(
                "SELECT id, beat_time, downtime FROM store"
            ).fetchall()
            self._saved_beat = Moment(beat_time, downtime)
            self._clock = Clock(Heartbeat(beat_time, downtime), wall)
            self._identity = None if read_only else Identity(path)
            self._sync_thread = held.enter_context(ThreadPoolExecutor(1, "sqlite-sync"))
            self._read_thread = held.enter_context(ThreadPoolExecutor(1, "sqlite-read"))
            self._held = held.pop_all()

    def _open(self, path: Path, read_only: bool, held: ExitStack) -> None:
        if read_only:
            self._writer = held.enter_context(closing(files.connect_to_read(path)))
        else:
            # The file holds seeds and decks, so only its owner may read it.
            with suppress(FileExistsError):
                os.close(os.open(path.resolve(), os.O_CREAT | os.O_EXCL, 0o600))
            closed_last = held.enter_context(ExitStack())
            db = schema.connect(path.resolve(), read_only=False)
            self._writer = held.enter_context(closing(db))
            held.enter_context(files.lock(path))
            schema.prepare(db, path)
            self._scrubber = closed_last.enter_context(closing(Scrubber(path.resolve(), db)))
        self._reader = held.enter_context(closing(files.connect_to_read(path)))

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
        found = await self._read(lambda db: results.due(db, queue.value, now, limit + len(held)))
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
        return await self._read(lambda db: results.standings(db, wanted))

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

    def now(self) -> Moment:
        return self._clock.now()

    async def beat(self) -> None:
        if failure := self._failure:
            await self._batcher.submit(writing.prove_room)
            if self._failure is failure:
                self._failure = None
                logger.info("store recovered")
                # A write that seemed to fail may have been committed.
                self.topics.notify_all(apart=0.001)
                self._needs_scrub = True
        # A saved beat matters only while a clock runs. But it is also a commit that checks the
        # files, and that lets SQLite cut back its journal.
        elif self._files_need_commit() or await self._read(reading.any_clock_runs):
            await self._batcher.submit(lambda db: writing.save_beat(db, self.now()))
        if self._failure:
            raise StoreUnavailable
        self._clock.beat()
        if self._needs_scrub and self._scrubber and not self._scrubbing:
            self._scrubbing = asyncio.create_task(self._scrub(self._scrubber))

    def on_failure(self, report: Callable[[], None]) -> None:
        self._report_failure = report

    async def close(self) -> None:
        await self._batcher.drain()
        if self._scrubber and self._scrubbing:
            self._scrubber.stopping.set()
            await self._scrubbing
        try:
            await self._check_files()
        except (Displaced, Overwritten, OSError, sqlite3.Error):
            # A writer that is the last to close copies its journal into whatever the file now is.
            self._writer.close()
        self._identity = None
        self._held.close()

    async def _commit_in_turn(self, changes: Sequence[_Change]) -> list[Any]:
        async with self._writing:
            return await self._commit(changes)

    async def _commit(self, changes: Sequence[_Change]) -> list[Any]:
        """Run the statements here, and only the commit in a thread.

        In a thread, each statement would queue for the interpreter's lock, which takes far longer
        than the statement does.
        """
        db, now, saved = self._writer, self.now(), self._saved_beat
        saves_beat = abs(now.time - saved.time) >= 500 or now.downtime != saved.downtime
        try:
            await self._check_files()
            db.execute("BEGIN IMMEDIATE")
            if saves_beat:
                writing.save_beat(db, now)
            stored = [change(db) for change in changes]
            await asyncio.get_running_loop().run_in_executor(self._sync_thread, db.commit)
            await self._check_files()
        except Exception as error:
            if str(error) != str(self._failure):
                logger.error("store write failed", error=str(error))
            self._failure = error
            self._report_failure()
            with suppress(sqlite3.Error):
                db.rollback()
            raise _refusal(error) from error
        if saves_beat:
            self._saved_beat = now
            self._clock.beat()
        return stored

    async def _erase(self, change: Callable[[sqlite3.Connection], T]) -> T:
        try:
            return cast("T", await self._batcher.submit(change))
        finally:
            self._needs_scrub = True

    async def _scrub(self, scrubber: Scrubber) -> None:
        """What cannot be done now is tried again after the next beat."""

        async def with_writer(pages: Sequence[int]) -> bool:
            async with self._writing:
                await self._check_files()
                # In the thread that reads, so that no read of this server's is in the way.
                loop = asyncio.get_running_loop()
                return await loop.run_in_executor(self._read_thread, scrubber.scrub, pages)

        done = self._needs_scrub = False
        try:
            if await with_writer([]):
                pages = await asyncio.to_thread(scrubber.pages_with_leftovers)
                done = not pages or await with_writer(pages)
        except (Displaced, Overwritten, OSError, sqlite3.Error) as error:
            logger.warning("erased data is still in the store's files", error=str(error))
        self._needs_scrub |= not done
        self._scrubbing = None

    def _notify(self, topics: Sequence[str]) -> None:
        for topic in topics:
            self.topics.notify(topic)

    async def _check_files(self) -> None:
        try:
            if self._identity:
                self._identity.check()
        except Displaced:
            # Empty the journal into the file that is open, wherever that is now. The file is then
            # whole, and the journal cannot ruin another that has taken its name.
            checkpoint = "PRAGMA wal_checkpoint(TRUNCATE)"
            await asyncio.get_running_loop().run_in_executor(
                self._sync_thread, lambda: self._writer.execute(checkpoint).fetchall()
            )
            raise

    def _files_need_commit(self) -> bool:
        if self._identity is None:
            return False
        with suppress(OSError):
            if self._identity.journal.stat().st_size > schema.JOURNAL_LIMIT:
                return True
        return self._identity.needs_check()

    async def _read(self, query: Callable[[sqlite3.Connection], T]) -> T:
        if isinstance(self._failure, Displaced | Overwritten):
            raise StoreUnavailable
        loop = asyncio.get_running_loop()
        try:
            return await loop.run_in_executor(self._read_thread, query, self._reader)
        except sqlite3.Error as error:
            logger.error("store read failed", error=str(error))
            raise _refusal(error) from error


def _refusal(error: Exception) -> StoreUnavailable:
    primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    damaged = primary_code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
    return StoreDamaged() if damaged else StoreUnavailable()
