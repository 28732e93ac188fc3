"""Clocks, on a time that the test moves."""

import asyncio
import json
import sqlite3
from contextlib import closing

import pytest

from tests.support.service import over, play, reaches, refused
from turnhall import OfferKind, TurnhallError, bank, bot, per_move


@pytest.fixture
async def service(start_service, tmp_path):
    return await start_service(tmp_path / "turnhall.db")


async def seconds_left(service, made):
    """Return what each clock holds, and whether it runs."""
    match = (await service.client.get_match(made.match.id)).match
    return [
        ((player.deadline.ToMilliseconds() - service.time) / 1000, "runs")
        if player.HasField("deadline")
        else (player.time_left.ToMilliseconds() / 1000, "stands")
        for player in match.players
    ]


async def test_a_bank_is_charged_for_thought_and_gains_its_increment(service):
    made = await service.client.create_match("count", ["Ann", None], clock=bank(60, 2))
    await service.wait(30)
    assert await seconds_left(service, made) == [(60, "stands"), (60, "stands")]
    await service.client.join_match(made.match.id, "Bo")
    await service.wait(10)
    assert await seconds_left(service, made) == [(50, "runs"), (60, "stands")]
    await play(await service.restart(), made, "add 1")
    assert await seconds_left(service, made) == [(52, "stands"), (60, "runs")]


async def test_a_limit_for_each_move_starts_afresh(service):
    made = await service.client.create_match("count", ["Ann"], clock=per_move(10))
    for _ in range(3):
        await service.wait(9)
        await play(service.client, made, "add 1")
        assert await seconds_left(service, made) == [(10, "runs")]


async def test_a_timeout_is_enforced_with_nobody_connected_after_a_restart(service):
    made = await service.client.create_match("count", ["Ann", "Bo"], clock=per_move(10))
    await service.restart()
    await service.wait(10)
    # Listing the store loads no match, so only the job can have enforced the timeout.
    async with asyncio.timeout(60):
        while len(await service.server.store.read(made.match.id)) < 3:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    outcome = (await service.client.get_match(made.match.id)).match.outcome
    assert (outcome.reason, list(outcome.winners), list(outcome.forfeited)) == ("timeout", [1], [0])
    assert await seconds_left(service, made) == [(0, "stands"), (10, "stands")]


async def test_an_outage_is_not_charged(service):
    made = await service.client.create_match("count", ["Ann", "Bo"], clock=bank(60))
    await service.wait(20)
    for _ in range(2):
        client = await service.restart(away=3600)
        assert await seconds_left(service, made) == [(40, "runs"), (60, "stands")]
    await service.wait(39)
    await play(client, made, "add 1")
    assert await seconds_left(service, made) == [(1, "stands"), (60, "runs")]


async def test_a_move_that_races_the_flag_has_one_outcome(service):
    client = service.client
    matches = [await client.create_match("count", ["Ann", "Bo"], clock=bank(3)) for _ in range(20)]

    async def move(made):
        try:
            await client.make_move(made.match.id, "add 1", token=made.tokens[0])
        except TurnhallError as refusal:
            return refusal.reason
        return "moved"

    await service.wait(2.999)
    early = [asyncio.create_task(move(made)) for made in matches[:-1]]
    await early[0]
    service.time += 1
    results = [*await asyncio.gather(*early), await move(matches[-1])]
    assert (results[0], results[-1]) == ("moved", "MATCH_OVER")
    for made, result in zip(matches, results, strict=True):
        match = (await client.get_match(made.match.id)).match
        assert (match.revision, match.outcome.reason) == (2, "" if result == "moved" else "timeout")


async def test_nobody_wins_when_both_flags_fall_at_once(service):
    made = await service.client.create_match("sealed", ["Ann", "Bo"], clock=per_move(3))
    await service.wait(3)
    outcome = (await reaches(service.client, made.match.id, over)).outcome
    assert (list(outcome.winners), list(outcome.forfeited), outcome.draw) == ([], [0, 1], False)


async def test_a_simultaneous_move_stops_only_its_own_clock(service):
    made = await service.client.create_match("sealed", ["Ann", "Bo"], clock=bank(10))
    await service.wait(4)
    await play(service.client, made, "low")
    await service.wait(2)
    assert await seconds_left(service, made) == [(6, "stands"), (4, "runs")]


async def test_a_bot_takes_over_from_one_of_three_who_runs_out_of_time(service):
    made = await service.client.create_match("count", ["Ann", "Bo", bot("random")], clock=bank(3))
    await service.wait(3)
    match = await reaches(service.client, made.match.id, lambda match: match.to_move == [1])
    assert (match.players[0].forfeited, match.players[0].bot, over(match)) == (True, "best", False)
    with refused("FORFEITED"):
        await service.client.make_move(match.id, "add 1", token=made.tokens[0])


async def take_back(service, made, seat):
    client, kind = service.client, OfferKind.OFFER_KIND_TAKEBACK
    [offer] = (await client.make_offer(made.match.id, kind, token=made.tokens[seat])).match.offers
    await client.answer_offer(
        made.match.id, offer.revision, accept=True, token=made.tokens[1 - seat]
    )


async def test_a_takeback_returns_the_increment_of_each_move_that_it_undoes(service):
    made = await service.client.create_match("count", ["Ann", "Bo"], clock=bank(60, 30))
    for _ in range(5):
        await service.wait(1)
        await play(service.client, made, "add 1")
        await take_back(service, made, 0)
    assert await seconds_left(service, made) == [(55, "runs"), (60, "stands")]
    await play(service.client, made, "add 1", "add 1")
    await service.wait(10)
    await take_back(service, made, 0)
    await service.restart()
    assert await seconds_left(service, made) == [(45, "runs"), (60, "stands")]


async def test_returning_an_increment_that_has_been_spent_does_not_lose_the_game(service):
    made = await service.client.create_match("count", ["Ann", "Bo"], clock=bank(10, 30))
    await play(service.client, made, "add 1", "add 1")
    await service.wait(28)
    await take_back(service, made, 0)
    assert await seconds_left(service, made) == [(5, "runs"), (10, "stands")]


async def test_a_takeback_of_the_first_release_keeps_its_increment(service):
    made = await service.client.create_match("count", ["Ann", "Bo"], clock=bank(60, 30))
    await play(service.client, made, "add 1")
    await take_back(service, made, 0)
    with closing(sqlite3.connect(service.config.store)) as db, db:
        [[body]] = db.execute("SELECT body FROM documents WHERE revision = 4")
        entry = json.loads(body) | {"act": {"kind": "took_back", "moves": 1}}
        db.execute("UPDATE documents SET body = ? WHERE revision = 4", [json.dumps(entry).encode()])
    await service.restart()
    assert await seconds_left(service, made) == [(90, "runs"), (60, "stands")]
