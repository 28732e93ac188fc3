import asyncio
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.client.scripted import HANG, Refuse
from turnhall import AsyncClient, Cancelled, Unauthenticated
from turnhall.v1.host_pb2 import WatchChangesResponse
from turnhall.v1.play_pb2 import WatchMatchResponse

BEAT = WatchMatchResponse(heartbeat_time={"seconds": 1})
DROP = Refuse("UNAVAILABLE")


def at(*revisions):
    return [WatchMatchResponse(match={"revision": revision}) for revision in revisions]


def revisions(stream):
    return [update.match.revision for update in stream]


def resumed_after(fake):
    requests = [heard.request for heard in fake.heard]
    return [each.after_revision if each.HasField("after_revision") else None for each in requests]


def test_a_watch_hides_heartbeats_and_ends_when_the_server_ends_it(fake, hall):
    fake.script = [[BEAT, *at(4), BEAT, *at(5), BEAT]]
    assert revisions(hall.watch_match("m")) == [4, 5]
    assert len(fake.heard) == 1


def test_a_watch_resumes_after_its_last_revision_however_little_calls_may_retry(fake, connect):
    busy = Refuse("RESOURCE_EXHAUSTED", "BUSY")
    fake.script = [[DROP], [*at(4, 5), DROP], [busy], at(6)]
    watch = connect(fake.address, retry_for=0).watch_match("m", token="t", stay_on=True)
    assert revisions(watch) == [4, 5, 6]
    assert resumed_after(fake) == [None, None, 5, 5]
    assert all(h.request.stay_on and h.headers["authorization"] == "Bearer t" for h in fake.heard)


def test_a_watch_never_repeats_or_skips_a_revision(fake, hall):
    fake.script = [at(2, 3, 3, 5), at(3, 4, 5)]
    assert revisions(hall.watch_match("m", after_revision=2)) == [3, 4, 5]
    assert resumed_after(fake) == [2, 3]


def test_silence_is_taken_for_a_dead_connection(fake, connect):
    fake.script = [[*at(1), HANG], at(1, 2)]
    assert revisions(connect(fake.address, silence=0.5).watch_match("m")) == [1, 2]
    assert fake.heard[0].peer != fake.heard[-1].peer


def test_a_slow_reader_is_not_silence(fake, connect):
    fake.script = [at(1, 2)]
    watch = connect(fake.address, silence=0.5).watch_match("m")
    next(watch)
    opened = len(fake.heard)
    time.sleep(1.2)
    assert revisions(watch) == [2]
    assert len(fake.heard) == opened


def test_a_watch_raises_any_other_refusal(fake, hall):
    fake.script = [[*at(1), Refuse("UNAUTHENTICATED", "TOKEN_INVALID")]]
    watch = hall.watch_match("m")
    assert next(watch).match.revision == 1
    with pytest.raises(Unauthenticated):
        next(watch)


def test_closing_a_watch_frees_the_server_s_stream(fake, hall):
    fake.script = [[*at(1), HANG]]
    watch = hall.watch_match("m")
    next(watch)
    assert fake.hanging.wait(60)
    watch.close()
    assert fake.hung_up.wait(60)


def test_closing_the_client_ends_a_watch(fake, hall):
    fake.script = [[HANG]]
    with ThreadPoolExecutor() as pool:
        watching = pool.submit(list, hall.watch_match("m"))
        assert fake.hanging.wait(60)
        hall.close()
        assert isinstance(watching.exception(60), Cancelled)


async def test_a_watching_task_can_be_cancelled(fake):
    fake.script = [[HANG]]
    async with AsyncClient(fake.address) as hall:
        watching = asyncio.ensure_future(anext(hall.watch_match("m")))
        assert await asyncio.to_thread(fake.hanging.wait, 60)
        watching.cancel()
        with pytest.raises(asyncio.CancelledError):
            await watching
        assert await asyncio.to_thread(fake.hung_up.wait, 60)


def test_the_feed_resumes_from_its_latest_cursor_even_a_heartbeat_s(fake, hall):
    first = WatchChangesResponse(changes=[{"id": "a"}], cursor="1")
    second = WatchChangesResponse(changes=[{"id": "b"}], cursor="3")
    fake.script = [[first, DROP], [WatchChangesResponse(cursor="2"), DROP], [second]]
    assert list(hall.watch_changes("0")) == [first, second]
    assert [heard.request.cursor for heard in fake.heard] == ["0", "1", "2"]
