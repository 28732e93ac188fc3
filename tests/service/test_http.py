"""The HTTP port, with no client library."""

import base64
import gzip
import json
import re
import struct

import pytest
from google.protobuf import json_format

from tests.support.samples import samples
from tests.support.web import fetch, post
from turnhall.v1 import lobby_pb2, play_pb2
from turnhall_service.api.dispatch import METHODS
from turnhall_service.transports.json_codec import parse_json
from turnhall_starslide.v1 import starslide_pb2

NEW = {"ruleset": "starslide", "players": [{"name": "Ann"}, {"name": "Bo"}]}
GZIP = {"content_encoding": "gzip"}
CROWD = b'{"players":[' + b"{}," * 348_999 + b"{}]}"


def gzipped(data):
    return gzip.compress(data, mtime=0)


def metric(server, series):
    lines = fetch(f"{server.http_url}/metrics").body.decode().splitlines()
    return sum(float(line.split()[-1]) for line in lines if line.startswith(f"{series} "))


def framed(message):
    return struct.pack(">BI", 0, len(message)) + message


def frames(body):
    while body:
        end = 5 + int.from_bytes(body[1:5])
        yield body[5:end]
        body = body[end:]


def test_json_plays_a_move_and_shows_the_games_messages(server):
    made = post(server, "CreateMatch", NEW).json
    match_id, seat = made["match"]["id"], f"Bearer {made['tokens'][0]}"
    move = {"match_id": match_id, "move": {"notation": "place 1-4"}}
    assert post(server, "MakeMove", move, authorization=seat).json["match"]["toMove"] == [1]
    [update] = post(server, "ListUpdates", {"matchId": match_id, "afterRevision": 1}).json[
        "updates"
    ]
    assert update["match"]["view"]["@type"].endswith("turnhall_starslide.v1.View")
    assert len(update["match"]["view"]["spaces"]) == 13

    again = post(server, "MakeMove", move, authorization=seat)
    assert (again.status, again.json["code"]) == (400, "failed_precondition")
    assert again.headers["turnhall-reason"] == "NOT_YOUR_TURN"
    for header in ("Bearer wrong", "Basic abc", "Bearer", ""):
        assert post(server, "GetMatch", {"matchId": match_id}, authorization=header).status == 401


@pytest.mark.parametrize(
    "encode",
    [base64.b64encode, base64.encodebytes, lambda data: base64.urlsafe_b64encode(data).strip(b"=")],
    ids=["standard", "in lines", "for URLs"],
)
def test_a_record_file_in_json_may_be_as_large_as_any_record(server, encode):
    record = b"ruleset: starslide\nseats: 2\nplace 1-4\n# ".ljust(512 * 1024 - 6, b"?") + b">>>>>\n"
    reply = post(server, "ImportMatch", {"recordFile": encode(record).decode()})
    assert (reply.status, reply.json["match"]["toMove"]) == (200, [1])


@pytest.mark.parametrize(
    ("request_", "ending"),
    [
        ({"recordFile": "ruleset: starslide"}, "recordFile must be a string in base64"),
        ({"recordFile": "é"}, "recordFile must be a string in base64"),
        ({"recordFile": 5}, "recordFile must be a string in base64"),
        ({"record": 5}, "record must be a string"),
    ],
)
def test_a_record_of_the_wrong_kind_is_refused_as_that(server, request_, ending):
    assert post(server, "ImportMatch", request_).json["message"].endswith(ending)


def test_connect_streams_and_grpc_web_answers(server):
    made = post(server, "CreateMatch", NEW).json
    request = {"matchId": made["match"]["id"]}
    post(server, "AbortMatch", request, authorization=f"Bearer {made['hostToken']}")
    watch = framed(json.dumps(request | {"afterRevision": 0}).encode())
    stream = post(server, "WatchMatch", watch, content_type="application/connect+json")
    *updates, end = map(json.loads, frames(stream.body))
    assert ([update["match"]["revision"] for update in updates], end) == ([1, 2], {})

    reply = post(server, "ListRulesets", framed(b""), content_type="application/grpc-web+proto")
    message, trailers = frames(reply.body)
    assert "starslide" in [
        each.id for each in lobby_pb2.ListRulesetsResponse.FromString(message).rulesets
    ]
    assert b"grpc-status: 0" in trailers


