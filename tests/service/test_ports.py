"""No caller can use up a port's time, memory or connections, on either port."""

import asyncio
import json
import logging
import resource
import socket
import struct
import sys
from contextlib import suppress
from ipaddress import ip_network

import grpc
import pytest
import trustme

from tests.support import http2
from tests.support.multiplex import bare
from tests.support.plain_watch import plain_watch
from tests.support.service import KEY
from tests.support.web import fetch, post
from turnhall import Client, ResourceExhausted
from turnhall.v1 import play_pb2, service_pb2_grpc
from turnhall_service.api.admission import Policy
from turnhall_service.fairness import Limits
from turnhall_service.transports.address import Address
from turnhall_service.transports.capacity import PortLimits
from turnhall_service.transports.multiplex import LARGEST_MESSAGE
from turnhall_service.transports.tls import Tls

CALLS = "/turnhall.v1.GameService"
HERE, ELSEWHERE = "127.0.0.1", "127.0.0.2"
PROBE = b"GET /livez HTTP/1.1\r\nhost: test\r\n\r\n"
HTTP2 = http2.PREFACE + http2.frame(http2.SETTINGS) + http2.frame(http2.SETTINGS, http2.ACK)


def head(call, length, content_type="application/json"):
    size = "transfer-encoding: chunked" if length is None else f"content-length: {length}"
    lines = [f"POST {CALLS}/{call} HTTP/1.1", "host: test", f"content-type: {content_type}", size]
    return "\r\n".join([*lines, "", ""]).encode()


def watch_over_http(match_id):
    request = json.dumps({"matchId": match_id}).encode()
    body = struct.pack(">BI", 0, len(request)) + request
    return head("WatchMatch", len(body), "application/connect+json") + body


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():  # noqa: ASYNC110 (nothing tells of these conditions)
            await asyncio.sleep(0.01)


class Caller(asyncio.Protocol):
    """One raw connection."""

    heard = b""
    closed = False

    def connection_made(self, transport):
        self.transport = transport

    def data_received(self, data):
        self.heard += data

    def connection_lost(self, error):
        self.closed = True

    async def hears(self, text):
        await until(lambda: text in self.heard or self.closed)
        return text in self.heard


def still_open(callers):
    return sum(not each.closed for each in callers)


@pytest.fixture
async def connect():
    made = []

    async def connect(address, saying=b"", source=HERE):
        with socket.socket() as trial:
            try:
                trial.bind((source, 0))
            except OSError:
                pytest.skip(f"{source} is not an address here: add it to the loopback interface")
        _, caller = await asyncio.get_running_loop().create_connection(
            Caller, address.host, address.port, local_addr=(source, 0)
        )
        made.append(caller)
        caller.transport.write(saying)
        return caller

    yield connect
    for each in made:
        each.transport.abort()


@pytest.fixture
async def start(start_service, tmp_path, caplog):
    """Start a server with these limits on its ports. Its libraries must log no error."""

    def start(limits=None, policy=None, tls=None, **port_limits):
        return start_service(
            tmp_path / "turnhall.db",
            http=Address(HERE, 0),
            limits=limits or Limits(),
            policy=policy or Policy(),
            tls=tls,
            port_limits=PortLimits(**port_limits),
        )

    yield start
    assert [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR] == []


async def test_silence_and_half_a_request_are_dropped_but_a_watch_is_not(start, connect):
    service = await start(request_seconds=1)
    http, made = service.server.http, await service.client.create_match("count", ["Ann"])
    watcher = await connect(http, watch_over_http(made.match.id))
    stream = plain_watch(service.client.address, made.match.id)
    await anext(stream)
    resting = await connect(http, PROBE)
    late = [
        await connect(http),
        await connect(http, PROBE[:-2]),
        await connect(http, PROBE + PROBE[:5]),
        await connect(http, head("GetMatch", 100) + b"{"),
        await connect(http, head("NoSuchCall", 100) + b"{"),
        await connect(service.server.grpc),
        await connect(service.server.grpc, http2.PREFACE[:10]),
        dripping := await connect(http, head("GetMatch", 2**20)),
    ]

    def all_dropped():
        if not dripping.closed:
            dripping.transport.write(b" ")
        return not still_open(late)

    await until(all_dropped)
    await service.client.make_move(made.match.id, "add 1", token=made.tokens[0])
    assert await watcher.hears(b'"revision":2')
    assert (await anext(stream)).match.revision == 2
    await stream.aclose()
    assert not resting.closed


async def test_a_tls_handshake_that_never_ends_is_dropped(start, connect, tmp_path):
    pem = tmp_path / "server.pem"
    trustme.CA().issue_cert(HERE).private_key_and_cert_chain_pem.write_to_path(pem)
    server = (await start(tls=Tls(pem, pem), request_seconds=0.5)).server
    callers = [await connect(port, b"\x16\x03") for port in (server.http, server.grpc)]
    async with asyncio.timeout(30):
        assert [await each.hears(b"anything") for each in callers] == [False, False]


