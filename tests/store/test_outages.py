"""The PostgreSQL store when the network or the database fails."""

import asyncio
from contextlib import suppress

import pytest

from tests.store.relay import Relay
from tests.store.samples import entry, found, log, new, together, until
from tests.support.postgres import PASSWORD, Cluster
from tests.support.server import eventually
from turnhall_service.store.base import CannotOpen, Job, Query, StoreUnavailable
from turnhall_service.store.postgres import PostgresStore


@pytest.fixture
async def relay(postgres):
    async with Relay(lambda: postgres.port) as between:
        yield between


@pytest.fixture
async def remote(url, postgres, relay, wall):
    """A store whose connections go through the relay."""
    store = await PostgresStore.open(
        url.replace(f":{postgres.port}/", f":{relay.port}/"), wall=wall
    )
    yield store
    await store.close()


def every_call(store):
    return [
        store.write(new("late")),
        store.delete("absent", 1),
        store.read("a"),
        store.find_request("key"),
        store.find_pool("pool"),
        store.search(Query(), None, 1),
        store.changes("", 1),
        store.idle(0, 1),
        store.claim(Job.BOT, 1, 1),
        store.beat(),
    ]


async def recovered(call):
    async with asyncio.timeout(90):
        while True:
            with suppress(StoreUnavailable):
                return await call()
            await asyncio.sleep(0.05)


async def test_in_a_silent_network_every_call_gives_up_and_then_all_recovers(
    remote, relay, opened, url, logs
):
    other, heard = await opened(url), []
    remote.listen(heard.append)
    await remote.write(new("a"))
    await remote.read("a")
    relay.silent = True
    relay.swallow("requests", "answers")
    await other.write(entry("a", 2))

    results = await asyncio.gather(*every_call(remote), return_exceptions=True)
    assert {type(result) for result in results} == {StoreUnavailable}
    assert "it did not answer within 5 seconds" in {line.get("error") for line in logs}
    relay.silent = False

    assert await recovered(lambda: remote.read("a")) == log("a", 2)
    await until(lambda: heard)
    await other.write(entry("a", 3))
    await until(lambda: "a" in heard)
    assert heard[0] is None
    assert PASSWORD not in repr(logs)


async def test_a_commit_whose_answer_is_lost_is_settled_by_its_request_key(remote, relay):
    await remote.write(new("first"))
    relay.swallow("answers")
    with pytest.raises(StoreUnavailable):
        await remote.write(new("a", request_key="key"))
    assert await recovered(lambda: together(remote, new("again", request_key="key"))) == [False]
    assert await recovered(lambda: remote.find_request("key")) == "a"


async def test_a_caller_that_gives_up_leaves_the_connection_fit_for_the_next(remote, logs):
    await remote.write(new("a"))
    for steps in range(8):
        searching = asyncio.create_task(found(remote))
        for _ in range(steps):
            await asyncio.sleep(0)
        searching.cancel()
        assert await found(remote) == ["a"]
    assert logs == []


@pytest.mark.parametrize(
    ("configured", "used"),
    [("off", "on"), ("local", "on"), ("remote_write", "on"), ("remote_apply", "remote_apply")],
)
async def test_commits_are_never_less_synchronous_than_on(opened, url, postgres, configured, used):
    store = await opened(f"{url}?synchronous_commit={configured}")
    spy = "ADD COLUMN spy text DEFAULT current_setting('synchronous_commit')"
    postgres.sql(f"ALTER TABLE turnhall.documents {spy}", url)
    await store.write(new("a"))
    assert postgres.sql("SELECT DISTINCT spy FROM turnhall.documents", url) == [used]


async def test_a_failover_to_a_synchronous_standby_loses_nothing_that_was_shown(opened, logs):
    with Cluster() as primary, Cluster(full_page_writes="off") as standby:
        url = primary.create().start().new_database()
        standby.follow(primary).start()
        primary.sql("ALTER SYSTEM SET synchronous_standby_names = '*'")
        primary.sql("SELECT pg_reload_conf()")
        eventually(lambda: primary.sql("SELECT sync_state FROM pg_stat_replication") == ["sync"])
        with pytest.raises(CannotOpen, match="it is a standby"):
            await opened(url.replace(f":{primary.port}/", f":{standby.port}/"))
        both = url.replace("@", f"@127.0.0.1:{standby.port},")
        store = await opened(both)
        await store.write(new("a"))

        # With the standby away a write is neither acknowledged nor shown, even after its limit.
        standby.crash()
        with pytest.raises(StoreUnavailable):
            await store.write(entry("a", 2, documents=[b"only on the primary"]))
        await asyncio.sleep(0.5)
        assert await store.read("a") == log("a", 1)

        primary.crash()
        with pytest.raises(StoreUnavailable):
            await store.beat()
        standby.start().sql("SELECT pg_promote()")
        await recovered(lambda: store.write(entry("a", 2)))
        assert await recovered(lambda: store.read("a")) == log("a", 2)

        await opened(both)
        assert "full_page_writes = off" in {line.get("postgres_setting") for line in logs}