@pytest.mark.parametrize(
    ("body", "headers", "status", "saying"),
    [
        (b'{"rulset": "starslide"}', {}, 400, 'no field named "rulset"'),
        (b'{"players": [{"nmae": "A"}]}', {}, 400, 'no field named "nmae"'),
        (b'{"ruleset": ', {}, 400, "line 1 column"),
        (b'\n\n  {"ruleset" 1}', {}, 400, "line 3 column 14"),
        (b"[]", {}, 400, "must be an object"),
        (b'{"options": {"move_limit": 5}}', {}, 400, "values are all strings"),
        (b'{"players": ["Ann"]}', {}, 400, "each of players must be an object, with any of"),
        (b'{"clock": ""}', {}, 400, "clock must be an object"),
        (b'{"ruleset": "\xff"}', {}, 400, "utf-8"),
        (b'{"ruleset": "\\ud800"}', {}, 400, "surrogate"),
        (b'{"players":' + b"[" * 100_000, {}, 400, "not a valid"),
        (b" " * (2**20 + 1), {}, 429, "larger than"),
        (gzipped(b" " * 2**24), GZIP, 429, "larger than"),
        (b"\xff\xff", {"content_type": "application/proto"}, 400, "not a valid CreateMatch"),
        (b'{"ruleset": 5}', {}, 400, "ruleset must be a string"),
        (b'{"ruleset": "a", "ruleset": "b"}', {}, 400, '"ruleset" is given twice'),
        (b'{"\\ud800": 1}', {}, 400, "no field named"),
        (b'{"players": {}}', {}, 400, "players must be a list"),
        (b'{"players": [{}, {"name": []}]}', {}, 400, "name must be a string"),
        (b'{"settings": {"listed": "yes"}}', {}, 400, "listed must be true or false"),
        (b'{"clock": {"perMove": 30}}', {}, 400, "perMove must be a length of time in seconds"),
        (b'{"clock": {"perMove": "1s", "bank": {}}}', {}, 400, "only one of perMove, bank"),
        (b'{"seed": ' + b"1" * 5000 + b"}", {}, 400, "more than 400 digits"),
        (b"[" * 999, {}, 400, "levels deep"),
        (gzipped(CROWD), GZIP, 400, "more than 1000 values"),
        (b'{"seed": "\\\\", "players": [' + b"{}," * 1000 + b"{}]}", {}, 400, "1000 values"),
        (json.dumps({"labels": dict.fromkeys(range(2000), "")}).encode(), {}, 400, "1000 values"),
        (b"\x12\x00" * 500_000, {"content_type": "application/proto"}, 400, "4000 values"),
        (b"\xff" * 5000, {"content_type": "application/proto"}, 400, "not a valid CreateMatch"),
        (b'{"clock": {"perMove": "' + b"1" * 70_000 + b's"}}', {}, 400, "longer than 64 KiB"),
        (b'{"labels": [["a", "b"]]}', {}, 400, "labels must be an object"),
        (b"{}", GZIP, 400, "not valid gzip"),
        (gzipped(b"{}")[:-4], GZIP, 400, "not valid gzip"),
        (gzipped(b"") * 50_000, GZIP, 400, "not valid gzip"),
        (b"{}", {"content_type": "text/plain"}, 415, "application/json"),
        (b"{}", {"content_type": "application/grpc"}, 415, "gRPC-Web"),
    ],
    ids=lambda value: repr(value)[:24],
)
def test_a_bad_body_gets_a_clear_4xx(server, body, headers, status, saying):
    reason = {400: "BAD_FIELD", 429: "LIMIT_REACHED"}.get(status)
    series = f'turnhall_refusals_total{{call="CreateMatch",reason="{reason}"}}'
    before = metric(server, series)
    reply = post(server, "CreateMatch", body, **headers)
    assert (reply.status, reply.headers["turnhall-reason"]) == (status, reason)
    assert saying in reply.json["message"]
    assert metric(server, series) - before == bool(reason)


