"""Turnhall beside a bare echo and boardgame.io."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import partial
from ipaddress import ip_address
from pathlib import Path

import click

from benchmarks import flags, servers
from benchmarks.generator import Figures, Load, flat_out, paced
from benchmarks.rounds import interleaved
from benchmarks.servers import Target
from benchmarks.tables import MIB, Column, Ratio, Runs, print_figures, print_ratios


@dataclass(frozen=True)
class Subject:
    title: str
    start: Callable[[], AbstractContextManager[Target]]
    load: Load
    by_default: bool = True


_ECHO = Load(protocol="echo", watched=False)
_PEER = Load(protocol="peer")
_OPEN_PEER = Load(protocol="peer", credentials=False)
_in_memory = partial(servers.peer, on_file=False)
_on_file = partial(servers.peer, on_file=True)


def _on_sqlite(title: str, ruleset: str, watched: bool = True, by_default: bool = True) -> Subject:
    return Subject(title, servers.on_sqlite, Load(ruleset, watched=watched), by_default)


SUBJECTS = {
    "echo": Subject("Bare gRPC echo", servers.echo, _ECHO),
    "echo-intake": Subject("Echo, with our intake", partial(servers.echo, "--intake"), _ECHO),
    "peer-memory": Subject("boardgame.io, in memory", _in_memory, _PEER),
    "peer-file": Subject("boardgame.io, file store", _on_file, _PEER),
    "peer-memory-open": Subject("boardgame.io, in memory, no lobby", _in_memory, _OPEN_PEER, False),
    "peer-file-open": Subject("boardgame.io, file store, no lobby", _on_file, _OPEN_PEER, False),
    "sqlite": _on_sqlite("Turnhall, SQLite", "tic-tac-toe"),
    "isolated": Subject("Turnhall, rules in a worker", partial(servers.on_sqlite, "all"), Load()),
    "postgres": Subject("Turnhall, PostgreSQL", partial(servers.on_postgres, 1), Load()),
    "replicas": Subject("Turnhall, three replicas", partial(servers.on_postgres, 3), Load()),
    "starslide": _on_sqlite("StarSlide, SQLite", "starslide"),
    "starslide-released": Subject(
        "StarSlide, first release", servers.first_release, Load("starslide")
    ),
    "planet-blue": _on_sqlite("Planet Blue, SQLite", "planet-blue"),
    "sqlite-unwatched": _on_sqlite("Turnhall, SQLite, no watcher", "tic-tac-toe", False, False),
    "starslide-unwatched": _on_sqlite("StarSlide, no watcher", "starslide", False),
    "planet-blue-unwatched": _on_sqlite("Planet Blue, no watcher", "planet-blue", False),
}

_SPEED, _CPU = "moves_a_second", "server_cpu_a_move"
RATIOS = [
    Ratio(_SPEED, "sqlite", "peer-file", least=2.5),
    Ratio(_SPEED, "sqlite", "peer-memory", least=0.5),
    Ratio(_SPEED, "sqlite", "echo", least=0.35),
    Ratio(_SPEED, "sqlite", "echo-intake"),
    Ratio(_SPEED, "sqlite", "peer-file-open"),
    Ratio(_SPEED, "sqlite", "peer-memory-open"),
    Ratio(_SPEED, "isolated", "sqlite", least=0.8),
    Ratio(_SPEED, "starslide", "starslide-released", least=0.95),
    Ratio(_SPEED, "starslide", "sqlite", least=0.8),
    Ratio(_SPEED, "planet-blue", "sqlite", least=0.8),
    Ratio(_CPU, "starslide-unwatched", "echo", most=2.85),
    Ratio(_CPU, "planet-blue-unwatched", "echo", most=2.85),
    Ratio(_CPU, "sqlite-unwatched", "echo"),
    Ratio(_CPU, "postgres", "sqlite", most=1.3),
    Ratio(_CPU, "replicas", "sqlite"),
]


def _loopback(text: str) -> str:
    host, _, port = text.rpartition(":")
    if not (port.isdecimal() and host and ip_address(host.strip("[]")).is_loopback):
        raise ValueError(f"{text!r} is not a loopback address and port, such as 127.0.0.1:50051")
    return text


@click.command("compare")
@click.option(
    "--subject",
    "-s",
    "subjects",
    multiple=True,
    type=click.Choice([*SUBJECTS, "all"]),
    help="Measure only this. May be repeated.",
)
@flags.repeats(3)
@flags.warm(1.5)
@flags.seconds(4)
@flags.time("--latency-seconds", 2.5, "How long latency is measured. 0 leaves it out.")
@flags.rate
@flags.tables
@click.option(
    "--server",
    type=_loopback,
    metavar="127.0.0.1:PORT",
    help="Play on this running server, which needs --plugin benchmarks/tic_tac_toe.py.",
)
@click.option("--pid", type=int, help="The process of --server, to count its CPU and memory.")
def command(
    subjects: tuple[str, ...],
    repeats: int,
    warm: float,
    seconds: float,
    latency_seconds: float,
    rate: int,
    tables: int,
    server: str | None,
    pid: int | None,
) -> Runs:
    """Turnhall beside a bare echo and boardgame.io."""
    if server and (len(subjects) != 1 or "all" in subjects):
        raise click.UsageError("--server needs one --subject, which says what to play on it")
    if pid is not None and not (server and Path(f"/proc/{pid}").exists()):
        raise click.UsageError("--pid must be the running process of --server")

    def measure(name: str) -> Figures:
        load = SUBJECTS[name].load
        running = server and nullcontext(Target([server], [pid] if pid else []))
        # Node compiles as it runs, so the peer gets longer to reach its best.
        warm_up = warm * 3 if load.protocol == "peer" else warm
        with running or SUBJECTS[name].start() as target:
            figures = flat_out(target, load, tables, warm_up, seconds)
            if latency_seconds and load.watched:
                figures |= paced(target, load, tables, warm / 2, latency_seconds, rate)
        return figures

    usual = [name for name, subject in SUBJECTS.items() if subject.by_default]
    return interleaved(list(SUBJECTS) if "all" in subjects else subjects or usual, repeats, measure)


def report(runs: Runs) -> None:
    print_figures(
        runs,
        Column("moves a second", _SPEED),
        Column("server µs a move", _CPU, 1e6),
        Column("database µs", "database_cpu_a_move", 1e6),
        Column("generator µs", "generator_cpu_a_move", 1e6),
    )
    print_figures(
        runs,
        Column("median latency, ms", "latency_median", 1e3, 2),
        Column("99th percentile, ms", "latency_99", 1e3, 2),
        Column("memory, MiB", "memory", MIB),
    )
    print_ratios(runs, RATIOS)
