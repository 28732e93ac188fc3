"""The guarantee "Fair". Here are order and refusals; `make bench` measures the waits."""

import asyncio
import time
from collections import Counter
from pathlib import Path

import pytest

from tests.bots import toy_games
from tests.support import wild_game
from tests.support.engine import until, worker_that_wrote
from tests.support.service import GAMES, KEY, over, play, reaches, refused
from turnhall import OfferKind, TurnhallError, bank, bot
from turnhall_service.api.admission import Policy
from turnhall_service.concurrency import TimeSlicer
from turnhall_service.core.access import Caller
from turnhall_service.core.referee import Move
from turnhall_service.core.refusal import Refusal
from turnhall_service.engine import bot_pool
from turnhall_service.fairness import Limiter, Limits
from turnhall_service.store.base import Job

HEAD = "ruleset: count\nseats: 1\noptions: goal=1000000\n"
PLUGINS = tuple(map(Path, (GAMES, toy_games.__file__, wild_game.__file__)))


@pytest.fixture
async def start(start_service, tmp_path):
    """Start a service with the default limits."""
    usual = {"limits": Limits(), "plugins": PLUGINS}
    return lambda **settings: start_service(tmp_path / "turnhall.db", **usual | settings)


async def cancelled(calls):
    for call in calls:
        call.cancel()
    return await asyncio.gather(*calls, return_exceptions=True)


@pytest.mark.parametrize("heavy", ["imports", "title lines", "old history"])
async def test_moves_go_ahead_of_a_heavy_callers_work_even_from_the_same_address(start, heavy):
    service = await start()
    client, other = service.client, await service.connect(timeout=600)
    made = await client.create_match("count", ["Ann", "Bo"])
    if heavy == "old history":
        old = (await other.import_match(HEAD + "add 1\n" * 600)).match.id
        calls = [other.list_updates(old, after_revision=300, page_size=200) for _ in range(100)]
    else:
        record = HEAD + "add 1\n" * 9999 if heavy == "imports" else "note:\n" * 87_000 + HEAD
        calls = [other.import_match(record) for _ in range(40)]
    calls = [asyncio.ensure_future(call) for call in calls]
    if heavy != "old history":
        await asyncio.wait(calls, return_when=asyncio.FIRST_COMPLETED)
    for turn in range(10):
        await client.make_move(made.match.id, "add 1", token=made.tokens[turn % 2])
    assert not all(call.done() for call in calls)
    results = await cancelled(calls)
    assert {each.reason for each in results if isinstance(each, TurnhallError)} <= {"BUSY"}


async def test_slices_go_to_each_owner_in_turn_however_many_tasks_one_has():
    slicer, turns = TimeSlicer(), []

    async def work(owner):
        while len(turns) < 30:
            await slicer.pause(owner)
            turns.append(owner)
            time.sleep(0.005)  # noqa: ASYNC251 (work that fills a slice)

    await asyncio.gather(*(work("heavy") for _ in range(20)), work("light"))
    assert Counter(turns[:30])["light"] >= 14


def test_heavy_callers_cannot_take_the_room_or_the_rate_that_moves_and_light_callers_need():
    limiter = Limiter(Limits(calls_at_once=400, address_calls_at_once=200), lambda: 0)
    heavy, second = (limiter.account(Caller(), address) for address in ("192.0.2.1", "192.0.2.2"))
    limiter.begin_call(heavy, 200, is_move=False)
    with pytest.raises(Refusal, match="200 at once for each address"):
        limiter.begin_call(heavy, 1, is_move=False)
    limiter.begin_call(second, 50, is_move=False)
    with pytest.raises(Refusal, match="overloaded"):
        limiter.begin_call(second, 1, is_move=False)
    for number in range(50):
        limiter.begin_call(limiter.account(Caller(), f"198.51.100.{number}"), 1, is_move=False)
    with pytest.raises(Refusal, match="overloaded"):
        limiter.begin_call(limiter.account(Caller(), "192.0.2.3"), 1, is_move=False)
    limiter.begin_call(heavy, 100, is_move=True)

    limiter.charge(Caller(), "192.0.2.1", 5000)
    with pytest.raises(Refusal, match="1000 calls a second"):
        limiter.charge(Caller(), "192.0.2.1", 1)
    limiter.charge(Caller("token"), "192.0.2.1", 1, is_move=True)


async def test_a_long_list_is_refused_and_a_large_request_counts_as_many_calls(start):
    client = (await start(limits=Limits(address_rate=40))).client
    with refused("BAD_FIELD", "players has more than 1000 items"):
        await client.create_match("count", [None] * 1001)
    with refused("BUSY", "40 calls a second"):
        await client.import_match("#" * 400_000)


async def test_the_quota_of_matches_counts_rematches_and_spares_repeats_and_the_operator(start):
    service = await start(limits=Limits(match_quota=3), policy=Policy((KEY,), open_lobby=True))
    client, request_id = service.client, "a-request-id-to-repeat"
    made = await client.create_match("count", ["Ann"], request_id=request_id)
    await client.resign(made.match.id, token=made.tokens[0])
    await client.make_offer(made.match.id, OfferKind.OFFER_KIND_REMATCH, token=made.tokens[0])
    last = await client.import_match(HEAD)
    for call in (client.create_match("count", ["Ann"]), client.quick_match("a", "starslide", "Al")):
        with refused("BUSY", "3 matches an hour for each address"):
            await call
    assert (await client.create_match("count", ["Ann"], request_id=request_id)) == made
    assert (await play(client, last, "add 1")).match.revision == 2
    await (await service.connect(operator_key=KEY)).create_match("count", ["Ann"])