@pytest.mark.parametrize("method", METHODS, ids=lambda method: method.name)
@pytest.mark.parametrize("snake_case", [False, True])
def test_every_field_is_read_as_protobuf_writes_it(method, snake_case):
    request = method.request(**samples(method.request.DESCRIPTOR))
    if method.name == "MakeMove":
        request.move.detail.Pack(starslide_pb2.Move())
    text = json_format.MessageToJson(request, preserving_proto_field_name=snake_case)
    assert parse_json(text.encode(), method.request) == request


def test_the_largest_honest_requests_reach_their_handlers(server):
    player = {"name": "Ann", "externalId": "user-1", "bot": ""}
    pairs = {f"key{number}": "a, [b], {c}" for number in range(100)}
    crowd = {"ruleset": "starslide", "players": [player] * 64, "options": pairs, "labels": pairs}
    assert post(server, "CreateMatch", crowd).headers["turnhall-reason"] == "BAD_PLAYERS"
    record = json.dumps({"record": '[a "b,\\"]\n{' * (2**19 // 11)}).encode()
    for body, headers in [(record, {}), (gzipped(record[:9]) + gzipped(record[9:]), GZIP)]:
        reply = post(server, "ImportMatch", body, **headers)
        assert reply.headers["turnhall-reason"] == "BAD_RECORD"


def test_the_caller_is_checked_before_the_body_and_pays_for_inflating_it(start_server):
    key = "an-operator-key-for-http"
    server = start_server("--operator-key", key, "--rate-limits", "on")
    bomb = gzipped(CROWD)
    assert post(server, "CreateMatch", bomb, **GZIP).status == 401
    unsent = post(server, "CreateMatch", b"", content_length="1000")
    assert unsent.headers["turnhall-reason"] == "OPERATOR_KEY_MISSING"
    assert post(server, "CreateMatch", b" " * 2**23, connection="close").status == 401
    reasons = {post(server, "GetMatch", bomb, **GZIP).headers["turnhall-reason"] for _ in range(99)}
    assert reasons == {"BAD_FIELD", "BUSY"}


@pytest.mark.parametrize(
    ("name", "status"),
    [
        ("user_agent", 200),
        ("host", 200),
        ("accept_encoding", 200),
        ("authorization", 401),
        ("turnhall_operator_key", 401),
        ("origin", 403),
        ("content_type", 415),
        ("connect_timeout_ms", 400),
    ],
)
def test_a_latin_1_byte_in_a_header_is_no_failure(server, name, status):
    assert post(server, "ListRulesets", {}, **{name: "caf\xe9"}).status == status


def test_grpc_web_in_base64_answers_streams_and_refuses(server):
    def call(name, body):
        reply = post(server, name, body, content_type="application/grpc-web-text")
        assert reply.headers["content-type"].startswith("application/grpc-web-text")
        pieces = re.findall(b"[^=]+=*", reply.body)
        return list(frames(b"".join(map(base64.b64decode, pieces))))

    request = framed(lobby_pb2.CreateMatchRequest(**NEW, seed="s" * 200).SerializeToString())
    answer, trailers = call(
        "CreateMatch", b"".join(map(base64.b64encode, (request[:4], request[4:])))
    )
    assert b"grpc-status: 0" in trailers
    made = lobby_pb2.CreateMatchResponse.FromString(answer)
    post(
        server, "AbortMatch", {"matchId": made.match.id}, authorization=f"Bearer {made.host_token}"
    )
    watch = play_pb2.WatchMatchRequest(match_id=made.match.id, after_revision=0)
    *updates, _ = call("WatchMatch", base64.b64encode(framed(watch.SerializeToString())))
    assert [play_pb2.WatchMatchResponse.FromString(each).match.revision for each in updates] == [
        1,
        2,
    ]

    large = framed(play_pb2.GetMatchRequest(match_id="m" * 500_000).SerializeToString())
    assert b"grpc-status: 5" in call("GetMatch", base64.encodebytes(large))[0]
    assert b"base64" in call("GetMatch", b"not base64!")[0]


@pytest.mark.parametrize(
    ("call", "request_", "status", "saying"),
    [
        ("createMatch", {}, 404, "CreateMatch"),
        ("WatchMatch", {}, 415, "ListUpdates"),
        ("MakeOffer", {"kind": "draw"}, 400, "one of OFFER_KIND_DRAW"),
        ("MakeMove", {"move": "place 1-4"}, 400, "notation"),
    ],
)
def test_a_likely_mistake_is_answered_with_what_to_send(server, call, request_, status, saying):
    reply = post(server, call, request_)
    assert reply.status == status
    assert saying in reply.json["message"]


def test_a_call_cannot_travel_in_a_query_string(server):
    reply = fetch(
        f"{server.http_url}/turnhall.v1.GameService/ListRulesets?encoding=json&message={{}}"
    )
    assert (reply.status, reply.headers["allow"]) == (405, "POST")


def preflight(server, origin):
    asked = {"origin": origin, "access-control-request-method": "POST"}
    asked["access-control-request-headers"] = "authorization,content-type"
    reply = fetch(f"{server.http_url}/turnhall.v1.GameService/MakeMove", "OPTIONS", None, asked)
    return reply.headers["access-control-allow-origin"]


def test_by_default_no_other_sites_page_can_call(server):
    assert post(server, "ListRulesets", {}, origin=server.http_url).status == 200
    assert preflight(server, "https://example.com") is None
    for origin in ("https://example.com", "http://localhost:1", "null", "http://["):
        assert post(server, "ListRulesets", {}, origin=origin).status == 403
    rebound = post(server, "ListRulesets", {}, origin="http://example.com", host="example.com")
    assert "--allow-origin" in rebound.json["message"]


def test_an_allowed_origin_can_call(start_server):
    server = start_server(
        env={"TURNHALL_ALLOW_ORIGIN": "https://Example.com:443/,http://localhost:5173"}
    )
    assert preflight(server, "https://example.com") == "https://example.com"
    reply = post(server, "ListRulesets", {}, origin="http://localhost:5173")
    assert (reply.status, reply.headers["access-control-allow-origin"]) == (
        200,
        "http://localhost:5173",
    )
    assert post(server, "ListRulesets", {}, origin="https://example.org").status == 403


def test_a_callers_trace_reaches_the_log(server):
    trace = f"00-{'ab' * 16}-{'cd' * 8}-01"
    made = post(server, "CreateMatch", NEW, traceparent=trace).json
    post(server, "CreateMatch", NEW, traceparent="forged-trace")
    traced = [line for line in server.logged("match created") if "traceparent" in line]
    assert [(line["match"], line["traceparent"]) for line in traced] == [
        (made["match"]["id"], trace)
    ]
    assert server.logged("call")[-1]["call"] == "CreateMatch"
    assert "forged-trace" not in server.log


def test_metrics_count_calls_and_refusals(server):
    series = [
        'turnhall_call_seconds_count{call="GetMatch"}',
        'turnhall_refusals_total{call="GetMatch",reason="MATCH_NOT_FOUND"}',
    ]
    before = [metric(server, each) for each in series]
    post(server, "GetMatch", {"matchId": "none"})
    assert [metric(server, each) - 1 for each in series] == before
    assert metric(server, "turnhall_store_up") == 1
