"""Several PostgreSQL stores on one database."""

import asyncio
import random
import time

import asyncpg
import pytest

from tests.store.samples import START, entry, feed, found, log, new, together, until
from turnhall_service.core.log import Moment
from turnhall_service.store.base import Conflict, Job
from turnhall_service.store.opening import open_store


@pytest.fixture
async def one(opened, url):
    return await opened(url)


@pytest.fixture
async def other(opened, url):
    return await opened(url)


@pytest.fixture
async def outsider(url):
    """Make connections of the test's own, with which to hold transactions open."""
    made = []

    async def connect():
        made.append(await asyncpg.connect(url, server_settings={"search_path": "turnhall"}))
        return made[-1]

    yield connect
    for each in made:
        each.terminate()


async def test_racing_batches_have_one_winner_for_each_prize_and_never_deadlock(opened, url):
    stores, chance = [await opened(url) for _ in range(3)], random.Random(5)
    names = [f"m{number}" for number in range(20)]
    await together(stores[0], *(new(name, pool=f"{name} 1") for name in names))

    def rivals(replica, lap):
        """Each lap has a revision, a key, a pool and a sequel to be won for each name."""
        for name in names:
            own, prize = f"{name} {lap} {replica}", f"{name} {lap}"
            yield ("revision", name), entry(name, lap, sequel=new(f"sequel {own}"))
            yield ("key", name), new(f"key {own}", request_key=prize)
            yield ("pool", name), new(f"pool {own}", pool=f"open {prize}")
            yield ("id", name), new(f"id {prize}")

    for lap in range(2, 8):
        batches = [chance.sample([*rivals(replica, lap)], 80) for replica in range(3)]
        results = await asyncio.gather(
            *(
                together(store, *(write for _, write in batch))
                for store, batch in zip(stores, batches, strict=True)
            )
        )
        won = [
            prize
            for batch, stored in zip(batches, results, strict=True)
            for (prize, _), went_in in zip(batch, stored, strict=True)
            if went_in
        ]
        assert sorted(won) == sorted(prize for prize, _ in rivals(0, lap))
    assert len(await found(stores[0])) == 20 + 6 * 80


async def test_a_replica_that_freezes_after_sending_a_batch_holds_no_lock(one, postgres, url):
    await one.write(new("a"))
    writing = asyncio.create_task(one.write(entry("a", 2)))
    for _ in range(5):
        await asyncio.sleep(0)
    # The event loop stands still from here, as it does in a stopped process.
    deadline = time.monotonic() + 60
    look = "SELECT revision FROM turnhall.matches FOR UPDATE"
    while (seen := postgres.sql(look, url)) != ["2"] and time.monotonic() < deadline:
        pass
    assert not writing.done()
    assert seen == ["2"]
    await asyncio.gather(writing, return_exceptions=True)


async def test_a_replica_hears_of_others_writes_and_not_of_its_own(one, other):
    heard = []
    one.listen(heard.append)
    await one.write(new("own"))
    names = [f"{number:032x}" for number in range(500)]
    await together(other, *map(new, names), new("own"))
    await other.write(entry("own", 2, sequel=new("sequel")))
    await other.delete("sequel", 1)
    await until(lambda: len(heard) >= 503)
    assert heard == [*names, "own", "sequel", "sequel"]


async def test_the_feed_goes_on_past_open_transactions_and_misses_none_of_them(one, outsider):
    await together(one, *map(new, "abcdef"))
    _, cursor = await feed(one)
    touch = "UPDATE matches SET revision = 2, change = this_change() WHERE id = ANY ($1)"
    first, second = await outsider(), await outsider()
    for connection, names in ((first, "abc"), (second, "de")):
        await connection.execute("BEGIN")
        await connection.execute(touch, [*names])
    await one.write(entry("f", 2))

    seen, cursor = await feed(one, cursor)
    assert seen == [("f", 2)]
    await second.execute("COMMIT")
    [row], cursor = await one.changes(cursor, 1)
    await first.execute("COMMIT")
    seen, cursor = await feed(one, cursor, page=1)
    assert [row.match_id, *(name for name, _ in seen)] == list("dabce")
    assert cursor.count(".") == 1


