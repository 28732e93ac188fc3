import pytest

from turnhall_service.arena.intervals import mean, rate


@pytest.mark.parametrize(
    ("successes", "trials", "interval"),
    [
        (50, 100, (0.4038, 0.5962)),
        (0, 20, (0, 0.1611)),
        (10, 10, (0.7225, 1)),
        (1, 29, (0.0061, 0.1718)),
    ],
)
def test_a_rate_has_wilsons_interval(successes, trials, interval):
    estimate = rate(successes, trials)
    assert estimate.value == successes / trials
    assert estimate.interval == pytest.approx(interval, abs=1e-4)


@pytest.mark.parametrize(("count", "t"), [(5, 2.776), (11, 2.228), (101, 1.984)])
def test_a_mean_has_students_interval(count, t):
    # Their standard deviation is exactly 1.
    values = [6, 8] * (count // 2) + [7]
    low, high = mean(values).interval
    assert (7 - low, high - 7) == pytest.approx([t / count**0.5] * 2, rel=0.003)


def test_a_handful_of_values_gets_no_interval():
    assert (mean([1, 2]).value, mean([1, 2]).interval) == (1.5, None)
