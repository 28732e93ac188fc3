"""Calls and watches on one connection, over gRPC and over a WebSocket in both forms."""

import asyncio
import json
import random
import socket
import time
from contextlib import suppress
from ipaddress import ip_network

import grpc
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.multiplex import WAYS, bare
from tests.support.service import KEY, comes_true
from tests.support.web import fetch
from turnhall.v1 import multiplex_pb2 as pb
from turnhall_service import fairness, metrics
from turnhall_service.api.admission import Policy
from turnhall_service.api.dispatch import METHODS
from turnhall_service.core.refusal import Refusal
from turnhall_service.fairness import Limits
from turnhall_service.hall import watching
from turnhall_service.transports import frame_sender
from turnhall_service.transports.address import Address
from turnhall_service.transports.capacity import PortLimits
from turnhall_service.transports.frames import BINARY, JSON, METHOD_OF_KIND
from turnhall_service.transports.json_codec import write_json

PAIR = [{"name": "Ann"}, {"name": "Bo"}]


@pytest.fixture(params=WAYS)
def way(request):
    return request.param


@pytest.fixture
def start(start_service, tmp_path):
    async def start(**settings):
        usual = {"policy": Policy(operator_keys=(KEY,), open_lobby=True), "plugins": ()}
        http = Address("127.0.0.1", 0)
        service = await start_service(tmp_path / "turnhall.db", http=http, **usual | settings)
        service.bare = lambda way, *headers, **options: bare(
            way, service.server.grpc, service.server.http, headers, **options
        )
        return service

    return start


async def new_match(line):
    return (await line.call(create_match={"ruleset": "starslide", "players": PAIR})).create_match


def move(made, notation="place 1-4", seat=0, **fields):
    request = {"match_id": made.match.id, "move": {"notation": notation}} | fields
    return {"credential": made.tokens[seat], "make_move": request}


async def watch(line, made, credential="", **fields):
    request = {"match_id": made.match.id} | fields
    return await line.start(credential=credential, watch_match=request)


async def watchers_are(count):
    async def counted():
        return metrics.WATCHERS._value.get() == count

    await comes_true(counted)


def test_every_call_has_a_frame_of_its_name_each_way():
    assert list(METHOD_OF_KIND.values()) == METHODS
    for kind, method in METHOD_OF_KIND.items():
        assert kind.replace("_", "") == method.name.lower()
        answer = pb.ResponseFrame.DESCRIPTOR.fields_by_name[kind]
        assert answer.message_type == method.response.DESCRIPTOR


async def test_one_connection_carries_the_calls_and_watches_of_many_matches(start, way):
    async with (await start()).bare(way) as line:
        matches = [await new_match(line) for _ in range(10)]
        watches = [await watch(line, made, made.tokens[1]) for made in matches]
        assert [await line.revision(each) for each in watches] == [1] * 10
        await line.send(*(pb.RequestFrame(id=100 + n, **move(m)) for n, m in enumerate(matches)))
        for number, (made, watch_id) in enumerate(zip(matches, watches, strict=True)):
            assert (await line.next(100 + number)).make_move.match.seat == 0
            seen = (await line.next(watch_id)).watch_match.match
            assert (seen.id, seen.revision, seen.seat) == (made.match.id, 2, 1)

        await line.call(credential=matches[0].tokens[0], resign={"match_id": matches[0].match.id})
        assert await line.revision(watches[0]) == 3
        assert await line.next(watches[0]) == pb.ResponseFrame(id=watches[0], done=True)


async def test_a_request_acts_once_and_a_watch_resumes_on_another_connection(start, way):
    service = await start()
    async with service.bare(way) as line:
        made = await new_match(line)
        first = (await line.call(**move(made, request_id="mine"))).make_move
    async with service.bare(way) as line:
        assert (await line.call(**move(made, request_id="mine"))).make_move == first
        assert await line.revision(await watch(line, made, after_revision=1)) == 2
        assert (await line.call(**move(made))).refusal == pb.Refusal(
            code="failed_precondition",
            reason="NOT_YOUR_TURN",
            message="it is not your turn: waiting for Bo",
        )