@pytest.mark.parametrize("limited", [True, False])
async def test_the_quota_of_bytes_holds_unless_the_limits_are_off(start, limited):
    client = (await start(limits=Limits(per_caller=limited, storage_quota=1))).client
    record = "ruleset: say\nseats: 1\n" + f"{'x' * 490}\n" * 900
    await client.import_match(record)
    if limited:
        with refused("BUSY", "1 MiB an hour for each address"):
            await client.import_match(record)
    else:
        await client.import_match(record)


@pytest.mark.parametrize(
    ("quota", "words", "seconds"),
    [(3, "10 minutes", 600), (70, "26 seconds", 26), (5000, "a second", 1)],
)
def test_a_quota_says_how_long_to_wait(quota, words, seconds):
    now = [0.0]
    account = Limiter(Limits(match_quota=quota), lambda: now[0]).account(Caller(), "192.0.2.1")
    for _ in range(quota):
        account.pay_for_match(0)
    with pytest.raises(Refusal, match=f"; try again in {words}$"):
        account.pay_for_match(0)
    now[0] += seconds
    account.pay_for_match(0)


def test_a_caller_with_few_but_heavy_calls_is_told_why_they_are_too_many():
    limiter = Limiter(Limits(), lambda: 0)
    account = limiter.account(Caller(), "192.0.2.1")
    limiter.begin_call(account, 1500, is_move=False)
    with pytest.raises(Refusal, match="at once for each address, and an import counts as many"):
        limiter.begin_call(account, 100, is_move=False)
    with pytest.raises(Refusal, match="and a large request or an import counts as many"):
        limiter.charge_for_bytes(Caller(), "192.0.2.1", 5001)


def test_a_quota_refills():
    now = [0.0]
    account = Limiter(Limits(match_quota=60), lambda: now[0]).account(Caller(), "192.0.2.1")
    for allowed in (60, 1):
        for _ in range(allowed):
            account.pay_for_match(1000)
        with pytest.raises(Refusal):
            account.pay_for_match(1000)
        now[0] += 60


async def test_a_waiting_persons_bot_is_due_before_bots_alone_and_callers_take_turns(start):
    service = await start(policy=Policy((KEY,), open_lobby=True))
    # From here on the service claims no bot's turn, so the test can look at their order.
    service.server.readiness.drain()
    heavy, light = service.client, await service.connect(operator_key=KEY)

    async def table(client, *players):
        return (await client.create_match("count", players)).match.id

    hard = bot("search-hard")
    alone = [await table(heavy, hard, hard) for _ in range(2)]
    awaited = [await table(heavy, hard, "Eve") for _ in range(3)]
    others_alone, others_awaited = await table(light, hard, hard), await table(light, hard, "Al")
    order = await service.server.store.claim(Job.BOT, 10, 60)
    assert order[:4] == [others_awaited, *awaited]
    assert order[4:] in ([alone[0], others_alone, alone[1]], [others_alone, *alone])


async def test_a_full_queue_of_hints_makes_way_for_another_caller(start, tmp_path, monkeypatch):
    monkeypatch.setattr(bot_pool, "_GRACE", 600)
    service = await start(policy=Policy((KEY,), open_lobby=True), bot_queue=3)
    heavy, light = service.client, await service.connect(operator_key=KEY)
    note, answered = tmp_path / "note", []
    held = await heavy.create_match("moody", ["Eve"], options={"mood": "wait", "note": str(note)})

    async def hint(client, made, name):
        await client.suggest_move(made.match.id, token=made.tokens[0])
        answered.append(name)

    first = asyncio.ensure_future(hint(heavy, held, "held"))
    await asyncio.to_thread(worker_that_wrote, note)
    eves, als = [await each.create_match("moody", ["Al"]) for each in (heavy, light)]
    queued = [asyncio.ensure_future(hint(heavy, eves, "heavy")) for _ in range(3)]
    await until(lambda: service.server.engine.bots.free == 0)
    last = asyncio.ensure_future(hint(light, als, "light"))
    [pushed_out], _ = await asyncio.wait(queued, return_when=asyncio.FIRST_COMPLETED)
    assert pushed_out.exception().reason == "BUSY"
    note.unlink()
    await asyncio.wait([first, last, *queued])
    assert Counter(answered) == {"held": 1, "light": 1, "heavy": 2}


async def test_a_move_counts_from_its_arrival_and_the_next_clock_from_its_result(start, tmp_path):
    service = await start(rules_timeout=600)
    client, notes = service.client, {"notes": str(tmp_path)}
    made = await client.create_match("wild", ["Ann"], options=notes, clock=bank(10))
    await service.wait(4)
    move = asyncio.ensure_future(client.make_move(made.match.id, "wait", token=made.tokens[0]))
    await asyncio.to_thread(worker_that_wrote, tmp_path / "wait")
    await service.wait(20)
    (tmp_path / "wait").unlink()
    await move
    match = (await client.get_match(made.match.id)).match
    assert match.players[0].deadline.ToMilliseconds() - service.time == 6000
    await service.restart()
    assert (await service.server.hall.history(match.id)).match.deadline - service.time == 6000


async def test_a_move_that_arrived_in_time_counts_though_it_waited_its_turn(start):
    service = await start()
    client, hall = service.client, service.server.hall
    made = await client.create_match("count", ["Ann", "Bo"], clock=bank(10))
    moves = []

    async def hold_up():
        await service.wait(9)
        move = hall.submit(made.match.id, Caller(operator=True, seat=0), Move("add 1"))
        moves.append(asyncio.create_task(move))
        await asyncio.sleep(0)
        await service.wait(5)

    await hall.room(made.match.id).lock.run(hold_up)
    await moves[0]
    match = await reaches(client, made.match.id, lambda match: match.revision == 2)
    assert (over(match), match.players[0].time_left.seconds) == (False, 1)
