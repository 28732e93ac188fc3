"""A game's own timers, on a time that the test moves."""

import asyncio

import pytest

from tests.support.service import KEY, WITH_TABLE_GAMES, over, reaches, refused, seen_by, texts
from turnhall import EventKind, Settings, TurnhallError, bank, bot, per_move, unpack
from turnhall_service.core.commands import ending
from turnhall_service.jobs import due


def in_phase(phase):
    return lambda match: unpack(match.view)["phase"] == phase


async def seconds_left(table, made):
    match = await seen_by(table.client, made)
    return (match.timer_deadline.ToMilliseconds() - table.time) / 1000


async def test_a_timer_runs_on_across_moves_and_then_makes_a_step(table_on_each_store):
    table, client = table_on_each_store, table_on_each_store.client
    made = await client.create_match("vigil", ["Ann", "Bo"], settings=Settings(listed=True))
    for left in (20, 10):
        await table.wait(10)
        await client.make_move(made.match.id, "mutter", token=made.tokens[0])
        assert await seconds_left(table, made) == left
    assert (await client.list_matches()).matches[0].deadline == made.match.timer_deadline
    await table.wait(10)
    pause = await reaches(client, made.match.id, in_phase("pause"))
    assert (pause.revision, pause.to_move, await seconds_left(table, made)) == (4, [], 8)
    [update] = (await client.list_updates(made.match.id, after_revision=3)).updates
    kinds = [EventKind.EVENT_KIND_TIMER_ENDED, EventKind.EVENT_KIND_GAME]
    assert [event.kind for event in update.events] == kinds


async def test_an_outage_does_not_run_a_timer_down(table_on_each_store):
    table = table_on_each_store
    made = await table.client.create_match("vigil", ["Ann", "Bo"])
    await table.wait(12)
    await table.restart(away=3600)
    assert await seconds_left(table, made) == 18
    await table.wait(18)
    assert (await reaches(table.client, made.match.id, in_phase("pause"))).revision == 2


async def test_clocks_stand_still_while_a_timer_runs(table):
    made = await table.client.create_match("vigil", ["Ann", "Bo"], clock=bank(10, 1))
    await table.client.make_move(made.match.id, "act", token=made.tokens[0])
    await table.wait(30)
    await reaches(table.client, made.match.id, in_phase("pause"))
    await table.wait(8)
    day = await reaches(table.client, made.match.id, in_phase("day"))
    assert not day.HasField("timer_deadline")
    assert day.players[0].deadline.ToMilliseconds() == table.time + 10_000


@pytest.mark.parametrize(("pleads", "left"), [(False, 4), (True, 10)])
async def test_a_timer_only_interrupts_the_time_for_a_move(table, pleads, left):
    client = table.client
    made = await client.create_match("objection", ["Ann", "Bo"], clock=per_move(10))
    await table.wait(6)
    await client.make_move(made.match.id, "object", token=made.tokens[1])
    with refused("STALE_REVISION"):
        await client.make_move(made.match.id, "plead", token=made.tokens[0], seen_revision=1)
    if pleads:
        await client.make_move(made.match.id, "plead", token=made.tokens[0])
    await table.wait(20)
    match = await reaches(client, made.match.id, lambda match: not match.HasField("timer_deadline"))
    assert match.players[0].deadline.ToMilliseconds() == table.time + left * 1000


async def test_a_move_that_races_a_timer_has_one_outcome(table):
    early, late = [await table.client.create_match("vigil", ["Ann", "Bo"]) for _ in range(2)]
    await table.wait(29.999)
    await table.client.make_move(early.match.id, "act", token=early.tokens[0], seen_revision=1)
    table.time += 1
    with refused("STALE_REVISION"):
        await table.client.make_move(late.match.id, "act", token=late.tokens[0], seen_revision=1)
    for made, revision in [(early, 3), (late, 2)]:
        assert (await reaches(table.client, made.match.id, in_phase("pause"))).revision == revision


async def test_replicas_end_a_timer_once(start_service, postgres):
    url = postgres.new_database()
    one, other = [await start_service(url, **WITH_TABLE_GAMES) for _ in range(2)]
    made = await one.client.create_match("vigil", ["Ann", "Bo"])
    for _ in range(10):
        await asyncio.gather(one.wait(3), other.wait(3))
    late = [
        each.client.make_move(made.match.id, "act", token=made.tokens[0]) for each in (one, other)
    ]
    refusals = await asyncio.gather(*late, return_exceptions=True)
    assert [isinstance(each, TurnhallError) and each.reason for each in refusals] == [
        "NOT_YOUR_TURN"
    ] * 2
    assert await seen_by(one.client, made) == await seen_by(other.client, made)
    assert (await seen_by(one.client, made)).revision == 2


async def test_timers_that_fire_with_nobody_there_end_the_match(table, monkeypatch):
    monkeypatch.setattr(ending, "MOST_IDLE_TIMERS", 4)
    monkeypatch.setattr(due, "_POLL", 0.01)
    made = await table.client.create_match("vigil", ["Ann", "Bo"], options={"endless": True})
    for revision, seconds in enumerate([30, 8, 8, 8, 8], start=2):
        await table.wait(seconds)
        last = await reaches(table.client, made.match.id, lambda m, r=revision: m.revision == r)
    assert (last.outcome.reason, len(unpack(last.view)["rolls"])) == ("aborted", 4)
    assert "Nobody moved while 4 timers ran out" in last.outcome.text
    assert not last.HasField("timer_deadline")


async def test_a_bot_moves_in_a_secret_turn(table):
    made = await table.client.create_match("vigil", ["Ann", bot("search-easy")], options={"spy": 1})
    await reaches(table.client, made.match.id, lambda match: match.revision > 1)
    [_, update, *_] = (await table.client.list_updates(made.match.id)).updates
    assert texts(update) == []


async def test_a_record_holds_timers_and_gives_the_same_rolls(table):
    client, operator = table.client, await table.connect(operator_key=KEY)
    made = await client.create_match("vigil", ["Ann", "Bo"])
    for move in ("act", "mutter"):
        await client.make_move(made.match.id, move, token=made.tokens[0])
    for seconds, phase in [(30, "pause"), (8, "day")]:
        await table.wait(seconds)
        await reaches(client, made.match.id, in_phase(phase))
    for token in ("", made.host_token, made.tokens[0]):
        with refused("MATCH_NOT_OVER"):
            await client.export_match(made.match.id, token=token)
    with refused("MATCH_NOT_OVER"):
        await operator.export_match(made.match.id, as_seat=0)
    record = (await operator.export_match(made.match.id)).record
    assert record.endswith("\n\nact\n@0 mutter\n!timer\n!timer\n")
    copy = await client.import_match(record + "end\n")
    assert over(copy.match)
    played = await seen_by(await table.restart(), made)
    assert unpack(copy.match.view)["rolls"] == unpack(played.view)["rolls"]


@pytest.mark.parametrize(
    ("moves", "saying"),
    [
        ("!timer\n!timer\n!timer", "line 6: no timer is running"),
        ("act\nmutter", "line 5: nobody is waited for"),
        ("@1 act", "line 4: seat 1 is not to move"),
    ],
)
async def test_a_record_that_misplaces_a_timer_is_refused(table, moves, saying):
    with refused("BAD_RECORD", saying):
        await table.client.import_match(f"ruleset: vigil\nseats: 2\nseed: s\n{moves}")
