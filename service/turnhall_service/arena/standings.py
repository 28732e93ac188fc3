"""Adds up a series by entrant, by seat and by who moved first."""

import statistics
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from turnhall_ruleset import Outcome
from turnhall_service.arena.contest import Result
from turnhall_service.arena.intervals import Estimate, mean, rate


@dataclass(frozen=True)
class Standing:
    """How an entrant or a seat did. A game that was stopped counts as a draw with no score."""

    won: int
    drawn: int
    lost: int
    win_rate: Estimate
    points: Estimate
    """The share of the points, at 1 for a win and a half for a draw."""
    score: Estimate | None
    mean_time: float
    longest_time: float


def of_entrant(results: Sequence[Result], entrant: int) -> Standing:
    return _standing((result, result.seating.index(entrant)) for result in results)


def of_seat(results: Sequence[Result], seat: int) -> Standing:
    return _standing((result, seat) for result in results)


def first_players_advantage(results: Sequence[Result]) -> Estimate | None:
    """Return how many more points a game the first to move took than the average rival."""
    leads = []
    for result in results:
        if result.first is not None and len(result.seating) > 1:
            points = [_points(result.outcome, seat) for seat in range(len(result.seating))]
            own = points.pop(result.first)
            leads.append(own - statistics.fmean(points))
    return mean(leads) if leads else None


def _points(outcome: Outcome | None, seat: int) -> float:
    return 0.5 if outcome is None or outcome.draw else float(seat in outcome.winners)


def _standing(places: Iterable[tuple[Result, int]]) -> Standing:
    points: list[float] = []
    scores: list[float] = []
    times: list[float] = []
    for result, seat in places:
        points.append(_points(result.outcome, seat))
        scores += [result.outcome.scores[seat]] if result.outcome else []
        times += result.times[seat]
    return Standing(
        won=points.count(1),
        drawn=points.count(0.5),
        lost=points.count(0),
        win_rate=rate(points.count(1), len(points)),
        points=rate(sum(points), len(points)),
        score=mean(scores) if scores else None,
        mean_time=statistics.fmean(times or [0]),
        longest_time=max(times, default=0),
    )
