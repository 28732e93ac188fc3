"""Drives the load generator in load/, and turns what it counts into figures."""

import json
import math
import resource
import subprocess
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from typing import Any

import click

from benchmarks.paths import GENERATOR
from benchmarks.scripts import scripts
from benchmarks.servers import Target
from benchmarks.usage import cpu_seconds, resident_bytes

Figures = dict[str, Any]

_SPARE_FILES = 100
_WAIT_TO_BE_TOLD = ("watchers", "users", "challenges", "receiver")
"""The other jobs run to their own clock."""


@dataclass(frozen=True)
class Load:
    """What is played, and how it is spoken."""

    ruleset: str = "tic-tac-toe"
    protocol: str = "turnhall"
    way: str = "unary"
    """Or a `websocket` or a `stream` for each player, or `one-stream` for all."""
    watched: bool = True
    credentials: bool = True


def need_open_files(connections: int) -> None:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    if (needed := connections + _SPARE_FILES) > most:
        raise click.ClickException(f"this needs {needed} open files, but `ulimit -Hn` is {most}")


@contextmanager
def generating(
    target: Target, load: Load, tables: int, **job: object
) -> Iterator[Callable[[], Figures]]:
    """Start a job, and give a function that lets it go on to its next report."""
    if not GENERATOR.exists():
        raise click.ClickException("the load generator is not built: run `make bench-tools`")
    job |= asdict(load) | {
        "addresses": target.addresses,
        "websockets": target.websockets,
        "tables": tables,
    }
    lines = iter([json.dumps(job | {"scripts": scripts(load.ruleset, tables)})])
    pipe = subprocess.PIPE
    with subprocess.Popen([GENERATOR], stdin=pipe, stdout=pipe, stderr=pipe, text=True) as process:

        def next_report() -> Figures:
            assert process.stdin
            assert process.stdout
            if (line := next(lines, "")) or load.protocol in _WAIT_TO_BE_TOLD:
                print(line, file=process.stdin, flush=True)
            if not (report := process.stdout.readline()):
                raise click.ClickException(f"the load failed: {process.communicate()[1].strip()}")
            return dict(json.loads(report))

        try:
            yield next_report
        finally:
            process.kill()


def sampled(
    target: Target, load: Load, tables: int, samples: int = 1, **job: object
) -> Iterator[Figures]:
    """Play, and yield the running totals: after the warm-up, and then `samples` times."""
    with generating(target, load, tables, samples=samples, **job) as next_report:
        for _ in range(samples + 1):
            yield next_report() | used_by(target)


def used_by(target: Target) -> Figures:
    return {
        "server_cpu": cpu_seconds(target.pids),
        "database_cpu": cpu_seconds(target.database_pids),
        "memory": resident_bytes(target.pids),
    }


def between(first: Figures, last: Figures) -> Figures:
    counts = {name: last[name] - first[name] for name in ("seconds", "moves", "matches", "updates")}
    costs = {
        f"{name}_a_move": (last[name] - first[name]) / counts["moves"]
        for name in ("server_cpu", "database_cpu", "generator_cpu")
    }
    speed = counts["moves"] / counts["seconds"]
    return counts | costs | {"moves_a_second": speed, "memory": last["memory"]}


def flat_out(target: Target, load: Load, tables: int, warm: float, seconds: float) -> Figures:
    return between(*sampled(target, load, tables, warm=warm, seconds=seconds))


def paced(
    target: Target, load: Load, tables: int, warm: float, seconds: float, rate: float
) -> Figures:
    # With no processes named, no reading of /proc competes with the moves that are being timed.
    unweighed = replace(target, pids=(), database_pids=())
    _, last = sampled(unweighed, load, tables, warm=warm, seconds=seconds, rate=rate)
    latencies = sorted(last["latencies"])
    return {
        "timed_moves": len(latencies),
        "latency_median": _percentile(latencies, 50),
        "latency_99": _percentile(latencies, 99),
    }


def _percentile(ordered: Sequence[float], percent: int) -> float:
    return ordered[math.ceil(len(ordered) * percent / 100) - 1]
