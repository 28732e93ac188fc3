"""Many idle watchers: what each weighs, and whether all resume after a restart."""

import time

import click

from benchmarks import flags, servers
from benchmarks.generator import Figures, Load, generating, need_open_files
from benchmarks.rounds import interleaved
from benchmarks.servers import Target
from benchmarks.tables import KIB, MIB, Column, Runs, print_figures, print_table, spread, verdict
from benchmarks.usage import cpu_seconds, resident_bytes

_SUBJECTS = {
    "websocket": ("websocket", 1),
    "stream": ("stream", 1),
    "plain": ("unary", 1),
    "plain-shared": ("unary", 100),
}
"""The way in, and how many watchers share a connection."""


@click.command("watchers")
@flags.count("--watchers", 10_000, "How many watch: two to a match.")
@click.option(
    "--subject",
    "-s",
    "subjects",
    multiple=True,
    type=click.Choice(list(_SUBJECTS)),
    help="Measure only this. May be repeated.",
)
@flags.time("--seconds", 12, "How long they idle. The default takes in a heartbeat.")
@flags.repeats(1)
def command(watchers: int, subjects: tuple[str, ...], seconds: float, repeats: int) -> Runs:
    """Idle watchers' memory, and their return after a restart."""
    need_open_files(watchers)
    return interleaved(
        subjects or list(_SUBJECTS),
        repeats,
        lambda name: _measure(watchers, *_SUBJECTS[name], seconds),
    )


def _measure(watchers: int, way: str, per_connection: int, seconds: float) -> Figures:
    load = Load(protocol="watchers", way=way)
    job = {"watchers": watchers, "per_connection": per_connection}
    with servers.turnhall("--max-watchers", watchers) as server:
        target = Target.of(server)
        empty = resident_bytes(target.pids)
        with generating(target, load, 1, **job) as next_stage:
            next_stage()
            unwatched = resident_bytes(target.pids)
            watching = next_stage()
            cpu = cpu_seconds(target.pids)
            time.sleep(seconds)
            cpu, watched = cpu_seconds(target.pids) - cpu, resident_bytes(target.pids)
            server.restart()
            resumed, _, updated = next_stage(), next_stage(), next_stage()
    return {
        "watchers": watching["count"],
        "memory": watched,
        "memory_each": (watched - unwatched) / watchers,
        "memory_each_with_match": (watched - empty) / watchers,
        "idle_cores": cpu / seconds if seconds else 0,
        "seconds_to_resume": resumed["seconds"],
        "resumed_and_updated": updated["count"],
    }


def report(runs: Runs) -> None:
    print_figures(
        runs,
        Column("watchers", "watchers"),
        Column("resumed", "resumed_and_updated"),
        Column("seconds to resume", "seconds_to_resume", digits=1),
        Column("idle CPU, %", "idle_cores", 100, 1),
        Column("memory, MiB", "memory", MIB),
        Column("KiB each, with its match", "memory_each_with_match", KIB, 1),
    )
    each = {name: [run["memory_each"] * KIB for run in rounds] for name, rounds in runs.items()}
    print_table(
        ["", "KiB each", "target"],
        ([name, spread(values, 1), verdict(values, most=45)] for name, values in each.items()),
    )
