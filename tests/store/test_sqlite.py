"""What is special to the embedded store."""

import asyncio
import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.store.samples import disk_refusing_writes, entry, found, log, new, together
from tests.support.programs import need
from turnhall_service.store.base import CannotOpen, StoreUnavailable
from turnhall_service.store.sqlite import schema


def run_sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(statement).fetchall()


@pytest.mark.parametrize("name", ["turnhall.db", "link.db", "folder-link/turnhall.db"])
async def test_a_second_server_is_refused_by_any_name_of_the_file(opened, file, name):
    file.with_name("link.db").symlink_to(file)
    file.with_name("folder-link").symlink_to(file.parent)
    first = await opened(file)
    with pytest.raises(CannotOpen, match="another server is already using"):
        await opened(file.parent / name)
    await first.write(new("a"))
    await first.close()
    assert await found(await opened(file.parent / name)) == ["a"]


async def test_only_its_owner_can_read_the_file_and_its_journal(opened, file):
    await (await opened(file)).write(new("a"))
    modes = [path.stat().st_mode & 0o777 for path in (file, file.with_suffix(".db-wal"))]
    assert modes == [0o600, 0o600]


@pytest.mark.parametrize("name", ["a b?mode=ro#%41.db", "zażółć.db", "me@home.db", ":memory:"])
async def test_any_file_name_is_only_a_name(opened, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    await (await opened(name)).write(new("a"))
    assert await found(await opened(tmp_path / name, read_only=True)) == ["a"]


async def newer(opened, file):
    await (await opened(file)).close()
    run_sql(file, f"PRAGMA user_version = {schema.FORMAT + 1}")


async def foreign(opened, file):
    run_sql(file, "CREATE TABLE recipes (name)")


async def not_a_database(opened, file):
    file.write_text("Dear diary,\n" * 100)


async def cut_short(opened, file):
    await (await opened(file)).close()
    os.truncate(file, 6000)


async def emptied(opened, file):
    await (await opened(file)).close()
    run_sql(file, "DELETE FROM store")


@pytest.mark.parametrize("read_only", [False, True])
@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (newer, "newer than this release's format"),
        (foreign, "a database of some other program"),
        (not_a_database, "file is not a database"),
        (cut_short, "malformed"),
        (emptied, "damaged"),
    ],
)
async def test_a_file_that_cannot_be_used_is_refused_and_left_alone(
    opened, file, make, cause, read_only
):
    await make(opened, file)
    before = file.read_bytes()
    with pytest.raises(CannotOpen, match=f"{re.escape(str(file))}.*{cause}"):
        await opened(file, read_only=read_only)
    assert file.read_bytes() == before


async def test_a_missing_folder_is_named_and_not_made(opened, tmp_path):
    with pytest.raises(CannotOpen, match=r"there is no folder .*absent$"):
        await opened(tmp_path / "absent" / "turnhall.db")
    with pytest.raises(CannotOpen, match="it is a folder"):
        await opened(tmp_path)
    with pytest.raises(CannotOpen, match="there is no store"):
        await opened(tmp_path / "absent.db", read_only=True)
    assert list(tmp_path.iterdir()) == []


async def test_a_damaged_page_makes_a_read_unavailable(opened, file):
    store = await opened(file)
    await store.write(new("a"))
    await store.close()
    [(page,)] = run_sql(file, "SELECT rootpage FROM sqlite_master WHERE name = 'documents'")
    with file.open("r+b") as raw:
        raw.seek((page - 1) * 4096)
        raw.write(b"\xff" * 4096)
    with pytest.raises(StoreUnavailable):
        await (await opened(file)).read("a")


async def test_a_refused_write_is_not_acknowledged_and_the_store_recovers(opened, file, wall, logs):
    store = await opened(file)
    await store.write(new("a"))
    with disk_refusing_writes():
        with pytest.raises(StoreUnavailable):
            await store.write(entry("a", 2, documents=[b"refused"]))
        wall.time += 1
        with pytest.raises(StoreUnavailable):
            await store.beat()
        assert await store.read("a") == log("a", 1)
    assert {line["event"] for line in logs} == {"store write failed"}
    await store.beat()
    await store.write(entry("a", 2))
    await store.close()
    assert await (await opened(file)).read("a") == log("a", 2)


async def test_a_write_that_an_outside_program_blocks_is_unavailable_until_it_lets_go(opened, file):
    store = await opened(file)
    with closing(sqlite3.connect(file)) as outsider:
        outsider.execute("BEGIN IMMEDIATE")
        with pytest.raises(StoreUnavailable):
            await store.write(new("a"))
    assert await together(store, new("a")) == [True]


WRITER = """
import asyncio, os, sys
from tests.store.samples import new
from turnhall_service.store.opening import open_store

async def main():
    store = await open_store(sys.argv[1])
    os.write(1, b"opened")

    async def write(name):
        await store.write(new(name))
        os.write(1, b"acknowledged")

    for name in "abc":
        await write(name)
    await asyncio.gather(*(write(str(number)) for number in range(100)))
    os._exit(0)

asyncio.run(main())
"""


async def test_each_group_is_synced_once_and_only_then_acknowledged(opened, file, pytestconfig):
    strace, trace = need("strace", "apt-get install strace"), file.with_name("trace")
    flags = ["-f", "-y", "-o", trace, "-e", "trace=write,pwrite64,fsync,fdatasync"]
    command = [strace, *flags, sys.executable, "-c", WRITER, file]
    await asyncio.to_thread(
        subprocess.run, command, check=True, capture_output=True, cwd=pytestconfig.rootpath
    )

    # W is a write to the journal, S a sync of it that has returned, and A an acknowledgement.
    letters = {"W": r"pwrite64\(.*-wal>", "S": r"sync(\(.*-wal>| resumed>)\) += 0", "A": '"acknow'}
    lines = trace.read_text().partition('"opened"')[2].splitlines()
    story = "".join(key for line in lines for key, sign in letters.items() if re.search(sign, line))
    # The first commit also begins the journal, and syncs its header.
    assert re.fullmatch("(WS)?(W+SA){3}W+SA{100}", story), story
    assert len(await found(await opened(file))) == 103
