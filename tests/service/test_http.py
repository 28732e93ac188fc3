"""The HTTP port, with no client library."""

import gzip
import json
import struct

import pytest

from tests.support.web import fetch, post
from turnhall.v1 import lobby_pb2

NEW = {"ruleset": "starslide", "players": [{"name": "Ann"}, {"name": "Bo"}]}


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
        (b"[]", {}, 400, "must be an object"),
        (b'{"options": {"move_limit": 5}}', {}, 400, "values are all strings"),
        (b'{"players": ["Ann"]}', {}, 400, "each of players must be an object, with any of"),
        (b'{"clock": ""}', {}, 400, "clock must be an object"),
        (b'{"ruleset": "\xff"}', {}, 400, "utf-8"),
        (b'{"ruleset": "\\ud800"}', {}, 400, "surrogate"),
        (b'{"players":' + b"[" * 100_000, {}, 400, "not a valid"),
        (b" " * (2**20 + 1), {}, 429, "larger than"),
        (gzip.compress(b" " * 2**24, mtime=0), {"content_encoding": "gzip"}, 429, "larger than"),
        (b"\xff\xff", {"content_type": "application/proto"}, 400, ""),
        (b"{}", {"content_type": "text/plain"}, 415, "application/json"),
        (b"{}", {"content_type": "application/grpc"}, 415, "gRPC-Web"),
    ],
    ids=lambda value: repr(value)[:24],
)
def test_a_bad_body_gets_a_clear_4xx(server, body, headers, status, saying):
    reply = post(server, "CreateMatch", body, **headers)
    assert reply.status == status
    assert saying in reply.json["message"]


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
    def value(series):
        lines = fetch(f"{server.http_url}/metrics").body.decode().splitlines()
        return sum(float(line.split()[-1]) for line in lines if line.startswith(f"{series} "))

    series = [
        'turnhall_call_seconds_count{call="GetMatch"}',
        'turnhall_refusals_total{call="GetMatch",reason="MATCH_NOT_FOUND"}',
    ]
    before = [value(each) for each in series]
    post(server, "GetMatch", {"matchId": "none"})
    assert [value(each) - 1 for each in series] == before
    assert value("turnhall_store_up") == 1
