"""What every store does. Each test runs on both."""

import asyncio
import random
import sqlite3
from contextlib import closing

import pytest

from tests.store.samples import START, entry, feed, found, log, new, together
from turnhall_service.core.log import Moment
from turnhall_service.store.base import Conflict, Job, Query, Row, StoreUnavailable


async def test_a_log_reads_back_whole_or_from_any_document(store):
    await store.write(new("a"))
    await store.write(entry("a", 2, documents=log("a", 4)[2:]))
    reads = await asyncio.gather(*(store.read("a", first) for first in (0, 3, 5)), store.read("b"))
    assert reads == [log("a", 4), log("a", 4)[3:], [], None]


async def test_documents_and_summaries_are_kept_byte_for_byte(store):
    documents = [bytes(range(256)), b"", random.Random(1).randbytes(2_000_000)]
    await store.write(new("a", documents=documents, summary=b"\0\xff"))
    assert await store.read("a") == documents
    [row] = await store.search(Query(), None, 10)
    assert row == Row(row.number, "a", 2, b"\0\xff")


async def test_what_was_written_is_there_after_reopening(opened, place):
    store = await opened(place)
    await store.write(new("a", request_key="key", pool="pool", tags=["tag"], bot_due_at=START))
    _, cursor = await feed(store)
    await store.close()

    store = await opened(place)
    assert await store.read("a") == log("a", 1)
    assert [await store.find_request("key"), await store.find_pool("pool")] == ["a", "a"]
    assert await found(store, tags=["tag"]) == await store.claim(Job.BOT, 9, 60) == ["a"]
    await store.write(new("b"))
    assert (await feed(store, cursor))[0] == [("b", 1)]


async def test_closing_finishes_the_writes_in_flight(opened, place):
    store = await opened(place)
    writing = asyncio.create_task(store.write(new("a")))
    await asyncio.sleep(0)
    await store.close()
    await writing
    assert await (await opened(place)).read("a") == log("a", 1)


async def test_a_caller_that_gives_up_harms_nobody_in_its_group(store):
    leaver, stayer = (asyncio.create_task(store.write(new(name))) for name in "ab")
    await asyncio.sleep(0)
    leaver.cancel()
    await stayer
    assert await store.read("b") == log("b", 1)


CONFLICTS = {
    "the same id": new("old", documents=[b"x", b"y"]),
    "a past revision": entry("old", 1, tags=["loser"]),
    "a gap": entry("old", 3),
    "no such match": entry("absent", 2),
    "a taken pool": new("loser", pool="taken", request_key="fresh"),
    "a move into a taken pool": entry("old", 2, pool="taken"),
    "a used key": new("loser", request_key="used", tags=["loser"]),
    "a used key on an entry": entry("old", 2, request_key="used"),
    "a sequel that exists": entry("old", 2, request_key="fresh", sequel=new("waiting")),
    "a sequel to a past revision": entry("old", 1, sequel=new("loser")),
}


@pytest.mark.parametrize("conflict", CONFLICTS)
async def test_a_conflict_stores_nothing_and_fails_no_other_write_of_its_group(store, conflict):
    await together(store, new("old", request_key="used"), new("waiting", pool="taken"))
    _, cursor = await feed(store)

    results = await together(store, new("a"), CONFLICTS[conflict], entry("a", 2), new("z"))

    assert results == [True, False, True, True]
    assert sorted((await feed(store, cursor))[0]) == [("a", 2), ("z", 1)]
    assert await store.read("old") == log("old", 1)
    assert await store.read("loser") is await store.find_request("fresh") is None
    assert await found(store, tags=["loser"]) == []


async def test_of_rivals_in_one_group_the_first_wins(store):
    await store.write(new("a"))
    rivals = [
        *(entry("a", 2, documents=[body]) for body in (b"first", b"second")),
        *(new(name, pool="pool") for name in "bc"),
        *(new(name, request_key="key") for name in "de"),
    ]
    assert await together(store, *rivals) == [True, False] * 3
    assert await store.read("a", 2) == [b"first"]
    assert [await store.find_pool("pool"), await store.find_request("key")] == ["b", "d"]


async def test_more_writes_than_fit_in_a_group_all_go_in(store):
    names = [f"{number:032x}" for number in range(1100)]
    assert all(await together(store, *map(new, names)))
    assert await asyncio.gather(*map(store.read, names)) == [log(name, 1) for name in names]


