import pickle
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

import turnhall
from tests.client.scripted import HANG, Refuse
from turnhall._retries import Retries
from turnhall.v1.play_pb2 import MakeMoveResponse

MOVED = MakeMoveResponse(match={"revision": 2})
AWAY = turnhall.Unavailable("away", grpc.StatusCode.UNAVAILABLE)


@pytest.mark.parametrize(
    "failure",
    [
        Refuse("UNAVAILABLE"),
        Refuse("UNAVAILABLE", "SHUTTING_DOWN"),
        Refuse("DEADLINE_EXCEEDED"),
        Refuse("CANCELLED"),
        Refuse("UNKNOWN", sentence="Stream removed"),
        Refuse("INTERNAL", sentence="Received RST_STREAM with error code 2"),
        Refuse("RESOURCE_EXHAUSTED", "BUSY"),
    ],
    ids=str,
)
def test_a_passing_failure_is_retried_with_the_same_request(fake, connect, failure):
    fake.script = [failure, failure, MOVED]
    told = []
    assert connect(fake.address, on_retry=told.append).make_move("m", "go", token="t") == MOVED
    first, second, third = (heard.request for heard in fake.heard)
    assert first == second == third
    assert [error.reason for error in told] == [failure.reason] * 2


@pytest.mark.parametrize(
    ("code", "reason", "kind"),
    [
        ("INVALID_ARGUMENT", "BAD_OPTION", turnhall.InvalidArgument),
        ("INVALID_ARGUMENT", "UNREADABLE_MOVE", turnhall.UnreadableMove),
        ("FAILED_PRECONDITION", "ILLEGAL_MOVE", turnhall.IllegalMove),
        ("FAILED_PRECONDITION", "NOT_YOUR_TURN", turnhall.NotYourTurn),
        ("FAILED_PRECONDITION", "MATCH_OVER", turnhall.MatchOver),
        ("FAILED_PRECONDITION", "SEAT_TAKEN", turnhall.SeatTaken),
        ("FAILED_PRECONDITION", "FROM_A_LATER_RELEASE", turnhall.FailedPrecondition),
        ("ABORTED", "STALE_REVISION", turnhall.StaleRevision),
        ("ABORTED", "STALE_OFFER", turnhall.Aborted),
        ("UNAUTHENTICATED", "TOKEN_INVALID", turnhall.Unauthenticated),
        ("PERMISSION_DENIED", "HOST_REQUIRED", turnhall.PermissionDenied),
        ("NOT_FOUND", "MATCH_NOT_FOUND", turnhall.NotFound),
        ("OUT_OF_RANGE", "REVISION_AHEAD", turnhall.OutOfRange),
        ("RESOURCE_EXHAUSTED", "LIMIT_REACHED", turnhall.ResourceExhausted),
        ("RESOURCE_EXHAUSTED", "", turnhall.ResourceExhausted),
        ("INTERNAL", "RULESET_FAILED", turnhall.Internal),
        ("UNKNOWN", "", turnhall.TurnhallError),
        ("UNIMPLEMENTED", "", turnhall.TurnhallError),
    ],
)
def test_a_refusal_is_raised_at_once_as_its_own_class(fake, hall, code, reason, kind):
    fake.script = [Refuse(code, reason, "because of “this”")]
    with pytest.raises(turnhall.TurnhallError) as raised:
        hall.make_move("m", "go")
    error = pickle.loads(pickle.dumps(raised.value))
    assert type(error) is kind
    assert (str(error), error.code.name, error.reason) == ("because of “this”", code, reason)
    assert len(fake.heard) == 1


def test_another_service_s_reason_is_not_taken_for_ours(fake, hall):
    fake.script = [Refuse("RESOURCE_EXHAUSTED", "BUSY", domain="proxy")]
    with pytest.raises(turnhall.ResourceExhausted) as raised:
        hall.get_match("m")
    assert raised.value.reason == ""


def test_an_unanswered_call_is_sent_again_on_a_new_connection(fake, connect):
    fake.script = [HANG, MOVED]
    assert connect(fake.address, timeout=1, retry_for=200).make_move("m", "go") == MOVED
    first, *_, last = fake.heard
    assert first.request == last.request
    assert first.peer != last.peer


def test_the_last_failure_is_raised_when_time_is_up(fake, connect):
    fake.script = [Refuse("UNAVAILABLE", "STORE_UNAVAILABLE")]
    with pytest.raises(turnhall.Unavailable) as raised:
        connect(fake.address, retry_for=0.2).get_match("m")
    assert raised.value.reason == "STORE_UNAVAILABLE"


def test_retries_can_be_turned_off(fake, connect):
    fake.script = [Refuse("UNAVAILABLE")]
    with pytest.raises(turnhall.Unavailable, match=fake.address):
        connect(fake.address, retry_for=0).list_changes(wait=60)
    assert len(fake.heard) == 1


def test_only_a_retried_delete_that_finds_the_match_gone_has_worked(fake, hall):
    fake.script = [Refuse("UNAVAILABLE"), Refuse("NOT_FOUND", "MATCH_NOT_FOUND")]
    assert hall.delete_match("m").DESCRIPTOR.name == "DeleteMatchResponse"
    with pytest.raises(turnhall.NotFound):
        hall.delete_match("m")
    fake.script.insert(0, Refuse("UNAVAILABLE"))
    with pytest.raises(turnhall.NotFound):
        hall.abort_match("m")


def test_closing_ends_a_call_that_is_under_way_and_refuses_the_next(fake, hall):
    fake.script = [HANG]
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(hall.list_updates, "m", wait=60)
        assert fake.hanging.wait(60)
        hall.close()
        assert isinstance(waiting.exception(60), turnhall.Cancelled)
    with pytest.raises(turnhall.Cancelled):
        hall.get_match("m")


def test_pauses_double_up_to_five_seconds_and_start_again_after_recovery():
    retries = Retries(jitter=lambda: 1)
    pauses = [retries.pause_after(AWAY) for _ in range(8)]
    assert pauses == pytest.approx([0.1, 0.2, 0.4, 0.8, 1.6, 3.2, 5, 5])
    retries.recovered()
    assert retries.pause_after(AWAY) == 0.1


def test_jitter_covers_the_whole_pause():
    pauses = [Retries().pause_after(AWAY) for _ in range(500)]
    assert 0 <= min(pauses) < 0.01
    assert 0.09 < max(pauses) <= 0.1


@pytest.mark.parametrize(("long_poll", "last_attempt"), [(False, 30), (True, 50)])
def test_no_attempt_starts_after_the_budget(long_poll, last_attempt):
    clock = [0.0]
    retries = Retries(30, from_first_failure=long_poll, now=lambda: clock[0], jitter=lambda: 1)
    clock[0] = 20
    while clock[0] < last_attempt:
        clock[0] += retries.pause_after(AWAY)
    assert clock[0] == last_attempt
    with pytest.raises(turnhall.Unavailable):
        retries.pause_after(AWAY)
