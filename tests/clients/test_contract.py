"""The contract in docs/clients.md, held against a server that answers from a script."""

import pytest
from google.protobuf import message_factory

from tests.client.scripted import HANG, Refuse
from tests.clients import builds
from tests.clients.remote import BOTH_WAYS, METHODS, MULTIPLEXED, PATIENCE, PLAIN, Refused
from tests.support.samples import samples
from turnhall.v1.host_pb2 import DeleteMatchResponse, WatchChangesResponse
from turnhall.v1.play_pb2 import MakeMoveResponse, WatchMatchResponse

pytestmark = builds.MAY_COMPILE

MOVE = {"match_id": "m", "move": {"notation": "place 1-4"}}
MOVED = MakeMoveResponse(match={"revision": 2})
HEARTBEAT = WatchMatchResponse(heartbeat_time={"seconds": 1})
AWAY = Refuse("UNAVAILABLE", "STORE_UNAVAILABLE", "the store is away")


@pytest.fixture(params=BOTH_WAYS)
def flavour(request):
    return request.param


def at(*numbers):
    return [WatchMatchResponse(match={"revision": number}) for number in numbers]


def revisions(stream):
    return [update.match.revision for update in stream]


def test_every_field_of_every_call_reaches_the_server(fake, connect):
    hall = connect(fake)
    for name, method in METHODS.items():
        fields = samples(method.input_type)
        list(hall.start(name, **fields))
        assert fake.heard[-1].method == name
        assert fake.heard[-1].request == message_factory.GetMessageClass(method.input_type)(
            **fields
        )


def test_every_call_that_can_hold_a_request_id_gets_a_new_secret_one(fake, connect):
    hall = connect(fake)
    for name, method in [*METHODS.items()] * 2:
        if "request_id" in method.input_type.fields_by_name:
            list(hall.start(name, **samples(method.input_type) | {"request_id": ""}))
    ids = [heard.request.request_id for heard in fake.heard]
    assert len(set(ids)) == len(ids) > 20
    assert all(16 <= len(each) <= 128 for each in ids)


def test_the_caller_travels_in_headers(fake, connect):
    connect(fake).GetMatch(token="secret")
    connect(fake, operator_key="key").GetMatch(as_seat=0)
    names = ("authorization", "turnhall-operator-key", "turnhall-seat")
    assert [[heard.headers.get(name) for name in names] for heard in fake.heard] == [
        ["Bearer secret", None, None],
        [None, "key", "0"],
    ]


def test_a_token_that_no_header_can_hold_is_refused_without_being_quoted(fake, connect):
    with pytest.raises(Refused) as caught:
        connect(fake).GetMatch(token="sec\nret")
    assert (caught.value.kinds, caught.value.reason) == ({"Unauthenticated"}, "TOKEN_INVALID")
    assert "ret" not in str(caught.value)
    assert fake.heard == []


@pytest.mark.parametrize("flavour", PLAIN)
@pytest.mark.parametrize(
    ("method", "fields", "seconds"),
    [
        ("GetMatch", {}, 10),
        ("ListUpdates", {"wait": {"seconds": 25}}, 35),
        ("ListChanges", {"wait": {"seconds": 25}}, 35),
        ("ListMessages", {"wait": {"seconds": 25}}, 35),
        ("ListRatingChanges", {"wait": {"seconds": 25}}, 35),
        ("SuggestMove", {}, 60),
    ],
)
def test_each_attempt_has_a_deadline(fake, connect, method, fields, seconds):
    list(connect(fake).start(method, **fields))
    assert seconds - 10 < fake.heard[-1].time_left < seconds + 1


@pytest.mark.parametrize("flavour", MULTIPLEXED)
def test_a_frame_has_no_deadline_so_the_client_cancels_it_and_tries_again(fake, connect):
    fake.script = [HANG, MOVED]
    hall = connect(fake, faulty=True, timeout=0.3)
    assert hall.MakeMove(**MOVE) == MOVED
    assert fake.hung_up.wait(PATIENCE)
    assert hall.retried[0].kinds == {"Unavailable", "DeadlineExceeded"}
    assert fake.heard[0].time_left is None
    assert fake.heard[0].request == fake.heard[-1].request


def test_passing_failures_are_retried_with_the_same_request(fake, connect):
    busy = Refuse("RESOURCE_EXHAUSTED", "BUSY")
    fake.script = [AWAY, busy, Refuse("UNAVAILABLE"), Refuse("DEADLINE_EXCEEDED"), MOVED]
    # The missed deadline may cost the connection, so only the last attempt need not ride on it.
    hall = connect(fake, faulty=True)
    assert hall.MakeMove(**MOVE) == MOVED
    assert [heard.time_left is None for heard in fake.heard[:4]] == [bool(hall.held)] * 4
    assert [heard.request for heard in fake.heard] == [fake.heard[0].request] * 5
    assert [(error.kinds, error.reason) for error in hall.retried] == [
        ({"Unavailable"}, "STORE_UNAVAILABLE"),
        ({"ResourceExhausted"}, "BUSY"),
        ({"Unavailable"}, ""),
        ({"Unavailable", "DeadlineExceeded"}, ""),
    ]


