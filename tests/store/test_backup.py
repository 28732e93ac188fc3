"""`turnhall backup` and `turnhall migrate`."""

import asyncio
import subprocess
import sys

import pexpect
import pytest

from tests.store.samples import START, disk_refusing_writes, entry, feed, found, log, new, together
from tests.support.postgres import PASSWORD
from turnhall import Client, per_move
from turnhall_service.store.backup import CannotBackUp, back_up
from turnhall_service.store.base import CannotOpen, Job, Query
from turnhall_service.store.migration import migrate
from turnhall_service.store.people import MessageWrite, UserWrite

TURNHALL = [sys.executable, "-m", "turnhall_service"]


def turnhall(*arguments):
    done = subprocess.run([*TURNHALL, *map(str, arguments)], capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


async def backed_up(place, target, force=False):
    return await asyncio.to_thread(back_up, str(place), target, replace=force)


async def migrated(file, url, report=lambda done, total: None):
    return await asyncio.to_thread(migrate, str(file), url, report)


async def furnish(store, wall):
    """Store something of every kind, after an outage."""
    wall.time += 60_000
    await store.beat()
    await together(
        store,
        new("listed", listed=True, tags=["x", "é\0"], movers=["ann\0", "bob"], request_key="key"),
        new("gone"),
        new("waiting", status="waiting", ruleset="crosses", pool="pool", update_time=5),
        new("bot", bot_due_at=START, readers=["ann"]),
        new("timed", timeout_due_at=START + 600_000),
        entry("listed", 2, movers=["ann\0"]),
    )
    await store.delete("gone", 1)
    await store.save_user(UserWrite(id="ann", version=1, document=b"Ann", keys=["key of ann"]))
    await store.add_message(
        MessageWrite(match_id="bot", document=b"hi", author="ann", last_number=9)
    )


async def contents(store):
    rows = await store.search(Query(), None, 99)
    filters = [
        {"listed_only": True},
        {"tags": ["é\0"]},
        {"mover": "ann\0"},
        {"status": "waiting"},
        {"ruleset": "crosses"},
    ]
    return {
        "rows": rows,
        "logs": [await store.read(row.match_id) for row in rows],
        "searches": [await found(store, **each) for each in filters],
        "lookups": [await store.find_request("key"), await store.find_pool("pool")],
        "idle": await store.idle(6, 9),
        "due": [await store.claim(job, 9, 0) for job in Job],
        "feed": sorted((await feed(store))[0]),
        "own feed": (await store.changes("", 9, "ann"))[0],
        "people": [await store.secret(), await store.find_user("key of ann")],
        "messages": await store.messages("bot", 0, 9),
    }


async def test_a_backup_is_a_store_with_all_that_the_original_had(store, place, opened, wall, file):
    await furnish(store, wall)
    _, cursor = await feed(store)
    (folder := file.with_name("backups")).mkdir()

    assert await backed_up(place, folder / "copy.db") == 4

    assert [(each.name, each.stat().st_mode & 0o777) for each in folder.iterdir()] == [
        ("copy.db", 0o600)
    ]
    expected = await contents(store)
    wall.time += 86_400_000
    copy = await opened(folder / "copy.db")
    assert await contents(copy) == expected
    assert copy.now().on_clocks == START
    with pytest.raises(ValueError, match="not one of this store's"):
        await copy.changes(cursor, 9)


async def test_a_backup_taken_amid_writes_is_of_one_moment(store, place, opened, tmp_path):
    await together(store, new("a"), new("b"))
    revision, copies = 1, []
    for number in range(3):
        copies.append((tmp_path / f"{number}.db", revision))
        copying = asyncio.create_task(backed_up(place, copies[-1][0]))
        while not copying.done():
            revision += 1
            await together(store, entry("a", revision), entry("b", revision))
        await copying

    for path, at_least in copies:
        copy = await opened(path, read_only=True)
        [a, b] = await copy.search(Query(), None, 9)
        assert a.revision == b.revision >= at_least
        assert [await copy.read(name) for name in "ab"] == [log(name, a.revision) for name in "ab"]


async def test_a_backup_replaces_a_file_only_when_forced_and_never_a_store(opened, file, tmp_path):
    await (await opened(file)).write(new("a"))
    await opened(tmp_path / "served.db")
    (tmp_path / "link.db").symlink_to(file)
    (target := tmp_path / "copy.db").write_text("precious")

    with pytest.raises(CannotBackUp, match="already exists; add --force"):
        await backed_up(file, target)
    for name in ("turnhall.db", "turnhall.db-wal", "link.db", "served.db"):
        with pytest.raises(CannotBackUp, match="name another file"):
            await backed_up(file, tmp_path / name, force=True)
    assert target.read_text() == "precious"

    await backed_up(file, target, force=True)
    assert await found(await opened(target)) == ["a"]


async def test_a_backup_that_fails_leaves_the_old_one_and_nothing_else(store, place, tmp_path):
    (folder := tmp_path / "backups").mkdir()
    (target := folder / "copy.db").write_text("precious")
    with disk_refusing_writes(), pytest.raises(CannotBackUp, match="no backup was written"):
        await backed_up(place, target, force=True)
    with pytest.raises(CannotOpen, match="there is no store"):
        await backed_up(tmp_path / "absent.db", target, force=True)
    with pytest.raises(CannotBackUp, match="No such file or directory"):
        await backed_up(place, folder / "absent" / "copy.db")
    assert [(each.name, each.read_text()) for each in folder.iterdir()] == [("copy.db", "precious")]


async def test_migrating_carries_everything_over_and_clocks_go_on(opened, file, url, wall):
    source = await opened(file)
    await furnish(source, wall)
    expected = await contents(source)
    with pytest.raises(CannotOpen, match="stop it first"):
        await migrated(file, url)
    await source.close()
    before = file.read_bytes()

    assert await migrated(file, url) == 4

    # The file's clock and the database's are far apart, and players lose nothing by that.
    store = await opened(url, wall=None)
    assert START <= store.now().on_clocks < START + 60_000
    assert await contents(store) == expected
    assert await together(store, new("next"), entry("listed", 3), new("gone")) == [1, 1, 0]
    assert (await found(store))[0] == "next"
    assert file.read_bytes() == before


async def test_migrating_is_safe_to_interrupt_and_to_repeat(opened, file, url, wall):
    source = await opened(file)
    await furnish(source, wall)
    await source.close()

    def interrupt(done, total):
        if done == total:
            raise RuntimeError("interrupted")

    with pytest.raises(RuntimeError, match="interrupted"):
        await migrated(file, url, interrupt)
    store = await opened(url)
    assert await found(store) == []
    assert await migrated(file, url) == 4
    await store.write(entry("listed", 3))
    assert await migrated(file, url) is None
    assert await store.read("listed") == log("listed", 3)

    source = await opened(file)
    await source.write(new("afterwards"))
    await source.close()
    with pytest.raises(CannotOpen, match="already holds matches"):
        await migrated(file, url)


def test_arguments_in_the_wrong_order_are_refused_without_the_password(file, url):
    for arguments in (["migrate", url, file], ["backup", url, "--store", file]):
        status, said = turnhall(*arguments)
        assert (status, said.count("\n")) == (1, 1)
        assert PASSWORD not in said


def test_a_match_goes_on_after_a_backup_and_a_migration(start_server, url, tmp_path):
    copy, request_id = tmp_path / "copy.db", "a-request-id-of-some-length"

    def create(client):
        settings = {"clock": per_move(3600), "request_id": request_id}
        return client.create_match("starslide", ["a", "b"], **settings)

    def move(client, seat, notation):
        sent = {"token": made.tokens[seat], "request_id": request_id}
        return client.make_move(made.match.id, notation, **sent)

    first = start_server()
    with Client(first.address) as client:
        made = create(client)
        moved = move(client, 0, "place 1-4")
    assert turnhall("backup", copy, "--store", first.store) == (0, f"Saved 1 match in {copy}.\n")
    first.kill()

    terminal = pexpect.spawn(
        TURNHALL[0], [*TURNHALL[1:], "migrate", str(copy), url], timeout=120, env={"TERM": "xterm"}
    )
    for sign in ("Copying", "100%", "Copied 1 match", pexpect.EOF):
        terminal.expect(sign)
    assert terminal.wait() == 0

    with Client(start_server(store=url).address) as client:
        assert create(client).tokens == made.tokens
        assert move(client, 0, "place 1-4").events == moved.events
        answer = move(client, 1, "place 2-5").match
    assert answer.revision == 3
    assert answer.players[0].HasField("deadline")
