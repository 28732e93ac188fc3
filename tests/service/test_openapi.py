"""The OpenAPI file, against real answers and a real generator."""

import base64
import json
import re
import shlex
import sys

import pytest
from connectrpc.client import ConnectClientSync
from connectrpc.code import Code
from connectrpc.compat import google_protobuf_json_codec
from connectrpc.errors import ConnectError
from connectrpc.method import IdempotencyLevel, MethodInfo, StreamType
from google.rpc.error_details_pb2 import ErrorInfo
from jsonschema import ValidationError
from openapi_spec_validator import validate
from websockets.sync.client import connect

from tests.manual.test_examples import blocks, run
from tests.support.openapi import SERVICE, Described
from tests.support.server import Server
from tests.support.service import GAMES, KEY
from tests.support.web import fetch, post
from turnhall.v1 import play_pb2
from turnhall_service.api.dispatch import METHODS

UNARY = {method.name for method in METHODS if not method.streams}
OPERATOR = {"turnhall_operator_key": KEY}
ORIGIN = "https://example.com"
TWO = {"ruleset": "starslide", "players": [{"name": "Ann"}, {"name": "Bo"}]}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    flags = ["--operator-key", KEY, "--open-lobby", "--allow-origin", ORIGIN]
    flags += ["--plugin", GAMES.with_name("table_games.py")]
    own = Server(tmp_path_factory.mktemp("openapi"), *flags)
    try:
        yield own.start()
    finally:
        own.kill()


@pytest.fixture
def api(server):
    return Described(server)


def bearer(secret):
    return {"authorization": f"Bearer {secret}"}


def test_the_file_is_valid_and_has_every_unary_call_with_its_comment(server):
    file = fetch(f"{server.http_url}/openapi.json").json
    validate(file)
    assert set(file["paths"]) == {SERVICE + name for name in UNARY}
    assert file["paths"][SERVICE + "MakeMove"]["post"]["description"].startswith("Makes a move")
    assert '"description": ""' not in json.dumps(file)
    assert (
        "`toMove`" in file["components"]["schemas"]["Match"]["properties"]["mayMove"]["description"]
    )


def test_only_a_page_of_an_allowed_origin_may_read_the_file(server):
    for origin, allowed in (ORIGIN, ORIGIN), ("https://example.org", None):
        reply = fetch(f"{server.http_url}/openapi.json", headers={"origin": origin})
        assert reply.headers["content-type"] == "application/json"
        assert reply.headers["access-control-allow-origin"] == allowed


def test_every_call_answers_as_the_file_says(api):
    for visit in play_and_offer, host_a_table, play_other_games, be_users:
        visit(api.call)
    assert api.answered == UNARY
    games = "turnhall_starslide.v1", "turnhall_planet_blue.v1"
    assert api.game_messages >= {
        *(f"{game}.{kind}" for game in games for kind in ("View", "Move", "Event")),
        "google.protobuf.Struct",
        "google.protobuf.StringValue",
    }


def play_and_offer(call):
    assert call("ListRulesets", {"withScene": True})["rulesets"]
    clock = {"bank": {"initial": "600s", "increment": "1.5s"}}
    settings = {"listed": True, "firstMoveWithin": "600s"}
    made = call("CreateMatch", TWO | {"clock": clock, "settings": settings, "labels": {"a": "b"}})
    match, (ann, bo) = {"matchId": made["match"]["id"]}, map(bearer, made["tokens"])
    hint = call("SuggestMove", match | {"bot": "random"}, **ann)["move"]
    call("MakeMove", match | {"move": {"detail": hint["detail"]}}, **ann)
    seen = call("GetMatch", match | {"withScene": True, "withPresence": True}, **bo)
    assert seen["match"]["scene"]["zones"]

    def offer(seat):
        offered = call("MakeOffer", match | {"kind": "OFFER_KIND_DRAW"}, **seat)
        return match | {"offerRevision": offered["match"]["revision"]}

    call("WithdrawOffer", offer(bo), **bo)
    call(
        "MakeMove", match | {"move": seen["match"]["legalMoves"][0]}, **OPERATOR, turnhall_seat="1"
    )
    call("Say", match | {"text": "A draw?"}, **ann)
    assert call("ListMessages", match, **bo)["messages"]
    assert call("ListMatches", {"status": "MATCH_STATUS_PLAYING"})["matches"]
    assert call("AnswerOffer", offer(ann) | {"accept": True}, **bo)["match"]["outcome"]["draw"]
    assert call("ListUpdates", match | {"wait": "1s"})["updates"]
    assert call("ListChanges", {}, **OPERATOR)["changes"]
    record = call("ExportMatch", match)["record"]
    call("ImportMatch", {"recordFile": base64.b64encode(record.encode()).decode()})


