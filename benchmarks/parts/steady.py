"""Memory over a long spell of play."""

from itertools import pairwise

import click

from benchmarks import flags
from benchmarks.generator import between, sampled
from benchmarks.parts.compare import SUBJECTS
from benchmarks.tables import MIB, Runs, print_table, verdict

_SAMPLES_A_TENTH = 6
_FLAT = 1.05


@click.command("steady")
@click.option(
    "--subject", "-s", type=click.Choice(list(SUBJECTS)), default="websocket", help="What plays."
)
@flags.seconds(600)
@flags.tables
def command(subject: str, seconds: float, tables: int) -> Runs:
    """Memory over ten minutes of play."""
    chosen, samples = SUBJECTS[subject], []
    with chosen.start() as target:
        totals = sampled(target, chosen.load, tables, 10 * _SAMPLES_A_TENTH, seconds=seconds)
        for earlier, later in pairwise(totals):
            samples.append(between(earlier, later) | {"at": later["seconds"]})
            if len(samples) % _SAMPLES_A_TENTH == 0:
                click.echo(f"{later['seconds']:.0f} s: {later['memory'] * MIB:.0f} MiB", err=True)
    return {subject: samples}


def report(runs: Runs) -> None:
    [samples] = runs.values()
    rows = []
    for start in range(0, len(samples), _SAMPLES_A_TENTH):
        tenth = samples[start : start + _SAMPLES_A_TENTH]
        speed = sum(each["moves"] for each in tenth) / sum(each["seconds"] for each in tenth)
        last = tenth[-1]
        rows.append([f"{last['at']:.0f}", f"{speed:,.0f}", f"{last['memory'] * MIB:.1f}"])
    print_table(["seconds", "moves a second", "memory, MiB"], rows)

    settled = [each["memory"] for each in samples[_SAMPLES_A_TENTH - 1 :]]
    growth = max(settled) / settled[0]
    what = "highest memory / memory after the first tenth"
    print_table(["of", "ratio", "target"], [[what, f"{growth:.3f}", verdict([growth], most=_FLAT)]])
