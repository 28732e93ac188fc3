"""Players' clocks when somebody sets the clock of the system that keeps the store."""

import time

import pytest

from tests.store.samples import START, entry, new
from turnhall_service.core.log import Moment
from turnhall_service.store.base import Conflict, Job, wall_time

HOUR = 3_600_000


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("step", [-HOUR, HOUR])
async def test_a_timeout_falls_on_time_after_a_step(store, opened, place, wall, step, restart):
    await store.write(new("a", timeout_due_at=START + 8000))
    wall.time += step
    if restart:
        await store.close()
        store = await opened(place)
    await store.beat()
    assert store.now() == Moment(START + step, step)
    for _ in range(2):
        assert await store.claim(Job.TIMEOUT, 9, 600) == []
        wall.time += 4000
        await store.beat()
    assert await store.claim(Job.TIMEOUT, 9, 600) == ["a"]


@pytest.fixture
def set_clock(request, monkeypatch):
    """Step the clock that a store really reads, and leave the steady one alone."""

    def step(place, by):
        if "://" not in place:
            truth = time.time_ns
            monkeypatch.setattr(time, "time_ns", lambda: truth() + by * 10**6)
        else:
            request.getfixturevalue("postgres").sql(
                "CREATE OR REPLACE FUNCTION turnhall.time_now(stand_in bigint) RETURNS bigint "
                f"RETURN floor(extract(epoch FROM clock_timestamp()) * 1000)::bigint + {by}",
                place,
            )

    return step


@pytest.mark.parametrize("step", [-2000, 2000])
async def test_a_small_step_is_left_out_once_by_all_servers(opened, place, set_clock, step):
    stores = [await opened(place, wall=wall_time) for _ in range(2 if "://" in place else 1)]
    set_clock(place, step)
    for store in stores * 2:
        await store.beat()
    [downtime] = {store.now().downtime for store in stores}
    assert downtime == pytest.approx(step, rel=0.4)


async def test_a_replica_learns_of_a_step_from_its_first_write(opened, url, set_clock):
    store = await opened(url, wall=wall_time)
    timed = {"timeout_due_at": store.now().on_clocks + 8000}
    await store.write(new("a", **timed))
    set_clock(url, -HOUR)
    with pytest.raises(Conflict):
        await store.write(entry("a", 2, **timed))
    await store.write(entry("a", 2, **timed))
    assert store.now().downtime < 60_000 - HOUR


async def test_a_claim_from_before_a_step_back_holds_nothing_up(opened, url, postgres):
    store = await opened(url)
    await store.write(new("a", timeout_due_at=START))
    postgres.sql("UPDATE turnhall.matches SET flag_claimed_until = now() + interval '1 hour'", url)
    assert await store.claim(Job.TIMEOUT, 9, 3) == ["a"]