async def test_an_answer_doubles_as_an_update_only_if_asked_and_only_if_it_is_the_same(start, way):
    async with (await start()).bare(way) as line:
        for seat, asks, doubles in [(0, True, True), (0, False, False), (1, True, False)]:
            made = await new_match(line)
            watch_id = await watch(line, made, made.tokens[seat])
            assert await line.revision(watch_id) == 1
            answer = await line.call(**move(made), watch_id=watch_id if asks else 0)
            assert answer.make_move.match.revision == 2
            assert answer.watch_id == (watch_id if doubles else 0)
            await line.call(credential=made.tokens[0], resign={"match_id": made.match.id})
            assert await line.revision(watch_id) == (3 if doubles else 2)


async def test_each_frame_has_only_its_own_credential(start, way):
    service = await start()
    made = await service.client.create_match("starslide", ["Ann", "Bo"])
    ann = ("authorization", f"Bearer {made.tokens[0]}"), ("turnhall-operator-key", KEY)
    async with service.bare(way, *ann) as line:
        look = {"get_match": {"match_id": made.match.id}}
        assert (await line.call(credential=made.tokens[1], **look)).get_match.match.seat == 1
        assert not (await line.call(**look)).get_match.match.HasField("seat")
        assert (await line.call(operator_key=KEY, seat=0, **look)).get_match.match.legal_moves
        for fields, reason in [
            ({"seat": 0}, "OPERATOR_KEY_MISSING"),
            ({"operator_key": "é"}, "OPERATOR_KEY_INVALID"),
            ({"credential": "seat_é"}, "TOKEN_INVALID"),
            ({"credential": "x" * 20_000}, "BAD_FIELD"),
        ]:
            assert (await line.call(**fields, **look)).refusal.reason == reason


async def test_a_revoked_token_ends_its_own_watch_alone(start, way):
    async with (await start()).bare(way) as line:
        made = await new_match(line)
        anns, bos = [await watch(line, made, token) for token in made.tokens]
        assert await line.revision(anns) == await line.revision(bos) == 1
        replace = {"match_id": made.match.id, "seat": 0}
        await line.call(credential=made.host_token, replace_token=replace)
        assert (await line.next(anns)).refusal.reason == "TOKEN_INVALID"
        assert await line.revision(bos) == 2


async def test_a_slow_call_holds_up_no_other_and_can_be_cancelled(start, way):
    async with (await start()).bare(way) as line:
        made = await new_match(line)
        poll = {"match_id": made.match.id, "after_revision": 1, "wait": {"seconds": 50}}
        slow, watch_id = await line.start(list_updates=poll), await watch(line, made)
        assert await line.revision(watch_id) == 1
        await watchers_are(2)
        await line.send(*(pb.RequestFrame(id=each, cancel={}) for each in (slow, watch_id, 99)))
        for each in (slow, watch_id):
            assert await line.next(each) == pb.ResponseFrame(id=each, done=True)
        await watchers_are(0)
        await line.send(pb.RequestFrame(id=slow, **move(made)))
        assert [each.id for each in (await line.message()).frames] == [slow]
        await watch(line, made)
        await watchers_are(1)
    await watchers_are(0)


async def test_pings_are_answered_and_quiet_brings_heartbeats(start, way, monkeypatch):
    service = await start()
    async with service.bare(way) as line:
        await line.send()
        async with asyncio.timeout(20):
            assert not (await line.message()).frames
    monkeypatch.setattr(frame_sender, "HEARTBEAT", 0.02)
    monkeypatch.setattr(watching, "HEARTBEAT", 0.02)
    async with service.bare(way) as line:
        made = await new_match(line)
        assert not (await line.message()).frames
        heard = await line.next(await watch(line, made, after_revision=1))
        assert heard.watch_match.HasField("heartbeat_time")


