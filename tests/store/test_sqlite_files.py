"""The embedded store when something happens to its files."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.store.samples import disk_refusing_writes, entry, found, log, new
from turnhall_service.store.backup import back_up
from turnhall_service.store.base import StoreUnavailable
from turnhall_service.store.sqlite import schema


@pytest.fixture
async def store(opened, file):
    store = await opened(file)
    await store.write(new("a"))
    return store


async def refuses_everything(store):
    for call in (store.beat, lambda: store.write(entry("a", 2)), lambda: store.read("a")):
        with pytest.raises(StoreUnavailable):
            await call()


@pytest.mark.parametrize("suffix", ["", "-wal", "-shm"])
async def test_no_write_is_acknowledged_once_a_file_is_deleted(store, file, suffix, logs):
    file.with_name(file.name + suffix).unlink()
    with pytest.raises(StoreUnavailable):
        await store.write(entry("a", 2))
    await refuses_everything(store)
    assert [line["error"] for line in logs] == [f"{file}{suffix} was deleted, moved or replaced"]


async def test_a_file_that_is_deleted_during_a_commit_fails_that_commit(store, file):
    def documents():
        file.unlink()
        yield b"too late"

    class Deleting(list):
        __iter__ = staticmethod(documents)

    with pytest.raises(StoreUnavailable):
        await store.write(entry("a", 2, documents=Deleting([b"too late"])))


async def test_the_moves_in_a_deleted_journal_are_saved(store, opened, file, tmp_path):
    file.with_suffix(".db-wal").unlink()
    await refuses_everything(store)
    # This is what a server that was killed now would leave.
    assert await found(await opened(shutil.copy(file, tmp_path / "left.db"))) == ["a"]


async def test_a_file_that_is_moved_away_is_whole_and_may_come_back(store, opened, file, tmp_path):
    moved = file.rename(tmp_path / "moved.db")
    await refuses_everything(store)
    assert await found(await opened(shutil.copy(moved, tmp_path / "copy.db"))) == ["a"]
    moved.rename(file)
    await store.beat()
    await store.write(entry("a", 2))
    assert await store.read("a") == log("a", 2)


@pytest.mark.parametrize("replace", [shutil.move, shutil.copy])
async def test_a_backup_that_is_put_in_the_stores_place_is_refused_and_unharmed(
    store, opened, file, tmp_path, replace
):
    back_up(str(file), tmp_path / "backup.db", replace=False)
    await store.write(new("later"))
    replace(tmp_path / "backup.db", file)
    await refuses_everything(store)
    await store.close()
    assert await found(await opened(file)) == ["a"]


async def test_an_older_copy_that_is_written_over_the_store_is_noticed(store, opened, file, wall):
    await store.close()
    older = file.read_bytes()
    store = await opened(file)
    for name in "bc":
        wall.time += 4000
        await store.write(new(name))
    await store.close()
    store = await opened(file)
    file.write_bytes(older)
    await refuses_everything(store)


async def test_another_programs_checkpoint_is_no_replacement(store, file, wall):
    for revision in (2, 3):
        with closing(sqlite3.connect(file)) as outsider:
            outsider.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        file.touch()
        wall.time += 1000
        await store.beat()
        await store.write(entry("a", revision))
    assert await store.read("a") == log("a", 3)


async def test_a_disk_with_room_for_a_heartbeat_but_not_for_moves_is_full(store, file, wall):
    reports = []
    store.on_failure(lambda: reports.append("failed"))
    with disk_refusing_writes(beyond=file.with_suffix(".db-wal").stat().st_size + 50_000):
        with pytest.raises(StoreUnavailable):
            await store.write(entry("a", 2, documents=[bytes(100_000)]))
        assert reports == ["failed"]
        wall.time += 1000
        with pytest.raises(StoreUnavailable):
            await store.beat()
    await store.beat()
    assert await store.read("a") == log("a", 1)


async def test_the_journal_shrinks_after_a_long_read_with_no_further_move(store, file, wall):
    journal = file.with_suffix(".db-wal")
    with closing(sqlite3.connect(file)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM matches").fetchall()
        for revision in range(2, 12):
            await store.write(entry("a", revision, documents=[bytes(2**20)]))
    assert journal.stat().st_size > schema.JOURNAL_LIMIT
    for _ in range(2):
        wall.time += 1000
        await store.beat()
    assert journal.stat().st_size <= schema.JOURNAL_LIMIT


async def test_no_statement_needs_what_an_older_sqlite_lacks(opened, file, monkeypatch):
    statements, connect = [], schema.connect

    def traced(path, read_only):
        db = connect(path, read_only=read_only)
        db.set_trace_callback(statements.append)
        return db

    monkeypatch.setattr(schema, "connect", traced)
    store = await opened(file)
    await store.write(new("a", movers=["ann"]))
    assert await found(store, mover="ann") == ["a"]
    await store.delete("a", 1)
    said = " ".join(statements).upper()
    assert "DELETE FROM TAGS" in said
    assert [word for word in ("RETURNING", "JSON_", "->", "STRICT") if word in said] == []