async def test_a_sequel_is_stored_with_its_write(store):
    await store.write(new("a"))
    await store.write(entry("a", 2, sequel=new("b", tags=["tag"])))
    assert [await store.read("a"), await store.read("b")] == [log("a", 2), log("b", 1)]
    assert await found(store, tags=["tag"]) == ["b"]


async def test_a_pool_is_free_again_once_its_match_stops_waiting(store):
    await store.write(new("a", pool="pool"))
    await store.write(entry("a", 2, pool="pool"))
    assert await store.find_pool("pool") == "a"
    await store.write(entry("a", 3))
    assert await store.find_pool("pool") is None
    await store.write(new("b", pool="pool"))
    assert await store.find_pool("pool") == "b"


async def test_deleting_leaves_only_a_last_row_in_the_feed(store, wall):
    extras = {"request_key": "key", "pool": "pool", "tags": ["tag"], "bot_due_at": START}
    await store.write(new("a", listed=True, **extras))
    _, cursor = await feed(store)
    with pytest.raises(Conflict):
        await store.delete("a", 2)

    await store.delete("a", 1)

    assert await store.read("a") is await store.find_request("key") is None
    assert await found(store) == await found(store, listed_only=True) == []
    assert await store.claim(Job.BOT, 9, 60) == await store.idle(START + 1, 9) == []
    [row], _ = await store.changes(cursor, 9)
    assert (row.match_id, row.revision, row.summary) == ("a", 2, None)
    assert await together(store, entry("a", 3), new("a"), new("b", **extras)) == [0, 0, 1]
    with pytest.raises(Conflict):
        await store.delete("a", 2)


async def test_a_search_applies_every_filter(store):
    await store.write(new("a", listed=True, tags=["x", "y", "x"], movers=["ann"]))
    await store.write(new("b", ruleset="crosses", tags=["x"], movers=["bob", "ann"]))
    await store.write(new("c", listed=True, status="waiting"))
    assert await found(store) == ["c", "b", "a"]
    assert await found(store, listed_only=True) == ["c", "a"]
    assert await found(store, ruleset="crosses") == ["b"]
    assert await found(store, status="playing") == await found(store, mover="ann") == ["b", "a"]
    assert await found(store, tags=["x"]) == ["b", "a"]
    assert await found(store, tags=["x", "y"]) == ["a"]
    assert await found(store, tags=["x"], mover="bob", listed_only=True) == []


async def test_a_search_follows_later_writes(store):
    await store.write(new("a", tags=["x"], movers=["ann"], status="waiting"))
    await store.write(entry("a", 2, movers=["bob"]))
    assert await found(store, tags=["x"], mover="bob", status="playing") == ["a"]
    assert await found(store, mover="ann") == []
    await store.write(entry("a", 3, tags=[]))
    assert await found(store, tags=["x"]) == []


async def test_a_search_goes_on_from_a_number(store):
    for name in "abcde":
        await store.write(new(name, tags=["x"]))
    for query in (Query(), Query(tags=["x"])):
        first = await store.search(query, 2**63 - 1, 2)
        second = await store.search(query, first[-1].number, 2)
        assert [row.match_id for row in first + second] == list("edcb")


@pytest.mark.parametrize(
    "text",
    [
        "nul\0here",
        "'); DROP TABLE matches; --",
        "$1 ? %s \\",
        "🎲é",
        random.Random(1).randbytes(9000).hex(),
    ],
    ids=["nul", "sql", "placeholders", "unicode", "long"],
)
async def test_any_text_of_a_users_is_only_text(store, text):
    await together(store, new("a", tags=[text], movers=[text]), new("b", movers=[text[:3] + "!"]))
    assert await found(store, tags=[text]) == await found(store, mover=text) == ["a"]
    assert await found(store, mover=text.partition("\0")[0][:-1] or "x") == []
    assert await found(store, ruleset=text) == await found(store, status=text) == []


async def test_the_feed_gives_each_changed_match_once_at_its_newest(store):
    await together(store, *map(new, "abcde"))
    seen, cursor = await feed(store, page=2)
    assert seen == [(name, 1) for name in "abcde"]
    for write in (entry("d", 2), entry("b", 2), entry("d", 3)):
        await store.write(write)
    assert (await feed(store, cursor, page=1))[0] == [("b", 2), ("d", 3)]


async def test_the_cursor_of_an_empty_feed_misses_nothing(store):
    seen, cursor = await feed(store)
    await store.write(new("a"))
    assert (seen, (await feed(store, cursor))[0]) == ([], [("a", 1)])