def binary(*frames):
    return b"".join(b"\n" + bytes([len(frame)]) + frame for frame in frames)


BROKEN_BINARY = [
    (b"\xff", 0, "not a valid MultiplexRequest"),
    (b'{"frames": []}', 0, "send JSON as a text message"),
    (binary(b"\xff"), 0, "not a valid RequestFrame"),
    (binary(b"\x72\x00"), 0, "needs an id"),
    (binary(b"\x08\x63\xba\x3e\x00"), 99, "no request of a kind that this server knows"),
    (binary(b"\x08\x63\x72\x01\xff"), 99, "not a valid MakeMoveRequest"),
    (binary(b"\x08\x02\x72\x00"), 0, "the id 2 is that of a call or a watch that is still open"),
    (binary(*[b""] * 257), 0, "at most 256 frames"),
]
BROKEN_JSON = [
    ("hello", 0, 'must be JSON such as {"frames"'),
    ('{"id": 99, "getMatch": {}}', 0, "unknown field `id`"),
    ('{"frames": [{"id": 2, "cancel": false}]}', 0, "not a valid Cancel"),
    ('{"frames": [{"id": 99, "cancel": {"id": 2}}]}', 0, "Cancel has no field"),
    ('{"frames": [{"id": 99, "credential": "Bearer x", "resign": {}}]}', 99, 'no "Bearer"'),
    ('{"frames": [7]}', 0, "a frame must be an object"),
    ('{"frames": ' + "[" * 100_000, 0, "must be JSON such as"),
    ('{"frames": [' + "0," * 200_000 + "0]}", 0, "commas"),
    ('{"frames": [{"id": -1, "getMatch": {}}]}', 0, "id must be a whole number"),
    ('{"frames": [{"id": 99, "fly": {}}]}', 99, "no field named"),
    ('{"frames": [{"id": 2, "fly": {}}]}', 0, "no field named"),
    ('{"frames": [{"id": 99, "getMatch": null}]}', 99, "no request of a kind"),
    ('{"frames": [{"id": 99, "getMatch": {}, "resign": {}}]}', 99, "only one request"),
    ('{"frames": [{"id": 99, "get_match": {"mach": ""}}]}', 99, "GetMatchRequest has no field"),
]


@pytest.mark.parametrize("encoding", [BINARY, JSON], ids=["binary", "json"])
def test_a_damaged_message_is_read_or_refused_and_raises_nothing_else(encoding):
    frame = pb.RequestFrame(id=1, credential="é", seat=0, make_move={"move": {"notation": "x"}})
    message, chance = pb.MultiplexRequest(frames=[frame, frame]), random.Random(1)
    whole = write_json(message) if encoding is JSON else message.SerializeToString()
    outcomes = set()
    for _ in range(3000):
        at, new = chance.randrange(len(whole)), chance.randbytes(chance.randrange(3))
        try:
            for each in encoding.split(whole[:at] + new + whole[at + chance.randrange(3) :]):
                _, kind, body = encoding.open(each)
                if method := METHOD_OF_KIND.get(kind):
                    outcomes.add(type(encoding.parse(body, method.request)))
        except Refusal as refusal:
            outcomes.add(refusal.reason.name)
    assert {"BAD_FIELD", METHOD_OF_KIND["make_move"].request} <= outcomes


async def test_a_bad_frame_is_refused_with_its_cause_and_harms_no_watch(start, way):
    async with (await start()).bare(way) as line:
        made = await new_match(line)
        assert await line.revision(await watch(line, made)) == 1
        for message, frame_id, cause in BROKEN_JSON if line.is_json else BROKEN_BINARY:
            await line.send_raw(message)
            assert cause in (await line.next(frame_id)).refusal.message
        large = pb.RequestFrame(id=98, **move(made, "x" * 2**20))
        await line.send(large, pb.RequestFrame(id=99, **move(made)))
        assert "larger than the limit of 1 MiB" in (await line.next(98)).refusal.message
        assert (await line.next(99)).make_move.match.revision == await line.revision(2) == 2