def host_a_table(call):
    made = call("CreateMatch", {"ruleset": "market", "players": [{"name": "Ann"}, {}, {}, {}]})
    match, host = {"matchId": made["match"]["id"]}, bearer(made["hostToken"])
    call("JoinMatch", match | {"name": "Bo"})
    call("SeatBot", match | {"bot": "random", "seat": 2}, **host)
    call("LeaveMatch", match | {"seat": 2}, **host)
    call("StartMatch", match, **host)
    ann = bearer(call("ReplaceToken", match | {"seat": 0}, **host)["token"])
    form = {"name": "say", "values": {"text": "Hello"}}
    assert call("MakeMove", match | {"move": {"form": form}}, **ann)["match"]["forms"]
    call("AbortMatch", match, **host)
    call("DeleteMatch", match, **host)


def play_other_games(call):
    call("QuickMatch", {"pool": "any", "ruleset": "starslide", "name": "Ann"})
    made = call("CreateMatch", {"ruleset": "planet-blue", "players": [{"name": "A"}], "seed": "1"})
    match = made["match"]
    for _ in range(4):
        move = {"matchId": match["id"], "move": match["legalMoves"][0]}
        match = call("MakeMove", move, **bearer(made["tokens"][0]))["match"]


def be_users(call):
    guests = [call("CreateGuest", {"name": name}) for name in ("Ann", "Bo")]
    ann, bo = (bearer(guest["key"]) for guest in guests)
    players = [{"userId": guest["user"]["id"]} for guest in guests]
    call("RenameUser", {"name": "Anna"}, **ann)
    call("RedeemLink", {"code": call("CreateLink", {}, **ann)["code"]})
    call("RevokeKeys", {}, **ann)
    call("BlockUser", players[1], **ann)
    assert call("GetUser", {}, **ann)["user"]["blockedUserIds"]
    call("UnblockUser", players[1], **ann)
    call("PlayDaily", {"ruleset": "planet-blue"}, **ann)

    made = call("CreateMatch", TWO | {"players": players, "settings": {"rated": True}}, **ann)
    match = {"matchId": made["match"]["id"]}
    call("JoinMatch", match, **bo)
    for user in ann, bo:
        move = call("GetMatch", match, **user)["match"]["legalMoves"][0]
        call("MakeMove", match | {"move": move}, **user)
    call("Resign", match, **bo)
    assert call("ListRatingChanges", match | {"wait": "60s"}, **ann)["changes"]
    assert call("ListRankings", {"ruleset": "starslide"})["rankings"]
    for name in "BanUser", "UnbanUser", "ForgetUser":
        call(name, players[1], **OPERATOR)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda match: match.update(surprise=1),
        lambda match: match["players"][0].update(surprise=1),
        lambda match: match["view"]["spaces"][0].update(surprise=1),
        lambda match: match.update(status="PLAYING"),
        lambda match: match.update(createTime="noon"),
        lambda match: match.pop("toMove"),
    ],
)
def test_an_answer_that_strays_from_the_file_is_noticed(api, spoil):
    made = api.call("CreateMatch", TWO)
    spoil(made["match"])
    with pytest.raises(ValidationError):
        api.check("CreateMatchResponse", made)


