"""Runs the SQLite statements without making the event loop wait for the disk."""

import asyncio
import os
import sqlite3
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import TypeAlias, TypeVar

import structlog

from turnhall_service.core.log import Moment
from turnhall_service.store.base import (
    Conflict,
    Heartbeat,
    Job,
    Query,
    Row,
    StoreUnavailable,
    Write,
)
from turnhall_service.store.batching import Batcher
from turnhall_service.store.sqlite import files, reading, schema, writing

T = TypeVar("T")
_Change: TypeAlias = Callable[[sqlite3.Connection], bool]

logger = structlog.get_logger()


class SqliteStore:
    shared = False

    def __init__(self, path: Path, *, read_only: bool, wall: Callable[[], int]) -> None:
        self._wall = wall
        self._failing = False
        self._claims = reading.Claims()
        self._batcher: Batcher[_Change, bool] = Batcher(self._commit)
        with files.explained(path), ExitStack() as held:
            self._open(path, read_only, held)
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
            db = schema.connect(path.resolve(), read_only=False)
            self._writer = held.enter_context(closing(db))
            held.enter_context(files.lock(path))
            schema.prepare(db, path)
        self._reader = held.enter_context(closing(files.connect_to_read(path)))
        [(self._id, beat_time, downtime)] = self._reader.execute(
            "SELECT id, beat_time, downtime FROM store"
        ).fetchall()
        self._saved_beat = Heartbeat(beat_time, downtime)
        self._beat = Heartbeat(beat_time or self._wall(), downtime).next(self._wall())

    def listen(self, on_change: Callable[[str | None], None]) -> None:
        """No other process writes."""

    async def write(self, write: Write) -> None:
        if not await self._batcher.submit(lambda db: writing.append(db, write)):
            raise Conflict

    async def delete(self, match_id: str, revision: int) -> None:
        if not await self._batcher.submit(lambda db: writing.delete(db, match_id, revision)):
            raise Conflict

    async def read(self, match_id: str, first: int = 0) -> list[bytes] | None:
        return await self._read(lambda db: reading.log(db, match_id, first))

    async def find_request(self, key: str) -> str | None:
        return await self._read(lambda db: reading.match_of_request(db, key))

    async def find_pool(self, pool: str) -> str | None:
        return await self._read(lambda db: reading.match_of_pool(db, pool))

    async def search(self, query: Query, before: int | None, limit: int) -> list[Row]:
        return await self._read(lambda db: reading.search(db, query, before, limit))

    async def changes(self, cursor: str, limit: int) -> tuple[list[Row], str]:
        store_id, _, place = (cursor or f"{self._id}.0").partition(".")
        if store_id != self._id or not (place.isdecimal() and len(place) <= 18):
            raise ValueError("the cursor is not one of this store's")
        rows, last = await self._read(lambda db: reading.changes(db, int(place), limit))
        return rows, f"{self._id}.{last}"

    async def idle(self, since: int, limit: int) -> list[Row]:
        return await self._read(lambda db: reading.idle(db, since, limit))

    async def claim(self, job: Job, limit: int, lease: float) -> list[str]:
        now = self.now().on_clocks
        return await self._read(lambda db: self._claims.take(db, job, now, limit, lease))

    def now(self) -> Moment:
        return self._beat.moment(self._wall())

    async def beat(self) -> None:
        # Every commit saves the beat. That matters only while a clock runs, or to learn whether a
        # disk that refused a write takes them again.
        if self._failing or await self._read(reading.any_clock_runs):
            await self._batcher.submit(lambda db: True)
        self._beat = self._beat.next(self._wall())

    async def close(self) -> None:
        await self._batcher.drain()
        self._held.close()

    async def _commit(self, changes: Sequence[_Change]) -> list[bool]:
        """Run the statements here, and only the commit in a thread.

        In a thread, each statement would queue for the interpreter's lock, which takes far longer
        than the statement does.
        """
        db, beat = self._writer, self._beat.next(self._wall())
        try:
            db.execute("BEGIN IMMEDIATE")
            stored = [change(db) for change in changes]
            if saves_beat := self._failing or abs(beat.time - self._saved_beat.time) >= 500:
                db.execute(
                    "UPDATE store SET beat_time = ?, downtime = ?", (beat.time, beat.downtime)
                )
            await asyncio.get_running_loop().run_in_executor(self._sync_thread, db.commit)
        except Exception as error:
            logger.error("store write failed", error=str(error))
            self._failing = True
            with suppress(sqlite3.Error):
                db.rollback()
            raise StoreUnavailable from error
        self._failing = False
        if saves_beat:
            self._beat = self._saved_beat = beat
        return stored

    async def _read(self, query: Callable[[sqlite3.Connection], T]) -> T:
        loop = asyncio.get_running_loop()
        try:
            return await loop.run_in_executor(self._read_thread, query, self._reader)
        except sqlite3.Error as error:
            logger.error("store read failed", error=str(error))
            raise StoreUnavailable from error
