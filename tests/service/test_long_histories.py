"""What a long match costs, counted in moves that are made again and in bytes, and never in time."""

import asyncio
import gc
import random

import pytest

from tests.support.service import play, refused
from turnhall import OfferKind
from turnhall_ruleset.hosting import Game
from turnhall_service.api import updates
from turnhall_service.core.access import SPECTATOR
from turnhall_service.engine import runner
from turnhall_service.engine.engine import Isolate
from turnhall_service.hall.history import History

TAKEBACK = OfferKind.OFFER_KIND_TAKEBACK


@pytest.fixture
async def service(start_service, tmp_path):
    return await start_service(tmp_path / "turnhall.db", isolate=Isolate.NONE)


@pytest.fixture
def replayed(monkeypatch):
    """The moves that the rules have been asked to make a second time."""
    moves, replay = [], Game.replay
    monkeypatch.setattr(Game, "replay", lambda *args: moves.append(args[2]) or replay(*args))
    return moves


async def long_match(client, moves):
    return await client.import_match(
        "ruleset: count\nseats: 1\noptions: goal=1000000\n" + "add 1\n" * moves
    )


@pytest.mark.parametrize("after", [10, 1000, 1940])
async def test_a_page_anywhere_replays_little_more_than_itself(service, replayed, after):
    made = await long_match(service.client, 2000)
    page = await service.client.list_updates(made.match.id, after_revision=after, page_size=50)
    assert [update.match.board for update in page.updates] == [
        f"total {total}" for total in range(after, after + 50)
    ]
    assert len(replayed) <= 50 + 32


async def test_takebacks_are_cheap_to_make_and_to_load(service, replayed):
    made = await long_match(service.client, 1000)
    for _ in range(30):
        await service.client.make_offer(made.match.id, TAKEBACK, token=made.tokens[0])
        await play(service.client, made, "add 2")
    assert len(replayed) <= 32

    replayed.clear()
    client = await service.restart()
    assert (await client.get_match(made.match.id)).match.board == "total 1001"
    assert len(replayed) <= 1030 + 30 * 32


async def test_those_who_ask_together_share_a_load_which_outlasts_them(service, replayed):
    made = await long_match(service.client, 3000)
    await service.restart()
    hall, store = service.server.hall, service.server.store
    reads, read = [], store.read
    store.read = lambda *args: reads.append(args) or read(*args)

    async def look():
        history = await hall.history(made.match.id)
        return await history.snapshot(history.match.revision)

    while len(replayed) < 3000:
        impatient = [asyncio.create_task(look()) for _ in range(5)]
        await asyncio.sleep(0.002)
        for caller in impatient:
            caller.cancel()
    assert (await look()).position.sight(None).board == "total 3000"
    assert (len(reads), len(replayed)) == (1, 3000)


def histories_in_memory():
    gc.collect()
    return sum(isinstance(each, History) for each in gc.get_objects())


async def test_watched_matches_leave_a_full_cache_and_come_back_when_they_change(service):
    client, cache = service.client, service.server.hall._rooms.cache
    others = histories_in_memory()
    cache.spare = 500_000
    watched = []
    for _ in range(8):
        made = await long_match(client, 400)
        watched.append((made, client.watch_match(made.match.id)))
        await anext(watched[-1][1])
    assert 0 < histories_in_memory() - others == len(cache.sizes) <= 2
    assert sum(cache.sizes.values()) <= 500_000
    for made, stream in watched:
        await play(client, made, "add 2")
        assert (await anext(stream)).match.board == "total 402"


async def test_large_views_count_against_the_cache(service):
    cache = service.server.hall._rooms.cache
    await service.client.create_match("bulky", ["Ann"], options={"padding": 500_000})
    assert sum(cache.sizes.values()) > 1_000_000


async def test_an_outage_does_not_pile_up_updates(service):
    made = await service.client.create_match("count", ["Ann"])
    snapshot = await (await service.server.hall.history(made.match.id)).snapshot(1)
    for downtime in range(100):
        updates.update(snapshot, SPECTATOR, downtime)
    assert len(updates._serialized[snapshot].updates) <= 2


async def test_a_deleted_match_ends_a_watch_whose_history_has_left_the_cache(service):
    service.server.hall._rooms.cache.spare = 0
    made = await service.client.create_match("count", ["Ann"])
    stream = service.client.watch_match(made.match.id)
    await anext(stream)
    await service.client.delete_match(made.match.id, token=made.host_token)
    with refused("MATCH_NOT_FOUND"):
        await anext(stream)


@pytest.mark.parametrize("isolate", [Isolate.NONE, Isolate.PLUGINS])
async def test_every_old_revision_reads_as_it_did_live(
    start_service, tmp_path, monkeypatch, isolate
):
    # In this process, every replay now pauses after one move.
    monkeypatch.setattr(runner, "SLICE", 0)
    service = await start_service(tmp_path / "turnhall.db", isolate=isolate)
    client, chance = service.client, random.Random(12)
    made = await client.create_match("count", ["Ann"], options={"goal": 10_000})
    match_id, token = made.match.id, made.tokens[0]
    live = [made.match]
    while len(live) < 400:
        if TAKEBACK in live[-1].possible_offers and chance.random() < 0.4:
            answer = await client.make_offer(match_id, TAKEBACK, token=token)
        else:
            move = chance.choices(["add 1", "add 2", "roll"], [10, 10, 1])[0]
            answer = await client.make_move(match_id, move, token=token)
        live.append(answer.match)

    client = await service.restart()
    for after in chance.sample(range(400), 40):
        page = await client.list_updates(match_id, after_revision=after, page_size=9, token=token)
        assert [update.match for update in page.updates] == live[after : after + 9]
