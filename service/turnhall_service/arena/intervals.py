"""Estimates, each with its 95% confidence interval."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass

_Z = statistics.NormalDist().inv_cdf(0.975)
_FEWEST_FOR_A_MEAN = 5


@dataclass(frozen=True)
class Estimate:
    value: float
    interval: tuple[float, float] | None
    """`None` where there is too little to go on."""


def rate(successes: float, trials: int) -> Estimate:
    """Estimate a proportion by Wilson's interval, which holds up near 0 and 1 as well."""
    share, pull = successes / trials, _Z**2 / trials
    centre = (share + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return Estimate(share, (max(0.0, centre - reach), min(1.0, centre + reach)))


def mean(values: Sequence[float]) -> Estimate:
    """Estimate a mean by Student's interval."""
    centre = statistics.fmean(values)
    if len(values) < _FEWEST_FOR_A_MEAN:
        return Estimate(centre, None)
    reach = _student(len(values) - 1) * statistics.stdev(values) / math.sqrt(len(values))
    return Estimate(centre, (centre - reach, centre + reach))


def _student(freedom: int) -> float:
    """The Cornish-Fisher series for Student's t: within 0.3% from four degrees of freedom up."""
    return (
        _Z
        + (_Z**3 + _Z) / (4 * freedom)
        + (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / (96 * freedom**2)
        + (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / (384 * freedom**3)
    )