@pytest.mark.parametrize(
    "path",
    [
        f"{CALLS}/MakeMove",
        f"{CALLS}/WatchChanges",
        "/grpc.health.v1.Health/Check",
        "/grpc.reflection.v1.ServerReflection/ServerReflectionInfo",
    ],
)
async def test_half_a_grpc_message_is_refused_in_time(start, connect, path):
    service = await start(request_seconds=0.5)
    caller = await connect(service.server.grpc, HTTP2 + http2.half_a_call(1, path))
    assert await caller.hears(b"did not arrive whole within 0.5 seconds")


async def test_a_grpc_caller_is_checked_before_its_message_comes(start, connect):
    service = await start(policy=Policy(operator_keys=(KEY,)))
    caller = await connect(
        service.server.grpc, HTTP2 + http2.half_a_call(1, f"{CALLS}/CreateMatch")
    )
    assert await caller.hears(b"needs the operator key")


async def test_a_grpc_message_that_is_too_large_or_never_comes_is_refused(start):
    service = await start()
    with pytest.raises(ResourceExhausted):
        await service.client.get_match("m" * 2**20)
    async with grpc.aio.insecure_channel(str(service.server.grpc)) as channel:
        with pytest.raises(grpc.RpcError, match="ended before its request came"):
            await channel.stream_unary(f"{CALLS}/ListRulesets")(iter([]))


async def test_half_sent_bodies_displace_their_own_senders(start, connect):
    http = (await start(buffered_bytes=2**20)).server.http
    half = head("ListRulesets", 100_002) + b" " * 100_000
    slow = await connect(http, half, ELSEWHERE)
    flood = [await connect(http, half) for _ in range(40)]
    await until(lambda: still_open(flood) < 10)
    slow.transport.write(b"{}")
    assert await slow.hears(b"200 OK")


async def test_half_sent_grpc_messages_displace_their_own_senders(start, connect):
    service = await start(buffered_bytes=4 * LARGEST_MESSAGE)
    port, path = service.server.grpc, f"{CALLS}/GetMatch"
    slow = await connect(port, HTTP2 + http2.half_a_call(1, path, 1), ELSEWHERE)
    halves = b"".join(http2.half_a_call(stream, path) for stream in range(1, 41, 2))
    flood = await connect(port, HTTP2 + halves)
    await until(lambda: flood.heard.count(b"only partly sent") >= 17)
    slow.transport.write(http2.frame(http2.DATA, http2.END_STREAM, 1, b"\0"))
    assert await slow.hears(b"not a valid GetMatchRequest")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells what a connection received")
async def test_half_sent_multiplex_messages_end_their_connection_and_whole_ones_do_not(
    start, connect
):
    service = await start(buffered_bytes=200_000)
    port, path = service.server.grpc, f"{CALLS}/Multiplex"
    async with bare("grpc", port, None) as honest:
        for _ in range(10):
            assert (await honest.call(get_match={"match_id": "x" * 15_000})).refusal.reason
        flood = await connect(port, HTTP2, ELSEWHERE)
        for stream in range(1, 41, 2):
            flood.transport.write(http2.half_a_call(stream, path, 16_000))
            await asyncio.sleep(0.01)
        await until(lambda: flood.closed)
        for _ in range(20):
            await honest.call(get_match={"match_id": "x" * 15_000})
            await asyncio.sleep(0.03)


async def test_a_grpc_watcher_cannot_pile_up_messages_that_nobody_reads(start):
    service = await start()
    made = await service.client.create_match("count", ["Ann"])
    async with grpc.aio.insecure_channel(str(service.server.grpc)) as channel:
        call = channel.stream_stream(f"{CALLS}/WatchMatch")()
        await call.write(play_pb2.WatchMatchRequest(match_id=made.match.id).SerializeToString())
        assert await call.read()
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(call.write(bytes(2**19)), 0.5)


async def test_answers_that_are_never_read_count_as_buffered(start, connect):
    http = (await start(buffered_bytes=32 * 1024)).server.http
    caller = await connect(http)
    caller.transport.pause_reading()
    caller.transport.write(PROBE.replace(b"livez", b"app.js") * 200)

    def dropped():
        with suppress(OSError), caller.transport.get_extra_info("socket").dup() as copy:
            copy.send(b"G")
            return False
        return True

    await until(dropped)
    assert await (await connect(http, PROBE)).hears(b"alive")