async def test_a_cursor_that_the_store_did_not_give_is_refused(store):
    _, cursor = await feed(store)
    own = cursor.partition(".")[0]
    tails = ["", ".", ".x", ".-1", ".٣", ".5.2", "." + "9" * 14, "." + "9" * 5000]
    for bad in ["nonsense", "0123456789abcdef.0", "\0", *(own + tail for tail in tails)]:
        with pytest.raises(ValueError, match="the cursor is"):
            await store.changes(bad, 10)


async def test_idle_matches_come_oldest_first_without_those_on_a_clock(store):
    await together(
        store,
        new("newer", update_time=20),
        new("older", update_time=10),
        new("ticking", update_time=5, timeout_due_at=START * 2),
        new("recent", update_time=30),
    )
    assert [row.match_id for row in await store.idle(30, 9)] == ["older", "newer"]
    assert [row.match_id for row in await store.idle(30, 1)] == ["older"]


@pytest.mark.parametrize("job", Job)
async def test_a_due_chore_is_claimed_once_until_its_match_is_written(store, wall, job):
    due = f"{job}_due_at"
    offsets = {"second": -1, "first": -2, "third": 0, "later": 1}
    await together(store, *(new(name, **{due: START + ms}) for name, ms in offsets.items()))
    [other] = set(Job) - {job}
    assert await store.claim(other, 9, 600) == []
    assert await store.claim(job, 2, 600) == ["first", "second"]
    assert await store.claim(job, 9, 600) == ["third"]
    await together(store, entry("first", 2, **{due: START}), entry("second", 2))
    wall.time += 1
    assert await store.claim(job, 9, 600) == ["first", "later"]


async def test_a_chore_is_claimed_again_once_its_lease_is_over(store):
    await store.write(new("a", bot_due_at=START))
    assert await store.claim(Job.BOT, 9, 0.01) == ["a"]
    await asyncio.sleep(0.05)
    assert await store.claim(Job.BOT, 9, 600) == ["a"]


async def test_clocks_run_while_the_store_beats(store, wall):
    await store.write(new("a", timeout_due_at=START + 12_000))
    for _ in range(3):
        assert await store.claim(Job.TIMEOUT, 9, 600) == []
        wall.time += 4000
        await store.beat()
    assert store.now() == Moment(START + 12_000, 0)
    assert await store.claim(Job.TIMEOUT, 9, 600) == ["a"]


async def test_clocks_stand_still_in_a_gap_between_beats(store, wall):
    await store.write(new("a", timeout_due_at=START + 1000))
    wall.time += 60_000
    for _ in ("before the next beat", "and after it"):
        assert store.now() == Moment(START + 60_000, 60_000)
        assert await store.claim(Job.TIMEOUT, 9, 600) == []
        await store.beat()


async def test_clocks_stand_still_while_no_server_runs(opened, place, wall):
    store = await opened(place)
    await store.write(new("a", timeout_due_at=START + 1000))
    await store.close()
    wall.time += 3_600_000

    store = await opened(place)
    assert store.now().on_clocks == START
    assert await store.claim(Job.TIMEOUT, 9, 600) == []
    wall.time += 1000
    assert await store.claim(Job.TIMEOUT, 9, 600) == ["a"]


async def test_a_read_only_store_reads_beside_a_writer_and_cannot_write(store, opened, place):
    reader = await opened(place, read_only=True)
    await store.write(new("a"))
    assert await reader.read("a") == log("a", 1)
    with pytest.raises(StoreUnavailable):
        await reader.write(new("b"))
    assert await found(store) == ["a"]


async def test_a_column_that_a_later_format_adds_breaks_no_write(request, opened, place):
    await (await opened(place)).close()
    tables = ["store", "matches", "documents", "requests", "tags"]
    if "://" in place:
        changes = [f"ALTER TABLE turnhall.{table} ADD later text" for table in tables]
        changes.append("ALTER TYPE turnhall.write ADD ATTRIBUTE later text")
        request.getfixturevalue("postgres").sql(";".join(changes), place)
    else:
        with closing(sqlite3.connect(place)) as db:
            db.executescript(";".join(f"ALTER TABLE {table} ADD later TEXT" for table in tables))
    store = await opened(place)
    await store.write(new("a", tags=["tag"], request_key="key"))
    await store.write(entry("a", 2))
    assert await store.read(await store.find_request("key")) == log("a", 2)
    assert await found(store, tags=["tag"]) == ["a"]
