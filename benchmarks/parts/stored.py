"""A store with a million matches beside one with a thousand."""

import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from statistics import median

import click

from benchmarks import filling, flags, servers
from benchmarks.generator import Figures, Load, flat_out, paced
from benchmarks.rounds import interleaved
from benchmarks.servers import Target
from benchmarks.tables import MIB, Column, Ratio, Runs, print_figures, print_ratios
from benchmarks.usage import resident_bytes
from turnhall import Client

_ORIGINALS = 100


@click.command("stored")
@flags.count("--many", 1_000_000, "How many matches the large store holds.")
@flags.count("--few", 1000, "How many matches the small store holds.")
@flags.count("--calls", 100, "How many listings and readings are timed.")
@flags.repeats(3)
@flags.warm(0.5)
@flags.seconds(2)
@flags.rate
@flags.tables
def command(
    many: int,
    few: int,
    calls: int,
    repeats: int,
    warm: float,
    seconds: float,
    rate: int,
    tables: int,
) -> Runs:
    """A million stored matches beside a thousand. Needs 5 GB of disk."""
    if many < few:
        raise click.UsageError("--many must be at least --few")

    def measure_store(store: Path) -> Figures:
        stored, ids = filling.census(store, calls)
        figures: Figures = {"stored": stored, "file_size": store.stat().st_size}
        start = time.perf_counter()
        with servers.turnhall(store=store) as server, Client(server.address) as client:
            figures["start_up"] = time.perf_counter() - start
            figures["listed"] = len(client.list_matches().matches)
            figures["listing"] = _median_time([client.list_matches] * calls)
            figures["reading"] = _median_time(partial(client.get_match, each) for each in ids)
            target = Target.of(server)
            figures |= paced(target, Load(), tables, warm, seconds, rate)
            # Weighed now, when both servers have done just the same work.
            memory = resident_bytes(target.pids)
            figures |= flat_out(target, Load(), tables, warm, seconds) | {"memory": memory}
            server.stop()
        return figures | {"time_a_move": 1 / figures["moves_a_second"]}

    with servers.scratch() as folder:
        originals, large = folder / "originals.db", folder / "many.db"
        click.echo(f"Storing {many:,} matches", err=True)
        filling.play_originals(originals, min(few, _ORIGINALS))
        filling.fill(large, originals, many)

        def measure(name: str) -> Figures:
            if name == "many":
                return measure_store(large)
            # Play would soon double the small store, so each round has a new one.
            with servers.scratch() as fresh:
                filling.fill(fresh / "few.db", originals, few)
                return measure_store(fresh / "few.db")

        return interleaved(["few", "many"], repeats, measure)


def _median_time(calls: Iterable[Callable[[], object]]) -> float:
    times = []
    for call in calls:
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return median(times)


def report(runs: Runs) -> None:
    print_figures(
        runs,
        Column("matches", "stored"),
        Column("file, MiB", "file_size", MIB),
        Column("start-up, s", "start_up", digits=2),
        Column("memory, MiB", "memory", MIB),
    )
    print_figures(
        runs,
        Column("a move, ms", "latency_median", 1e3, 2),
        Column("moves a second", "moves_a_second"),
        Column("a listing, ms", "listing", 1e3, 2),
        Column("reading an old match, ms", "reading", 1e3, 2),
    )
    bounded = ("start_up", "latency_median", "time_a_move", "listing", "memory")
    ratios = [Ratio(figure, "many", "few", most=1.2) for figure in bounded]
    print_ratios(runs, [*ratios, Ratio("reading", "many", "few")])