@pytest.mark.parametrize("seed", range(4))
async def test_the_feed_is_exact_in_any_order_of_commits_and_pages(one, outsider, seed):
    chance, names = random.Random(seed), [f"m{number}" for number in range(30)]
    await together(one, *map(new, names))
    connections = [await outsider() for _ in range(4)]
    touch = """
        UPDATE matches SET revision = revision + 1, change = this_change() WHERE number IN (
            SELECT number FROM matches WHERE id = ANY ($1) FOR UPDATE SKIP LOCKED
        )
    """
    latest, cursor = {}, ""

    def note(changes):
        for name, revision in changes:
            assert revision > latest.get(name, 0)
            latest[name] = revision

    for _ in range(150):
        connection = chance.choice(connections)
        if not connection.is_in_transaction():
            await connection.execute("BEGIN")
            await connection.execute(touch, chance.sample(names, 3))
        elif chance.random() < 0.6:
            await connection.execute(chance.choice(["COMMIT", "COMMIT", "ROLLBACK"]))
        rows, cursor = await one.changes(cursor, chance.randint(1, 3))
        note((row.match_id, row.revision) for row in rows)
        if not rows:
            assert latest == dict((await feed(one))[0])
    note((await feed(one, cursor))[0])
    assert latest == dict((await feed(one))[0])


async def test_the_feed_starts_again_after_a_restore_from_another_cluster(opened, url, postgres):
    store = await opened(url)
    await store.write(new("a"))
    _, cursor = await feed(store)
    await store.close()
    postgres.sql("UPDATE turnhall.matches SET change = change + 1000000000", url)

    store = await opened(url)
    with pytest.raises(ValueError, match="not one of this store's"):
        await store.changes(cursor, 9)
    seen, cursor = await feed(store)
    await store.write(new("b"))
    assert (seen, (await feed(store, cursor))[0]) == ([("a", 1)], [("b", 1)])


async def test_replicas_never_claim_the_same_chore_and_a_claim_outlives_its_replica(one, other):
    names = [f"m{number:02}" for number in range(60)]
    await together(one, *(new(name, bot_due_at=START) for name in names))
    claims = await asyncio.gather(*(each.claim(Job.BOT, 10, 600) for each in [one, other] * 3))
    assert sorted(name for claim in claims for name in claim) == names
    await one.close()
    assert await other.claim(Job.BOT, 10, 600) == []


async def test_a_frozen_replica_adds_no_downtime_and_cannot_write_on_its_stale_time(
    one, other, wall
):
    await together(one, new("timed", timeout_due_at=START + 60_000), new("untimed"))
    for _ in range(10):
        wall.time += 3000
        await other.beat()

    # It takes its own absence for an outage, and would start the rival's clock 30 seconds ago.
    assert one.now().on_clocks == START
    stale = [entry("timed", 2), new("late", timeout_due_at=START + 1), entry("untimed", 2)]
    assert await together(one, *stale) == [False, False, True]

    assert one.now() == other.now() == Moment(START + 30_000, 0)
    await one.write(entry("timed", 2))
    assert await other.read("timed") == log("timed", 2)


@pytest.mark.parametrize("another_is_back_first", [False, True])
async def test_a_flag_that_was_decided_as_an_outage_began_is_not_called_after_it(
    one, other, wall, another_is_back_first
):
    await one.write(new("a", timeout_due_at=START + 2000))
    wall.time += 3000
    assert one.now().on_clocks > START + 2000
    wall.time += 20_000
    if another_is_back_first:
        await other.beat()

    with pytest.raises(Conflict):
        await one.write(entry("a", 2))
    assert one.now().on_clocks == START
    assert await one.claim(Job.TIMEOUT, 9, 600) == []


async def test_the_time_is_the_databases_and_not_this_machines(url, monkeypatch):
    truth = time.time_ns
    monkeypatch.setattr(time, "time_ns", lambda: truth() + 3600 * 10**9)
    before = truth() // 10**6
    store = await open_store(url)
    times = [store.now().time]
    await asyncio.sleep(0.05)
    times.append(store.now().time)
    await store.close()
    assert before <= times[0] < times[1] <= truth() // 10**6 + 1


async def test_a_clock_is_not_set_by_a_downtime_that_has_since_proved_wrong(one):
    timed = {"timeout_due_at": START + 1000}
    writes = new("a", downtime=7, **timed), new("b", downtime=0, **timed), new("c", downtime=7)
    assert await together(one, *writes) == [False, True, True]