async def test_a_message_too_large_to_read_ends_the_connection_with_the_cause(start, way):
    async with (await start()).bare(way) as line:
        if way == "grpc":
            with suppress(grpc.RpcError, asyncio.InvalidStateError):
                await line.start(get_match={"match_id": "x" * 2**22})
        else:
            line.socket.transport.write(b"\x82\xff" + (2**22 + 1).to_bytes(8))
        with pytest.raises((ConnectionClosed, grpc.RpcError), match=str(2**22)):
            await line.message()


async def test_frames_are_under_the_limits_of_the_address_that_the_proxy_names(start, way):
    policy = Policy(trusted_proxies=(ip_network("127.0.0.1"),))
    service = await start(limits=Limits(address_rate=4, address_watchers=1), policy=policy)
    async with (
        service.bare(way, ("x-forwarded-for", "203.0.113.1")) as line,
        service.bare(way, ("x-forwarded-for", "203.0.113.2")) as other,
    ):
        made = await new_match(line)
        assert await line.revision(await watch(line, made)) == 1
        assert "too many watchers" in (await line.next(await watch(line, made))).refusal.message
        await line.send(*(pb.RequestFrame(id=100 + n, get_match={}) for n in range(40)))
        assert "4 calls a second" in (await line.next(139)).refusal.message
        assert await other.revision(await watch(other, made)) == 1


async def test_a_flood_that_no_call_pays_for_is_slowed(start, way, monkeypatch):
    monkeypatch.setattr(fairness, "BURST_SECONDS", 0)
    async with (await start()).bare(way) as line:
        began = time.monotonic()
        for _ in range(3):
            await line.send(*[pb.RequestFrame()] * 100)
        await new_match(line)
        assert time.monotonic() - began >= 0.29


async def test_a_flood_of_websocket_pings_is_slowed(start, monkeypatch):
    monkeypatch.setattr(fairness, "BURST_SECONDS", 0)
    async with (await start()).bare("websocket") as line:
        began = time.monotonic()
        for _ in range(300):
            await line.socket.ping()
        await new_match(line)
        assert time.monotonic() - began >= 0.2


def narrow_socket(service):
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect((service.server.http.host, service.server.http.port))
    return narrow


async def stall(service, line, moves):
    """Open 200 watches with a long way to go, and read none of them."""
    made = await service.client.create_match("starslide", ["Ann", "Bo"])
    for _ in range(moves):
        await service.client.replace_token(made.match.id, 0, token=made.host_token)
    request = {"match_id": made.match.id, "after_revision": 0}
    await line.send(*(pb.RequestFrame(id=n, watch_match=request) for n in range(1, 201)))
    return made


@pytest.fixture
def most_unsent(monkeypatch):
    """The most bytes that any connection has had waiting."""
    most, send = [0], frame_sender.FrameSender.send

    def noting(self, *arguments):
        send(self, *arguments)
        most[0] = max(most[0], self._unsent)

    monkeypatch.setattr(frame_sender.FrameSender, "send", noting)
    return most


@pytest.mark.parametrize("way", ["grpc", "websocket"])
async def test_a_stalled_reader_holds_no_queue_and_loses_nothing(start, way, most_unsent):
    service = await start()
    options = {"sock": narrow_socket(service), "max_queue": 1} if way != "grpc" else {}
    async with service.bare(way, **options) as line:
        made = await stall(service, line, 60)
        await asyncio.sleep(0.5)
        await service.client.make_move(made.match.id, "place 1-4", token=(await ann(service, made)))
        for watch_id in range(1, 201):
            assert [await line.revision(watch_id) for _ in range(63)] == list(range(1, 64))
    assert 64 * 1024 < most_unsent[0] < 70 * 1024