async def test_a_request_in_thousands_of_tiny_parts_is_refused(start, connect):
    http = (await start()).server.http

    def chunked(size, count):
        chunk = b"%x\r\n%s\r\n" % (size, b" " * size)
        return head("ListRulesets", None) + chunk * count + b"0\r\n\r\n"

    for honest in (chunked(1, 500), chunked(256, 4000)):
        assert await (await connect(http, honest)).hears(b"200 OK")
    assert await (await connect(http, chunked(1, 2000))).hears(b"chunks of at least 256 bytes")
    headers = await connect(http, PROBE[:-2] + b"a:b\r\n" * 10_000 + b"\r\n")
    assert not await headers.hears(b"alive")


async def test_headers_that_are_too_large_are_refused_with_the_limit(start, connect):
    http = (await start()).server.http
    allowed = PROBE[:-2] + b"Cookie: " + b"a" * 16_000
    assert await (await connect(http, allowed + b"\r\n\r\n")).hears(b"alive")
    assert await (await connect(http, allowed + b"a" * 1000)).hears(b"at most 16 KiB of headers")


@pytest.mark.parametrize("port", ["http", "grpc"])
async def test_an_address_keeps_only_so_many_idle_connections(start, connect, port):
    service = await start(address_idle_connections=10)
    server, made = service.server, await service.client.create_match("count", ["Ann"])
    watchers = [await connect(server.http, watch_over_http(made.match.id)) for _ in range(5)]
    async with grpc.aio.insecure_channel(str(server.grpc)) as channel:
        request = play_pb2.WatchMatchRequest(match_id=made.match.id)
        stream = service_pb2_grpc.GameServiceStub(channel).WatchMatch(request)
        await stream.read()
        assert all([await each.hears(b"revision") for each in watchers])
        await asyncio.sleep(0.6)
        other = await connect(getattr(server, port), source=ELSEWHERE)
        flood = [await connect(getattr(server, port)) for _ in range(50)]
        await until(lambda: still_open(flood) <= 10)

        assert await (await connect(server.http, PROBE)).hears(b"alive")
        await service.client.make_move(made.match.id, "add 1", token=made.tokens[0])
        assert (await stream.read()).match.revision == 2
        assert all([await each.hears(b'"revision":2') for each in watchers])
        assert not other.closed


@pytest.mark.parametrize(
    "settings",
    [{"limits": Limits(per_caller=False)}, {"policy": Policy(trusted_proxies=(ip_network(HERE),))}],
    ids=["no rate limits", "a trusted proxy"],
)
async def test_some_addresses_may_keep_more(start, connect, settings):
    http = (await start(address_idle_connections=10, **settings)).server.http
    callers = [await connect(http) for _ in range(50)]
    for each in callers:
        each.transport.write(PROBE)
    assert all([await each.hears(b"alive") for each in callers])


async def test_a_server_that_is_full_of_watchers_still_answers_probes(start, connect):
    service = await start(open_files=40)
    http, made = service.server.http, await service.client.create_match("count", ["Ann"])
    other = await connect(http, watch_over_http(made.match.id), ELSEWHERE)
    flood = []
    for _ in range(50):
        flood.append(await connect(http, watch_over_http(made.match.id)))
        assert await flood[-1].hears(b"revision")
    await until(lambda: still_open(flood) < 30)
    assert await (await connect(http, PROBE.replace(b"livez", b"readyz"))).hears(b"200 OK")
    assert not other.closed


@pytest.fixture
def many_files():
    before = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(before[0], 4096), before[1]))
    yield
    resource.setrlimit(resource.RLIMIT_NOFILE, before)


async def test_a_flood_on_both_ports_leaves_descriptors_for_others(
    start_server, connect, many_files
):
    limited = ["sh", "-c", 'ulimit -n 512 && exec "$@"', "sh"]
    server = start_server(program=[*limited, sys.executable, "-m", "turnhall_service"])
    ports = [Address.parse(server.address), Address.parse(server.http_url.rpartition("/")[2])]
    flood = [await connect(port, source=ELSEWHERE) for port in ports for _ in range(700)]
    await until(lambda: still_open(flood) < 300)
    assert [fetch(f"{server.http_url}/{each}").status for each in ("livez", "readyz")] == [200, 200]
    assert post(server, "ListRulesets", {}).status == 200
    with Client(server.address) as hall:
        assert hall.create_match("starslide", ["Ann", "Bo"]).match.revision == 1


async def test_2000_watchers_from_one_address_may_have_a_connection_each(
    start_server, connect, many_files
):
    server = start_server("--rate-limits", "on")
    http = Address.parse(server.http_url.rpartition("/")[2])
    with Client(server.address) as hall:
        made = hall.create_match("starslide", ["Ann", "Bo"])
        watchers = [await connect(http) for _ in range(2000)]
        for each in watchers:
            each.transport.write(watch_over_http(made.match.id))
        assert all([await each.hears(b'"revision":1') for each in watchers])
        assert still_open(watchers) == 2000
