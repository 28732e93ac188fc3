"""Both Python clients against a Multiplex stream whose far end the test works by hand."""

import queue
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import grpc
import pytest

from tests.client.scripted import Refuse, Scripted
from turnhall import DeadlineExceeded, IllegalMove, Unavailable, _connection, _multiplex
from turnhall.v1.multiplex_pb2 import MultiplexResponse
from turnhall.v1.play_pb2 import WatchMatchResponse

PATIENCE = 60


class FarEnd:
    """Answers pings and keeps frames. The first streams meet the fates in `fates` instead."""

    def __init__(self):
        self.fates = []
        self.peers = []
        self.hung_up = threading.Event()
        self._frames = queue.Queue()

    def __call__(self, requests, context):
        self.peers.append(context.peer())
        fate = self.fates.pop(0) if self.fates else None
        if isinstance(fate, grpc.StatusCode):
            context.abort(fate, "no")
        self._outbox = outbox = queue.Queue()
        threading.Thread(target=self._read, args=(requests, outbox), daemon=True).start()
        for message in iter(outbox.get, None):
            if fate != "swallowed":
                yield message

    def _read(self, requests, outbox):
        with suppress(grpc.RpcError):
            for message in requests:
                for frame in message.frames:
                    self._frames.put(frame)
                if not message.frames:
                    outbox.put(MultiplexResponse())
        outbox.put(None)
        self.hung_up.set()

    def hear(self):
        return self._frames.get(timeout=PATIENCE)

    def say(self, *frames):
        self._outbox.put(MultiplexResponse(frames=frames))

    def hang_up(self):
        self._outbox.put(None)


@pytest.fixture
def far():
    return FarEnd()


@pytest.fixture
def fake(far):
    server = Scripted(multiplex=far)
    yield server
    server.stop()


@pytest.fixture
def later():
    """Runs a function on another thread, and returns its future."""
    pool = ThreadPoolExecutor()
    yield pool.submit
    pool.shutdown(wait=False)


@pytest.fixture
def begin(far, later):
    """Reads a watch's first revision, and returns the frame that opened it."""

    def begin(watch):
        first = later(next, watch)
        frame = far.hear()
        far.say(update(frame, 1))
        assert first.result(PATIENCE).match.revision == 1
        return frame

    return begin


def update(frame, revision):
    return {"id": frame.id, "watch_match": {"match": {"revision": revision}}}


def end(frame, **response):
    return {"id": frame.id, "done": True, **response}


def revisions(watch):
    return [each.match.revision for each in watch]


def is_cancel_of(frame, other):
    return (frame.WhichOneof("request"), frame.id) == ("cancel", other.id)


def test_watches_and_calls_share_one_stream_each_with_its_own_caller(
    fake, far, connect, begin, later
):
    hall = connect(fake.address, user_credential="user", operator_key="key")
    watches = [hall.watch_match("m", **who) for who in ({"token": "t"}, {"as_seat": 0}, {})]
    frames = [begin(watch) for watch in watches]
    callers = [(f.credential, f.operator_key, f.HasField("seat")) for f in frames]
    assert callers == [("t", "key", False), ("", "key", True), ("user", "key", False)]

    for match_id, named in (("m", frames[1].id), ("other", 0)):
        getting = later(hall.get_match, match_id, as_seat=0)
        call = far.hear()
        far.say(end(call, get_match={"match": {"id": match_id}}))
        assert (getting.result(PATIENCE).match.id, call.watch_id) == (match_id, named)
    assert (len(far.peers), fake.heard) == (1, [])


def test_calls_go_the_plain_way_with_no_watch_or_when_no_frame_can_hold_them(
    fake, far, hall, begin
):
    hall.get_match("m")
    assert far.peers == []
    watch = hall.watch_match("m")
    begin(watch)
    hall.make_move("m", "x" * 100_000)
    hall.get_match("m", as_seat=2**40)
    assert [heard.method for heard in fake.heard] == ["GetMatch", "MakeMove", "GetMatch"]


def test_an_answer_is_also_the_watch_s_update_even_if_its_call_was_given_up(
    fake, far, connect, begin
):
    hall = connect(fake.address, timeout=0.5, retry_for=0)
    watch = hall.watch_match("m")
    watching = begin(watch)
    with pytest.raises(DeadlineExceeded):
        hall.make_move("m", "e4")
    call = far.hear()
    assert is_cancel_of(far.hear(), call)
    moved = {"match": {"revision": 2}, "events": [{"text": "e4"}]}
    far.say(end(call, watch_id=watching.id, make_move=moved), end(watching))
    assert list(watch) == [WatchMatchResponse(**moved)]


