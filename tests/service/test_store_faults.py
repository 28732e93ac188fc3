"""What callers and operators see when the store fails."""

import asyncio
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
import structlog

from tests.store.samples import disk_refusing_writes, until
from tests.support.service import GAMES, play, refused
from turnhall_service.hall import watching
from turnhall_service.store.postgres.notifications import Notifications


@pytest.fixture
def file(tmp_path):
    return tmp_path / "turnhall.db"


@pytest.fixture
async def service(start_service, file):
    return await start_service(file)


async def test_a_server_is_unready_as_soon_as_its_disk_refuses_a_move(service):
    made, readiness = await service.client.create_match("count", ["Ann"]), service.server.readiness
    # The limit would also fail the file in which pytest keeps the log.
    with structlog.testing.capture_logs(), disk_refusing_writes():
        with refused("STORE_UNAVAILABLE"):
            await play(service.client, made, "add 1")
        assert readiness.obstacle == "the store is unavailable"
    await until(lambda: readiness.obstacle is None)
    assert (await play(service.client, made, "add 1")).match.revision == 2


async def test_an_idle_server_whose_store_is_deleted_goes_unready(service, file):
    made = await service.client.create_match("count", ["Ann"])
    file.unlink()
    await until(lambda: service.server.readiness.obstacle)
    with refused("STORE_UNAVAILABLE"):
        await service.client.make_move(made.match.id, "add 1", token=made.tokens[0])


async def test_a_lost_notification_only_delays_a_watcher(start_service, postgres, monkeypatch):
    monkeypatch.setattr(Notifications, "announce", lambda self, match_ids: None)
    monkeypatch.setattr(watching, "HEARTBEAT", 0.2)
    url = postgres.new_database()
    writer, watcher = [(await start_service(url)).client for _ in range(2)]
    made = await writer.create_match("count", ["Ann"])
    async with asyncio.timeout(60):
        async for update in watcher.watch_match(made.match.id):
            if update.match.revision == 3:
                break
            await play(writer, made, "add 1")
    assert update.match.board == "total 2"


def ruin_page(file, offset):
    with file.open("r+b") as raw:
        raw.seek(offset // 4096 * 4096)
        raw.write(b"\xff" * 4096)


async def verify(file):
    command = [sys.executable, "-m", "turnhall_service", "verify", "--store", file]
    return await asyncio.to_thread(
        subprocess.run, [*command, "--plugin", GAMES], capture_output=True, text=True
    )


@pytest.mark.parametrize(
    "sign",
    [
        "SELECT body FROM documents WHERE match = 20",
        "SELECT summary FROM matches WHERE number = 20",
    ],
    ids=["a log", "the table of matches"],
)
async def test_verify_names_just_the_matches_on_a_damaged_page(service, start_service, file, sign):
    ids = [(await service.client.create_match("count", ["Ann"])).match.id for _ in range(40)]
    await service.stop()
    with closing(sqlite3.connect(file)) as db:
        db.execute("VACUUM")
        (stored,) = db.execute(sign).fetchone()
    ruin_page(file, file.read_bytes().index(stored))

    result = await verify(file)

    *lines, total = result.stdout.splitlines()
    named = {
        line.removesuffix(": it cannot be read, because the store is damaged") for line in lines
    }
    assert ids[19] in named < set(ids)
    assert (result.returncode, total.partition(" matches")[0]) == (1, f"{40 - len(named)} of 40")
    client = (await start_service(file)).client
    for match_id in ids:
        if match_id in named:
            with refused("STORE_UNAVAILABLE", "turnhall verify"):
                await client.get_match(match_id)
        else:
            assert (await client.get_match(match_id)).match.revision == 1


async def test_verify_names_a_match_whose_entry_is_garbled(service, file):
    made = await service.client.create_match("count", ["Ann"])
    with closing(sqlite3.connect(file)) as db, db:
        db.execute("UPDATE documents SET body = x'7bffff' WHERE revision = 1")
    assert (await verify(file)).stdout.startswith(f"{made.match.id}: it cannot be read")
