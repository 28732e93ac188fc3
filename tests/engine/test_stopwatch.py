import os
import sys

import pytest

from turnhall_service.engine.stopwatch import LONGEST_WAIT, Activity, Stopwatch, activity_of


def seconds_until_given_up(runnable, share_of_a_processor):
    stopwatch, seconds = Stopwatch(), 0
    while not stopwatch.exceeds(5):
        seconds += 1
        stopwatch.add(1, Activity(runnable, 100 + seconds * share_of_a_processor))
    return seconds


def test_a_sleeping_worker_spends_its_allowance_by_the_wall_clock():
    assert seconds_until_given_up(False, 0) == 5


def test_a_busy_worker_spends_only_the_processor_time_that_it_gets():
    assert seconds_until_given_up(True, 1) == 1 + 5
    assert seconds_until_given_up(True, 0.125) == 1 + 40


def test_even_a_starved_worker_is_given_up_in_the_end():
    assert seconds_until_given_up(True, 0) == LONGEST_WAIT


def test_a_running_process_is_seen_to_run_where_the_system_says():
    activity = activity_of(os.getpid())
    if sys.platform == "linux":
        assert activity.runnable
        assert activity.cpu_seconds == pytest.approx(sum(os.times()[:2]), abs=0.5)
    else:
        assert activity == Activity(runnable=False, cpu_seconds=0)