def test_a_refusal_in_a_frame_is_retried_or_raised_as_any_other(far, hall, begin, later):
    watch = hall.watch_match("m")
    begin(watch)
    moving = later(hall.make_move, "m", "e4")
    first = far.hear()
    far.say(end(first, refusal={"code": "resource_exhausted", "reason": "BUSY"}))
    second = far.hear()
    illegal = {"code": "failed_precondition", "reason": "ILLEGAL_MOVE", "message": "not there"}
    far.say({"refusal": {"code": "invalid_argument"}}, end(second, refusal=illegal))
    error = moving.exception(PATIENCE)
    assert (type(error), str(error)) == (IllegalMove, "not there")
    assert error.code is grpc.StatusCode.FAILED_PRECONDITION
    assert first.make_move == second.make_move


def test_a_watch_that_is_not_read_is_cancelled_and_later_resumed(fake, far, connect, begin, later):
    retried = []
    watch = connect(fake.address, on_retry=retried.append).watch_match("m")
    first = begin(watch)
    far.say(*(update(first, revision) for revision in range(2, 1000)))
    assert is_cancel_of(far.hear(), first)
    reading = later(revisions, watch)
    second = far.hear()
    held = second.watch_match.after_revision
    assert held == 1 + _multiplex.MOST_UNREAD
    far.say(end(first), update(second, held + 1), end(second))
    assert (reading.result(PATIENCE), retried) == (list(range(2, held + 2)), [])


def test_a_broken_stream_fails_all_that_was_on_it(fake, far, connect, begin, later):
    retried = []
    hall = connect(fake.address, retry_for=0, on_retry=retried.append)
    watch = hall.watch_match("m")
    begin(watch)
    getting = later(hall.get_match, "m")
    far.hear()
    far.hang_up()
    assert type(getting.exception(PATIENCE)) is Unavailable
    reading = later(revisions, watch)
    again = far.hear()
    far.say(update(again, 2), end(again))
    assert (reading.result(PATIENCE), again.watch_match.after_revision) == ([2], 1)
    assert [type(error) for error in retried] == [Unavailable]


def test_a_watch_leaves_a_server_that_is_shutting_down(far, hall, begin, later):
    watch = hall.watch_match("m")
    far.say(end(begin(watch), refusal={"code": "unavailable", "reason": "SHUTTING_DOWN"}))
    reading = later(revisions, watch)
    far.say(end(far.hear()))
    assert (reading.result(PATIENCE), len(far.peers)) == ([], 2)


def test_a_silent_stream_is_replaced_on_a_new_connection(fake, far, connect, begin, later):
    watch = connect(fake.address, silence=1).watch_match("m")
    begin(watch)
    reading = later(revisions, watch)
    while not (again := far.hear()).HasField("watch_match"):
        pass
    far.say(update(again, 2), end(again))
    assert reading.result(PATIENCE) == [2]
    assert far.peers[0] != far.peers[-1]


def test_the_stream_closes_a_while_after_its_last_watch(fake, far, hall, begin, monkeypatch):
    monkeypatch.setattr(_multiplex, "LINGER", 0.3)
    watch = hall.watch_match("m")
    watching = begin(watch)
    assert not far.hung_up.wait(0.5)
    watch.close()
    assert is_cancel_of(far.hear(), watching)
    assert far.hung_up.wait(PATIENCE)
    hall.get_match("m")
    assert len(fake.heard) == 1


@pytest.mark.parametrize(
    "fate", [grpc.StatusCode.UNIMPLEMENTED, grpc.StatusCode.UNAVAILABLE, "swallowed"], ids=str
)
def test_a_watch_falls_back_unnoticed_and_that_is_remembered(fake, far, connect, monkeypatch, fate):
    monkeypatch.setattr(_connection, "PING_WAIT", 0.2 if fate == "swallowed" else PATIENCE)
    far.fates, retried = [fate] * 9, []
    fake.script = [[WatchMatchResponse(match={"revision": revision}) for revision in (1, 2)]]
    hall = connect(fake.address, on_retry=retried.append)
    assert revisions(hall.watch_match("m")) == [1, 2]
    tries = len(far.peers)
    assert revisions(hall.watch_match("m")) == [1, 2]
    assert (len(far.peers), len(fake.heard), retried) == (tries, 2, [])


def test_the_stream_is_tried_again_some_time_after_a_fallback(fake, far, hall, begin, monkeypatch):
    monkeypatch.setattr(_connection, "FALL_BACK_FOR", 0)
    far.fates = [grpc.StatusCode.UNIMPLEMENTED] * 2
    fake.script = [[WatchMatchResponse(match={"revision": 1})]]
    assert revisions(hall.watch_match("m")) == [1]
    assert begin(hall.watch_match("m")).watch_match.match_id == "m"


def test_a_server_that_was_down_does_not_leave_a_watch_on_the_fallback(fake, far, hall, begin):
    # It comes back between the third try of the stream and the plain watch that follows.
    far.fates = [grpc.StatusCode.UNAVAILABLE] * 3
    down = [Refuse("UNAVAILABLE")]
    fake.script = [down, down, [WatchMatchResponse(match={"revision": 1})]]
    assert not begin(hall.watch_match("m")).watch_match.HasField("after_revision")
