"""A PostgreSQL store of format 1 is upgraded while a server of the first release uses it."""

from importlib.resources import files

import asyncpg
import pytest

from tests.store.samples import START, entry, found, log, until
from turnhall_service.store.base import CannotOpen


@pytest.fixture
async def released(url):
    """A connection that stands for that server's."""
    db = await asyncpg.connect(url, server_settings={"search_path": "turnhall"})
    first_step = files("turnhall_service.store.postgres").joinpath("format_1.sql").read_text()
    await db.execute(f"CREATE SCHEMA turnhall; {first_step}")
    yield db
    db.terminate()


async def create(released, name):
    """Send what the first release sends, with the fields in their order."""
    fields = (name, 0, log(name, 1), b"summary", "playing", "noughts", START, False, None, [b"x"])
    write = (*fields, None, None, None, f"key of {name}", START, 0)
    statement = "SELECT append($1, $2, $3, $4)"
    assert await released.fetchval(statement, [write], [None], "released", START) == [True]


async def test_both_releases_write_and_each_hears_the_other(released, opened, url):
    heard_by_old, heard_by_new = [], []
    await create(released, "before")
    store = await opened(url)
    store.listen(heard_by_new.append)
    await released.add_listener("turnhall", lambda *notice: heard_by_old.append(notice[-1]))

    await store.write(entry("before", 2))
    await until(lambda: heard_by_old)
    assert heard_by_old[0].split()[1:] == ["before"]

    await create(released, "after")
    assert await found(store, tags=["x"]) == ["after", "before"]
    assert await released.fetchval("SELECT erase($1, $2, $3)", "before", 2, "released")
    await until(lambda: heard_by_new[-2:] == ["after", "before"])


async def test_a_reader_leaves_the_format_as_it_is(released, opened, url):
    await create(released, "a")
    assert await (await opened(url, read_only=True)).read("a") == log("a", 1)
    assert await released.fetchval("SELECT format FROM store") == 1


async def test_an_upgrade_gives_way_to_a_backup(released, opened, url):
    async with released.transaction():
        await released.execute("SELECT FROM tags")
        with pytest.raises(CannotOpen, match="such as a backup"):
            await opened(url)
    await create(released, "a")
    assert await found(await opened(url)) == ["a"]
