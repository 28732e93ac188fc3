"""Users, their feeds and their messages, in both stores."""

import asyncio
import random
import subprocess
from contextlib import closing

import pytest

from tests.store.samples import entry, log, new, together, until
from turnhall_service.store.base import Conflict
from turnhall_service.store.people import MessageWrite, UserWrite
from turnhall_service.store.sqlite import files


def user(name, version, *keys):
    return UserWrite(id=name, version=version, document=f"{name} {version}".encode(), keys=keys)


def message(match_id, text, **fields):
    usual = {"author": "ann", "last_number": 9}
    return MessageWrite(match_id=match_id, document=text, **usual | fields)


async def own_feed(store, reader, cursor=""):
    seen = []
    while True:
        rows, cursor = await store.changes(cursor, 2, reader)
        if not rows:
            return seen, cursor
        seen += [(row.match_id, row.revision) for row in rows]


async def test_a_user_is_guarded_by_version_and_a_key_has_one_owner(store):
    await store.save_user(user("ann", 1, "a:1", "a:2"))
    for late in (user("ann", 1), user("ann", 3), user("bo", 2), user("bo", 1, "b", "a:1")):
        with pytest.raises(Conflict):
            await store.save_user(late)
    await store.save_user(user("ann", 2, "a:2", "c"))
    found = [await store.find_user(key) for key in ("a:1", "a:2", "b", "c")]
    assert found == [None, b"ann 2", None, b"ann 2"]
    assert await store.find_users("a:", 9) == [b"ann 2"]
    await store.save_user(UserWrite(id="ann", version=3, document=None))
    assert await store.find_user("c") is None


async def test_a_write_that_needs_a_missing_key_stores_nothing_and_fails_no_other(store):
    await store.save_user(user("ann", 1, "here"))
    await store.write(new("a"))
    went_in = await together(
        store,
        new("b", needed_keys=["here", "gone"], readers=["ann"]),
        new("c", needed_keys=["here"], readers=["ann", "ann"]),
        entry("a", 2, readers=["ann"], sequel=new("d", needed_keys=["gone"])),
    )
    assert went_in == [False, True, False]
    assert (await own_feed(store, "ann"))[0] == [("c", 1)]
    with pytest.raises(Conflict):
        await store.add_message(message("a", b"hello", needed_keys=["gone"]))


async def test_a_readers_feed_pages_through_one_commit_and_shows_a_deletion(store):
    await together(
        store, *(new(name, readers=["ann"]) for name in "abcde"), new("f", readers=["bo"])
    )
    seen, cursor = await own_feed(store, "ann")
    assert seen == [(name, 1) for name in "abcde"]
    await together(store, entry("a", 2), entry("b", 2, readers=["ann"]))
    await store.delete("c", 1)
    assert (await own_feed(store, "ann", cursor))[0] == [("b", 2), ("c", 2)]
    assert await store.matches_of("ann", "a", 2) == ["b", "d"]


async def test_documents_are_rewritten_only_with_the_entry_that_says_so(store):
    await store.write(new("a"))
    stale, fresh = (entry("a", number, rewritten=[(1, b"new %d" % number)]) for number in (3, 2))
    assert await together(store, stale, fresh) == [False, True]
    assert await store.read("a") == [log("a", 2)[0], b"new 2", log("a", 2)[2]]


async def test_nothing_of_a_deleted_match_stays_in_the_pages_of_a_busy_file(opened, file):
    """Without the scrubber, SQLite leaves pieces of a few of these matches."""
    chance, store, alive, gone = random.Random(1), await opened(file), {}, []

    def write(name):
        text = f"<{name}>".encode() + b"." * chance.randrange(200, 700)
        alive[name] = revision = alive.get(name, 0) + 1
        if revision == 1:
            return new(name, documents=[text, text], summary=text)
        return entry(name, revision, documents=[text], summary=text)

    for step in range(150):
        older = chance.sample(list(alive)[-60:], min(len(alive), 40))
        await together(store, *map(write, [*older, *(f"{step}-{n}" for n in range(8))]))
        gone += (names := chance.sample(list(alive), 4))
        await asyncio.gather(*(store.delete(name, alive.pop(name)) for name in names))

    def pieces():
        # Through another process, since to close the file here would drop the store's locks.
        found = subprocess.run(["grep", "-haoE", "<[0-9]+-[0-9]>", file, f"{file}-wal"], stdout=-1)
        return set(found.stdout.decode().split()) & {f"<{name}>" for name in gone}

    with closing(files.connect_to_read(file)) as backup:
        backup.execute("BEGIN").execute("SELECT * FROM matches").fetchall()
        await store.write(write("last"))
        await store.beat()
        await until(lambda: not store._scrubbing)
        assert pieces()
    await store.beat()
    await until(lambda: not store._scrubbing)
    assert not pieces()

    await together(store, *map(write, list(alive)))
    await store.close()
    assert not pieces()
    with closing(files.connect_to_read(file)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
