"""Prints figures with their spread, and ratios against their targets."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import median

import click

from benchmarks.generator import Figures

Runs = Mapping[str, Sequence[Figures]]
"""For each subject, its figures in each round."""

KIB = 2**-10
MIB = 2**-20


@dataclass(frozen=True)
class Column:
    title: str
    figure: str
    scale: float = 1
    digits: int = 0


@dataclass(frozen=True)
class Ratio:
    """One subject's figure over another's, and the bound on it if there is one."""

    figure: str
    subject: str
    over: str
    least: float | None = None
    most: float | None = None

    def by_round(self, runs: Runs) -> list[float]:
        pairs = zip(runs.get(self.subject, ()), runs.get(self.over, ()), strict=False)
        values = [(ours[self.figure], theirs[self.figure]) for ours, theirs in pairs]
        return [ours / theirs if theirs else math.inf for ours, theirs in values]


def spread(values: Sequence[float], digits: int) -> str:
    middle, low, high = (f"{pick(values):,.{digits}f}" for pick in (median, min, max))
    return middle if len(values) == 1 else f"{middle} ({low}–{high})"


def verdict(values: Sequence[float], least: float | None = None, most: float | None = None) -> str:
    """Judge the median, and say so if some round would be judged otherwise."""
    if least is None and most is None:
        return ""

    def meets(value: float) -> bool:
        return (least is None or value >= least) and (most is None or value <= most)

    bound = f"at most {most:g}" if least is None else f"at least {least:g}"
    doubt = ", but not in every round" if len(set(map(meets, values))) > 1 else ""
    return f"{bound}: {'met' if meets(median(values)) else 'MISSED'}{doubt}"


def print_figures(runs: Runs, *columns: Column) -> None:
    def cell(rounds: Sequence[Figures], column: Column) -> str:
        values = [figures.get(column.figure, 0) * column.scale for figures in rounds]
        return spread(values, column.digits) if any(values) else ""

    print_table(
        ["", *(column.title for column in columns)],
        ([name, *(cell(rounds, column) for column in columns)] for name, rounds in runs.items()),
    )


def print_ratios(runs: Runs, ratios: Iterable[Ratio]) -> None:
    rows = [
        [
            ratio.figure.replace("_", " "),
            f"{ratio.subject} / {ratio.over}",
            spread(values, 2),
            verdict(values, ratio.least, ratio.most),
        ]
        for ratio in ratios
        if (values := ratio.by_round(runs))
    ]
    if rows:
        print_table(["figure", "of", "ratio", "target"], rows)


def print_table(titles: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Print Markdown that also lines up in a terminal."""
    lines = [titles, *rows]
    widths = [max(3, *map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    click.echo()
    for line in lines:
        click.echo(f"| {' | '.join(map(str.ljust, line, widths))} |")