async def ann(service, made):
    return (await service.client.replace_token(made.match.id, 0, token=made.host_token)).token


async def test_a_full_server_drops_a_connection_that_is_not_read(start):
    service = await start(port_limits=PortLimits(buffered_bytes=32 * 1024))
    async with service.bare("websocket", sock=narrow_socket(service), max_queue=1) as line:
        await stall(service, line, 60)
        with suppress(ConnectionClosed):
            await line.message()
        await watchers_are(0)


async def test_a_full_server_drops_a_websocket_message_that_is_only_partly_sent(start):
    service = await start(port_limits=PortLimits(buffered_bytes=100_000))
    async with service.bare("websocket") as line:
        line.socket.transport.write(b"\x82\xff" + (2**20).to_bytes(8) + bytes(200_000))
        with pytest.raises(ConnectionClosed):
            await line.message()


async def test_an_address_loses_its_idle_connections_and_keeps_those_that_watch(start):
    service = await start(limits=Limits(), port_limits=PortLimits(address_idle_connections=1))
    async with service.bare("websocket") as watcher:
        made = await new_match(watcher)
        assert await watcher.revision(await watch(watcher, made)) == 1
        async with service.bare("websocket") as old, service.bare("websocket") as new:
            with pytest.raises(ConnectionClosed, match="was idle"):
                await old.message()
            await new.call(**move(made))
        assert await watcher.revision(2) == 2


async def test_a_stopping_server_answers_what_it_took_in_and_then_says_why_it_ends(
    start, way, monkeypatch
):
    service = await start()
    async with service.bare(way) as line:
        made = await new_match(line)
        assert await line.revision(watch_id := await watch(line, made)) == 1
        writing, may_write, write = asyncio.Event(), asyncio.Event(), service.server.store.write

        async def held_write(*arguments):
            writing.set()
            await may_write.wait()
            await write(*arguments)

        monkeypatch.setattr(service.server.store, "write", held_write)
        move_id = await line.start(**move(made))
        await writing.wait()
        stopping = asyncio.create_task(service.stop())
        assert (await line.next(watch_id)).refusal.reason == "SHUTTING_DOWN"
        may_write.set()
        assert (await line.next(move_id)).make_move.match.revision == 2
        with pytest.raises((ConnectionClosed, grpc.RpcError), match="the server is stopping"):
            await line.message()
        await stopping


async def test_a_grpc_caller_that_has_sent_all_still_hears_all(start):
    async with (await start()).bare("grpc") as line:
        frame_id = await line.start(list_rulesets={})
        await line.rpc.done_writing()
        assert (await line.next(frame_id)).list_rulesets.rulesets
        assert await line.rpc.code() is grpc.StatusCode.OK


async def test_a_websocket_answers_each_message_in_its_form_and_joins_fragments(start):
    async with (await start()).bare("websocket") as line:
        await line.send_raw(['{"frames": [{"id": 7, ', '"listMatches": {}}]}'])
        assert json.loads(await line.socket.recv())["frames"][0]["listMatches"]["matches"] == []
        await new_match(line)
        await line.socket.close()
        assert line.socket.close_code == 1000


async def test_a_websocket_obeys_the_allowed_origins(start):
    service = await start(allowed_origins=("https://ours.example",))
    for origin in ("https://ours.example", f"http://{service.server.http}"):
        async with service.bare("websocket", ("cookie", "a=é"), origin=origin) as line:
            await new_match(line)
    with pytest.raises(InvalidStatus) as refused:
        async with service.bare("websocket", origin="https://theirs.example"):
            pass
    assert refused.value.response.status_code == 403
    assert b"see --allow-origin" in refused.value.response.body


async def test_a_request_that_lost_its_upgrade_is_told_so(start):
    reply = await asyncio.to_thread(fetch, f"http://{(await start()).server.http}/ws")
    assert (reply.status, b"must pass on the Upgrade header" in reply.body) == (426, True)