def test_a_websockets_messages_are_as_the_file_says(api, server):
    made = api.call("CreateMatch", TWO)
    match = {"matchId": made["match"]["id"]}
    move = {"makeMove": match | {"move": {"notation": "place 1-4"}}}
    with connect(f"{server.http_url.replace('http', 'ws', 1)}/ws") as socket:

        def exchange(*frames):
            api.check("MultiplexRequest", {"frames": list(frames)})
            socket.send(json.dumps({"frames": frames}))
            answer = json.loads(socket.recv(timeout=60))
            api.check("MultiplexResponse", answer)
            return answer["frames"]

        assert exchange() == []
        assert exchange({"id": 1, **move})[0]["refusal"]["reason"] == "TOKEN_MISSING"
        assert exchange({"id": 2, "credential": made["tokens"][0], **move})[0]["makeMove"]["events"]
        assert exchange({"id": 3, "watchMatch": match})[0]["watchMatch"]["match"]["revision"] == 2
        assert exchange({"id": 3, "cancel": {}})[0]["done"]


def test_every_call_refuses_as_the_file_says(api):
    for name in UNARY:
        assert api.refusal(name, {"misspelt": 1}).json["reason"] == "BAD_FIELD"
        reply = api.refusal(name, {}, turnhall_operator_key="wrong")
        assert reply.json["reason"] == "OPERATOR_KEY_INVALID"


def test_a_refusal_has_the_same_reason_in_its_body_its_details_and_its_header(api):
    made = api.call("CreateMatch", TWO)
    move = {"matchId": made["match"]["id"], "move": {"notation": "é"}}
    for request, headers, expected in [
        (move, bearer(made["tokens"][0]), (400, "invalid_argument", "UNREADABLE_MOVE")),
        (move, bearer(made["tokens"][1]), (400, "failed_precondition", "NOT_YOUR_TURN")),
        (move, {}, (401, "unauthenticated", "TOKEN_MISSING")),
        (move, bearer(made["hostToken"]), (403, "permission_denied", "SEAT_REQUIRED")),
        (b" " * (2**20 + 1), {}, (429, "resource_exhausted", "LIMIT_REACHED")),
        (b"\xff", {"content_type": "application/proto"}, (400, "invalid_argument", "BAD_FIELD")),
    ]:
        reply = api.refusal("MakeMove", request, accept_encoding="gzip", **headers)
        assert (reply.status, reply.json["code"], reply.json["reason"]) == expected
        [detail] = reply.json["details"]
        info = ErrorInfo.FromString(base64.b64decode(detail["value"] + "=="))
        assert info.reason == reply.headers["turnhall-reason"] == reply.json["reason"]


@pytest.mark.parametrize(
    "headers", [{"content_type": "text/plain"}, {"origin": "null"}, {"connect_timeout_ms": "soon"}]
)
def test_a_fault_of_http_itself_is_refused_as_the_file_says_with_no_reason(api, headers):
    assert "reason" not in api.refusal("ListRulesets", {}, **headers).json


def test_a_connect_client_reads_a_refusal(server):
    method = MethodInfo(
        name="GetMatch",
        service_name=SERVICE.strip("/"),
        input=play_pb2.GetMatchRequest,
        output=play_pb2.GetMatchResponse,
        stream_type=StreamType.UNARY,
        idempotency_level=IdempotencyLevel.UNKNOWN,
    )
    with (
        ConnectClientSync(server.http_url, codec=google_protobuf_json_codec()) as client,
        pytest.raises(ConnectError, match="no match with this id") as caught,
    ):
        client.execute_unary(request=play_pb2.GetMatchRequest(match_id="none"), method=method)
    [detail] = caught.value.details
    assert caught.value.code is Code.NOT_FOUND
    assert ErrorInfo.FromString(detail.message_bytes).reason == "MATCH_NOT_FOUND"


def test_the_manual_shows_a_real_refusal(server):
    [shown] = blocks("docs/http.md", "json")
    assert json.loads(shown) == post(server, "GetMatch", {"matchId": "none"}).json


def test_the_manuals_generated_client_plays_a_whole_game(server, tmp_path):
    [command] = [each for each in blocks("docs/http.md", "text", server) if "openapi" in each]
    run([*shlex.split(command), "--fail-on-warning"], tmp_path)
    [program] = blocks("docs/http.md", "python", server)
    assert re.search("wins|draw", run([sys.executable, "-c", program], tmp_path))
