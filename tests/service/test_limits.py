"""Limits, and expiry."""

import asyncio
from ipaddress import ip_network
from itertools import islice

import pytest
from structlog.testing import capture_logs

from tests.support.plain_watch import plain_watch
from tests.support.service import play, refused
from turnhall import TurnhallError, per_move
from turnhall_service import server
from turnhall_service.api.admission import Policy, address_of
from turnhall_service.config import Config
from turnhall_service.core import referee
from turnhall_service.core.access import Caller
from turnhall_service.core.refusal import Refusal
from turnhall_service.fairness import Limiter, Limits
from turnhall_service.transports.address import Address

DAY = 86_400


@pytest.mark.parametrize(
    ("caller", "whose", "rate"),
    [
        (Caller("token"), "seat", 2),
        (Caller(), "address", 4),
        (Caller(operator=True), "operator", 8),
    ],
)
def test_a_rate_allows_a_burst_and_then_refills(caller, whose, rate):
    now = [0.0]
    limiter = Limiter(Limits(seat_rate=2, address_rate=4, operator_rate=8), lambda: now[0])
    for allowed in (5 * rate, rate):
        for _ in range(allowed):
            limiter.charge(caller, "192.0.2.1", 1)
        with pytest.raises(Refusal, match=f"{rate} calls a second for each {whose}"):
            limiter.charge(caller, "192.0.2.1", 1)
        limiter.charge(Caller("another token"), "192.0.2.2", 1)
        now[0] += 1


@pytest.mark.parametrize(
    ("peer", "forwarded", "address"),
    [
        ("192.0.2.1", "198.51.100.1", "192.0.2.1"),
        ("127.0.0.1", "203.0.113.9, 198.51.100.1, 127.0.0.2", "198.51.100.1"),
        ("::ffff:127.0.0.1", "198.51.100.1", "198.51.100.1"),
        ("127.0.0.1", "203.0.113.7:51234", "203.0.113.7"),
        ("127.0.0.1", "[2001:db8::7]:51234, 127.0.0.2:80", "2001:db8::/64"),
        ("127.0.0.1", "nonsense", "127.0.0.1"),
        ("2001:db8::1:2", "", "2001:db8::/64"),
    ],
)
def test_only_a_trusted_proxy_can_say_who_calls(peer, forwarded, address):
    assert (
        address_of(peer, [("x-forwarded-for", forwarded)], (ip_network("127.0.0.0/8"),)) == address
    )


async def test_a_flood_from_one_seat_is_refused_and_spares_the_other(start_service, tmp_path):
    client = (await start_service(tmp_path / "turnhall.db", limits=Limits(seat_rate=1))).client
    made = await client.create_match("count", ["Ann", "Bo"])
    with refused("BUSY", "1 calls a second for each seat"):
        await asyncio.gather(
            *(client.get_match(made.match.id, token=made.tokens[0]) for _ in range(50))
        )
    await client.get_match(made.match.id, token=made.tokens[1])


@pytest.mark.parametrize(
    ("limits", "saying"),
    [(Limits(watchers=2), "2 for each server"), (Limits(address_watchers=2), "2 for each address")],
)
async def test_a_watcher_too_many_is_refused_until_one_leaves(
    start_service, tmp_path, limits, saying
):
    client = (await start_service(tmp_path / "turnhall.db", limits=limits)).client
    made = await client.create_match("count", ["Ann"])
    streams = [plain_watch(client.address, made.match.id), client.watch_match(made.match.id)]
    for stream in streams:
        await anext(stream)
    with refused("BUSY", saying):
        await client.list_updates(made.match.id, wait=1)
    await play(client, made, "add 1")
    await streams[0].aclose()
    await until_allowed(lambda: client.list_updates(made.match.id, wait=1))
    await anext(another := client.watch_match(made.match.id))
    await streams[1].aclose()
    await until_allowed(lambda: client.list_updates(made.match.id, wait=1))
    await another.aclose()


async def until_allowed(call):
    async with asyncio.timeout(60):
        while True:
            try:
                return await call()
            except TurnhallError:
                await asyncio.sleep(0.02)


async def test_overload_is_shed_and_what_was_admitted_finishes(start_service, tmp_path):
    service = await start_service(tmp_path / "turnhall.db", limits=Limits(calls_at_once=5))
    made = await service.client.create_match("count", ["Ann"])
    moves = []

    async def flood():
        moves[:] = [
            asyncio.ensure_future(
                service.client.make_move(made.match.id, "add 1", token=made.tokens[0])
            )
            for _ in range(20)
        ]
        for shed in islice(asyncio.as_completed(moves), 15):
            with refused("BUSY", "5 calls at once"):
                await shed

    await service.server.hall.room(made.match.id).lock.run(flood)
    await asyncio.wait(moves)
    assert (await service.client.get_match(made.match.id)).match.revision == 6


async def test_a_match_at_the_longest_log_can_still_be_resigned(client, monkeypatch):
    monkeypatch.setattr(referee, "LONGEST_LOG", 3)
    made = await client.create_match("count", ["Ann"])
    with refused("LIMIT_REACHED", "at most 3 revisions"):
        await play(client, made, "add 1", "add 1", "add 1")
    assert (await client.resign(made.match.id, token=made.tokens[0])).match.revision == 4


async def test_a_pools_table_that_is_worn_out_makes_way_for_a_new_one(client, monkeypatch):
    monkeypatch.setattr(referee, "LONGEST_LOG", 2)
    ann = await client.quick_match("club", "starslide", "Ann")
    await client.leave_match(ann.match.id, token=ann.token)
    assert (await client.quick_match("club", "starslide", "Bo")).match.revision == 1


async def test_expiry_deletes_old_matches_but_spares_a_running_clock(start_service, tmp_path):
    service = await start_service(tmp_path / "turnhall.db")
    old, touched = [await service.client.create_match("count", ["Ann"]) for _ in range(2)]
    timed = await service.client.create_match("count", ["Ann"], clock=per_move(60))
    await play(await service.restart(away=6 * DAY), touched, "add 1")
    client = await service.restart(away=2 * DAY, expire_after=7)
    with refused("MATCH_NOT_FOUND"):
        await client.list_updates(old.match.id, after_revision=1, wait=60)
    for spared in (touched, timed):
        await client.get_match(spared.match.id)


@pytest.mark.parametrize(
    ("host", "keys", "warnings"), [("0.0.0.0", (), 1), ("0.0.0.0", ("key",), 0), ("::1", (), 0)]
)
def test_listening_beyond_loopback_without_a_key_gets_a_warning(host, keys, warnings):
    with capture_logs() as logs:
        server._warn_if_open_to_all(Config(store="", listen=Address(host, 0), policy=Policy(keys)))
    assert len(logs) == warnings
