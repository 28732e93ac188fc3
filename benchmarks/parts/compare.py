"""Turnhall beside boardgame.io."""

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


def _on_sqlite(title: str, way: str, ruleset: str = "tic-tac-toe") -> Subject:
    return Subject(title, servers.on_sqlite, Load(ruleset, way=way))


_SOCKETS = Load(way="websocket")
_replicas = partial(servers.on_postgres, 3)

SUBJECTS = {
    "echo": Subject("Bare gRPC echo", servers.echo, _ECHO, False),
    "echo-intake": Subject(
        "Echo, with our intake", partial(servers.echo, "--intake"), _ECHO, False
    ),
    "peer-memory": Subject("boardgame.io, in memory", _in_memory, _PEER),
    "peer-file": Subject("boardgame.io, file store", _on_file, _PEER),
    "peer-memory-open": Subject("boardgame.io, in memory, no lobby", _in_memory, _OPEN_PEER, False),
    "peer-file-open": Subject("boardgame.io, file store, no lobby", _on_file, _OPEN_PEER, False),
    "websocket": _on_sqlite("A WebSocket for each player", "websocket"),
    "stream": _on_sqlite("A gRPC stream for each player", "stream"),
    "one-stream": _on_sqlite("One gRPC stream for all matches", "one-stream"),
    "unary": _on_sqlite("Unary calls and plain watches", "unary"),
    "unary-released": Subject("Unary calls, first release", servers.first_release, Load()),
    "isolated": Subject(
        "WebSockets, rules in a worker", partial(servers.on_sqlite, "all"), _SOCKETS
    ),
    "starslide": _on_sqlite("WebSockets, StarSlide", "websocket", "starslide"),
    "planet-blue": _on_sqlite("WebSockets, Planet Blue", "websocket", "planet-blue"),
    "postgres": Subject("WebSockets, PostgreSQL", partial(servers.on_postgres, 1), _SOCKETS),
    "replicas": Subject("WebSockets, three replicas", _replicas, _SOCKETS),
    "replicas-unary": Subject("Unary calls, three replicas", _replicas, Load()),
}

_SPEED, _CPU = "moves_a_second", "server_cpu_a_move"
RATIOS = [
    Ratio(_SPEED, "websocket", "peer-memory", least=0.85),
    Ratio(_SPEED, "websocket", "peer-file", least=2.3),
    Ratio(_SPEED, "stream", "peer-memory", least=0.7),
    Ratio(_SPEED, "stream", "peer-file", least=1.9),
    Ratio(_SPEED, "one-stream", "peer-memory", least=1.1),
    Ratio(_SPEED, "one-stream", "peer-file", least=3),
    Ratio(_SPEED, "unary", "unary-released", least=0.95),
    Ratio(_SPEED, "unary", "peer-memory"),
    Ratio(_SPEED, "unary", "echo"),
    Ratio(_SPEED, "websocket", "peer-memory-open"),
    Ratio(_SPEED, "websocket", "peer-file-open"),
    Ratio(_SPEED, "isolated", "websocket", least=0.8),
    Ratio(_SPEED, "starslide", "websocket", least=0.8),
    Ratio(_SPEED, "planet-blue", "websocket", least=0.8),
    Ratio(_CPU, "postgres", "websocket", most=1.3),
    Ratio(_CPU, "replicas", "postgres"),
    Ratio(_CPU, "replicas", "replicas-unary"),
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
    help="Play on this running server, which needs --plugin benchmarks/tic_tac_toe.py. "
    "Give its HTTP port for a subject with WebSockets, and otherwise its gRPC port.",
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
    """Turnhall beside boardgame.io."""
    if server and (len(subjects) != 1 or "all" in subjects):
        raise click.UsageError("--server needs one --subject, which says what to play on it")
    if pid is not None and not (server and Path(f"/proc/{pid}").exists()):
        raise click.UsageError("--pid must be the running process of --server")

    def measure(name: str) -> Figures:
        load = SUBJECTS[name].load
        running = server and nullcontext(Target([server], [pid] if pid else [], (), [server]))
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