@pytest.mark.parametrize(
    ("refusal", "kinds", "reason"),
    [
        (Refuse("RESOURCE_EXHAUSTED", "LIMIT_REACHED"), {"ResourceExhausted"}, "LIMIT_REACHED"),
        (Refuse("INTERNAL", "RULESET_FAILED"), {"Internal"}, "RULESET_FAILED"),
        (Refuse("ABORTED", "FROM_A_LATER_RELEASE"), {"Aborted"}, "FROM_A_LATER_RELEASE"),
        (Refuse("RESOURCE_EXHAUSTED", "BUSY", domain="another"), {"ResourceExhausted"}, ""),
        (Refuse("UNIMPLEMENTED"), set(), ""),
    ],
    ids=["limit", "internal", "new reason", "another's reason", "other code"],
)
def test_any_other_refusal_is_final(fake, connect, refusal, kinds, reason):
    fake.script = [refusal, MOVED]
    with pytest.raises(Refused) as caught:
        connect(fake).MakeMove(**MOVE)
    error = caught.value
    assert (error.kinds, error.code, error.reason) == (kinds, refusal.code, reason)
    assert len(fake.heard) == 1


def test_the_last_failure_is_raised_when_time_is_up(fake, connect):
    fake.script = [AWAY]
    with pytest.raises(Refused, match=r"^the store is away$"):
        connect(fake, retry_for=0.5).MakeMove(**MOVE)


def test_retries_can_be_turned_off(fake, connect):
    fake.script = [AWAY, MOVED]
    with pytest.raises(Refused, match=r"^the store is away$"):
        connect(fake, retry_for=0).MakeMove(**MOVE)


def test_only_a_retried_delete_that_finds_the_match_gone_has_worked(fake, connect):
    hall, gone = connect(fake), Refuse("NOT_FOUND", "MATCH_NOT_FOUND", "gone")
    fake.script = [AWAY, gone]
    assert hall.DeleteMatch(match_id="m") == DeleteMatchResponse()
    with pytest.raises(Refused, match="gone"):
        hall.DeleteMatch(match_id="m")
    fake.script = [AWAY, gone]
    with pytest.raises(Refused, match="gone"):
        hall.AbortMatch(match_id="m")


def test_a_watch_hides_heartbeats_and_ends_when_the_server_ends_it(fake, connect):
    fake.script = [[HEARTBEAT, *at(7), HEARTBEAT, *at(8)]]
    assert revisions(connect(fake).WatchMatch(match_id="m")) == [7, 8]
    [heard] = fake.heard
    assert not heard.request.HasField("after_revision")


def test_a_watch_never_repeats_or_skips_however_little_calls_may_retry(fake, connect):
    fake.script = [[*at(1, 2), AWAY], [AWAY], at(2, 3, 5, 6), at(4, 4, 5)]
    watch = connect(fake, retry_for=0).WatchMatch(match_id="m", after_revision=0, stay_on=True)
    assert revisions(watch) == [1, 2, 3, 4, 5]
    assert [heard.request.after_revision for heard in fake.heard] == [0, 2, 2, 3]
    assert all(heard.request.stay_on for heard in fake.heard)


def test_a_watch_raises_any_other_refusal(fake, connect):
    fake.script = [[*at(1), Refuse("UNAUTHENTICATED", "TOKEN_INVALID", "revoked")], at(2)]
    watch = connect(fake).WatchMatch(match_id="m")
    assert next(watch).match.revision == 1
    with pytest.raises(Refused, match=r"^revoked$"):
        next(watch)


def test_silence_is_taken_for_a_dead_connection(fake, connect):
    fake.script = [[*at(1), HANG], at(1, 2)]
    hall = connect(fake, idle=True, silence=1)
    watch = hall.WatchMatch(match_id="m")
    assert next(watch).match.revision == 1
    hall.proxy.go_silent()
    assert revisions(watch) == [2]
    assert hall.retried[0].code == "DEADLINE_EXCEEDED"
    assert fake.heard[0].peer != fake.heard[-1].peer


def test_a_slow_reader_is_not_silence(fake, connect):
    fake.script = [[*at(1), HANG]]
    hall = connect(fake, silence=1)
    watch = hall.WatchMatch(match_id="m", dawdle=PATIENCE)
    assert next(watch).match.revision == 1
    fake.hung_up.clear()
    assert not fake.hung_up.wait(1.5)


def test_the_feed_resumes_from_its_latest_cursor_even_a_heartbeat_s(fake, connect):
    first, last = (WatchChangesResponse(changes=[{"id": name}], cursor=name) for name in "ac")
    fake.script = [[first, WatchChangesResponse(cursor="b"), AWAY], [last]]
    assert list(connect(fake).WatchChanges(cursor="start")) == [first, last]
    assert [heard.request.cursor for heard in fake.heard] == ["start", "b"]


@pytest.mark.parametrize(("method", "step"), [("GetMatch", HANG), ("WatchMatch", [HANG])])
def test_giving_up_ends_what_is_under_way_on_both_sides(fake, connect, method, step):
    fake.script = [step]
    hall = connect(fake, timeout=PATIENCE)
    answers = hall.start(method, match_id="m")
    assert fake.hanging.wait(PATIENCE)
    hall.close()
    with pytest.raises(Refused, match="the client is closed"):
        next(answers)
    assert fake.hung_up.wait(PATIENCE)
    assert hall.retried == []
