"""Holds the file open and in good order, and never makes the event loop wait for the disk."""

import asyncio
import os
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import structlog

from turnhall_service.concurrency import Batcher, Topics
from turnhall_service.core.log import Moment
from turnhall_service.store.base import Heartbeat, StoreDamaged, StoreUnavailable
from turnhall_service.store.sqlite import files, reading, schema, writing
from turnhall_service.store.sqlite.clock import Clock
from turnhall_service.store.sqlite.identity import Displaced, Identity, Overwritten
from turnhall_service.store.sqlite.scrubbing import Scrubber

T = TypeVar("T")
_Change: TypeAlias = Callable[[sqlite3.Connection], Any]

logger = structlog.get_logger()


class Database:
    """The store's clock is here too, since each commit saves its heartbeat."""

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
        loop = asyncio.get_running_loop()
        with self._reading():
            return await loop.run_in_executor(self._read_thread, query, self._reader)

    async def _read_in_turn(self, query: Callable[[sqlite3.Connection], T]) -> T:
        """Read as a write does: on the event loop, between two commits, from the writer's cache.

        It is for a bounded number of rows that are read often. In a thread, each row would queue
        for the interpreter's lock. The price is that the caller waits for any commit or scrub.
        """
        async with self._writing:
            with self._reading():
                return query(self._writer)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        if isinstance(self._failure, Displaced | Overwritten):
            raise StoreUnavailable
        try:
            yield
        except sqlite3.Error as error:
            logger.error("store read failed", error=str(error))
            raise _refusal(error) from error


def _refusal(error: Exception) -> StoreUnavailable:
    primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    damaged = primary_code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
    return StoreDamaged() if damaged else StoreUnavailable()
