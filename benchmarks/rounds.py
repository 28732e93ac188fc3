"""Measures several subjects by turns, so that a slow spell of the machine falls on all alike."""

from collections.abc import Callable, Sequence

import click

from benchmarks.generator import Figures
from benchmarks.tables import Runs


def interleaved(subjects: Sequence[str], repeats: int, measure: Callable[[str], Figures]) -> Runs:
    runs: dict[str, list[Figures]] = {name: [] for name in subjects}
    for number in range(repeats):
        # Every other round goes backwards, so that no subject always follows the same one.
        for name in list(runs)[:: -1 if number % 2 else 1]:
            click.echo(f"Round {number + 1} of {repeats}: {name}", err=True)
            runs[name].append(measure(name))
    return runs
