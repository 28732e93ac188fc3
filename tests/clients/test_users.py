"""Users, from each client: the contract against a script, and then a real server."""

import uuid

import pytest

from tests.client.scripted import Refuse
from tests.clients import builds
from tests.clients.remote import BOTH_WAYS, WITHOUT_STREAMS, Refused
from tests.support.server import eventually
from turnhall.v1.play_pb2 import WatchMatchResponse
from turnhall.v1.user_pb2 import ForgetUserResponse, GetUserResponse

pytestmark = builds.MAY_COMPILE

AWAY = Refuse("UNAVAILABLE", "STORE_UNAVAILABLE")
EXPIRED = Refuse("UNAUTHENTICATED", "CREDENTIAL_EXPIRED", "expired")
INVALID = Refuse("UNAUTHENTICATED", "CREDENTIAL_INVALID", "invalid")
ANN = GetUserResponse(user={"name": "Ann"})


@pytest.fixture(params=BOTH_WAYS)
def flavour(request):
    return request.param


def bearers(fake):
    return [heard.headers.get("authorization", "").removeprefix("Bearer ") for heard in fake.heard]


def first(stream, wanted):
    return next(item for item in stream if wanted(item))


def test_the_credential_goes_with_every_call_that_is_made_as_the_user(fake, connect):
    hall = connect(fake, credential="key")
    hall.GetUser()
    hall.GetMatch(token="token")
    hall.GetMatch(as_seat=0)
    hall.CreateGuest(name="Ann")
    hall.RedeemLink(code="code")
    assert bearers(fake) == ["key", "token", "", "", ""]


def test_a_refused_credential_is_renewed_once_and_the_fresh_one_is_kept(fake, connect):
    hall = connect(fake, credentials=["a", "b", "c", "d"], retry_for=0)
    fake.script = [EXPIRED, ANN, ANN, INVALID, INVALID, ANN]
    assert hall.GetUser() == hall.GetUser() == ANN
    with pytest.raises(Refused, match=r"^invalid$"):
        hall.GetUser()
    assert hall.GetUser() == ANN
    assert bearers(fake) == ["a", "b", "b", "b", "c", "d"]


def test_a_credential_that_is_text_or_a_token_is_not_tried_again(fake, connect):
    fake.script = [EXPIRED]
    with pytest.raises(Refused, match=r"^expired$"):
        connect(fake, credential="key").GetUser()
    with pytest.raises(Refused, match=r"^expired$"):
        connect(fake, credentials=["a", "b"]).GetMatch(token="token")
    assert bearers(fake) == ["key", "token"]


def test_calls_that_need_a_credential_together_ask_the_function_once(fake, connect):
    hall = connect(fake, credentials=["a", "b", "c", "d"])
    for call in [hall.start("GetUser") for _ in range(4)]:
        next(call)
    assert bearers(fake) == ["a"] * 4


def test_the_function_s_own_failure_ends_the_call(fake, connect):
    with pytest.raises(Refused, match="signed out"):
        connect(fake, credentials=[]).GetUser()
    assert fake.heard == []


def test_a_credential_that_no_header_can_hold_is_neither_quoted_nor_kept(fake, connect):
    hall = connect(fake, credentials=["sec\nret", "b"])
    with pytest.raises(Refused) as caught:
        hall.GetUser()
    assert caught.value.reason == "CREDENTIAL_INVALID"
    assert "ret" not in str(caught.value)
    hall.GetUser()
    assert bearers(fake) == ["b"]


def test_a_watch_resumes_its_revisions_and_messages_through_expiries_and_outages(fake, connect):
    news = [
        WatchMatchResponse(match={"revision": 3}),
        WatchMatchResponse(presence={}),
        WatchMatchResponse(messages=[{"number": 2}, {"number": 5}]),
        WatchMatchResponse(messages=[{"number": 6}]),
    ]
    fake.script = [[*news[:3], EXPIRED], [AWAY], [EXPIRED], [news[3], EXPIRED], [EXPIRED]]
    hall = connect(fake, credentials=["a", "b", "c", "d"])
    watch = hall.WatchMatch(match_id="m", with_presence=True, after_message=0)
    assert [next(watch) for _ in news] == news
    with pytest.raises(Refused, match=r"^expired$"):
        next(watch)
    assert bearers(fake) == ["a", "b", "b", "c", "d"]
    assert [heard.request.after_message for heard in fake.heard] == [0, 5, 5, 5, 6]
    assert [heard.request.after_revision for heard in fake.heard] == [0, 3, 3, 3, 3]


@pytest.mark.parametrize("gone", [INVALID, Refuse("NOT_FOUND", "USER_NOT_FOUND")])
def test_only_a_retried_forgetting_that_finds_the_user_gone_has_worked(fake, connect, gone):
    hall = connect(fake, credential="key")
    fake.script = [AWAY, gone]
    assert hall.ForgetUser() == ForgetUserResponse()
    with pytest.raises(Refused) as caught:
        hall.ForgetUser()
    assert caught.value.reason == gone.reason


@pytest.mark.parametrize("flavour", [*BOTH_WAYS, *WITHOUT_STREAMS])
def test_users_challenge_chat_and_play_while_a_jwt_expires(keyed_server, connect):
    ann_id, token = uuid.uuid4().hex, keyed_server.sign_in.token
    guest = connect(keyed_server).CreateGuest(name="Bo")
    bo = connect(keyed_server, credential=guest.key)
    jwts = [token(ann_id, "Ann", lasts=lasts) for lasts in (-1, 600)]
    ann = connect(keyed_server, credentials=jwts)
    me = ann.GetUser().user
    assert [error.reason for error in ann.retried] == ["CREDENTIAL_EXPIRED"]

    bo_feed = bo.WatchChanges()
    players = [{"user_id": me.id}, {"user_id": guest.user.id}]
    at = {"match_id": ann.CreateMatch(ruleset="starslide", players=players).match.id}
    [challenge] = next(bo_feed).changes
    assert (challenge.id, challenge.players[challenge.seat].reserved) == (at["match_id"], True)
    assert [each.id for each in bo.ListMatches(mine=True).matches] == [challenge.id]
    bo.JoinMatch(**at)
    bo.Say(**at, text="Hello")

    jwts = [token(ann_id, "Ann", lasts=lasts) for lasts in (1, 600)]
    phone = connect(keyed_server, credentials=jwts)
    watch = phone.WatchMatch(**at, with_presence=True, after_message=0)
    assert [each.text for each in first(watch, lambda item: item.messages).messages] == ["Hello"]
    eventually(lambda: phone.retried)
    assert phone.retried[0].reason == "CREDENTIAL_EXPIRED"

    bo_watch = bo.WatchMatch(**at, with_presence=True)
    for stream in watch, bo_watch:
        assert first(stream, lambda item: len(item.presence.seats) == 2).presence.seats == [0, 1]
    bo.Say(**at, text="Your move")
    [message] = first(watch, lambda item: item.messages).messages
    assert (message.text, message.user_id) == ("Your move", guest.user.id)
    moved = phone.MakeMove(**at, move={"notation": "place 1-4"}).match
    assert first(watch, lambda item: item.HasField("match")).match == moved
    batch = first(bo_feed, lambda batch: batch.changes[-1].revision == moved.revision)
    assert batch.changes[-1].to_move == [1]
    assert [each.text for each in ann.ListMessages(**at).messages] == ["Hello", "Your move"]
