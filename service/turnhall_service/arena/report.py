"""Writes a series up as plain text."""

import statistics
from collections import Counter
from collections.abc import Mapping, Sequence

from turnhall_ruleset import Info
from turnhall_ruleset.hosting import printable
from turnhall_service.arena import standings
from turnhall_service.arena.contest import Contest, Result
from turnhall_service.arena.intervals import Estimate
from turnhall_service.arena.standings import Standing


def report(info: Info, contest: Contest, results: Sequence[Result]) -> str:
    seats = range(len(contest.entrants))
    entrants = {_label(contest.entrants, n): standings.of_entrant(results, n) for n in seats}
    games = f"{len(results)} game{'s' * (len(results) != 1)}"
    parts = [f"{info.title}: {games}, seed {contest.seed}. Brackets hold 95% confidence intervals."]
    parts.append(_results("bot", entrants))
    if len(seats) > 1:
        names = info.seat_names or [str(seat) for seat in seats]
        parts.append(_results("seat", {names[n]: standings.of_seat(results, n) for n in seats}))
    times = [
        (name, f"{standing.mean_time:.3f} s", f"{standing.longest_time:.3f} s")
        for name, standing in entrants.items()
    ]
    parts.append(_table([("bot", "mean time a move", "longest"), *times]))
    parts.append("\n".join(_remarks(contest, results)))
    return printable("\n\n".join(parts), keep="\n")


def _label(entrants: Sequence[str], entrant: int) -> str:
    name = entrants[entrant]
    return name if entrants.count(name) == 1 else f"{name} #{entrants[: entrant + 1].count(name)}"


def _results(heading: str, rows: Mapping[str, Standing]) -> str:
    cells = [
        (
            name,
            *map(str, (row.won, row.drawn, row.lost)),
            _figure(row.win_rate, ".1%"),
            _figure(row.points, ".1%"),
            _figure(row.score, ".2f") if row.score else "none",
        )
        for name, row in rows.items()
    ]
    return _table([(heading, "won", "drawn", "lost", "win rate", "points", "mean score"), *cells])


def _remarks(contest: Contest, results: Sequence[Result]) -> list[str]:
    lines = []
    if advantage := standings.first_players_advantage(results):
        lines.append(f"First player's advantage: {_figure(advantage, '+.2f')} points a game.")
    elif len(contest.entrants) > 1:
        lines.append("First player's advantage: none, as several seats begin at once.")
    lengths = [sum(map(len, result.times)) for result in results]
    lines.append(
        f"Moves a game: {statistics.fmean(lengths):.1f} on average, {max(lengths)} at most."
    )
    reasons = Counter(result.outcome.reason for result in results if result.outcome)
    if reasons:
        counts = ", ".join(f"{reason} {times}" for reason, times in reasons.most_common())
        lines.append(f"Endings: {counts}.")
    if stopped := len(results) - reasons.total():
        lines.append(f"Stopped after {contest.most_moves} moves and counted as drawn: {stopped}.")
    return lines


def _figure(estimate: Estimate, style: str) -> str:
    if estimate.interval is None:
        return format(estimate.value, style)
    low, high = estimate.interval
    return f"{estimate.value:{style}} ({low:{style}} to {high:{style}})"


def _table(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])
        for name, *cells in rows
    )
