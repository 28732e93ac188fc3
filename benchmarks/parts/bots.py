"""Other players' latency while every bot worker thinks."""

import time

import click

from benchmarks import flags, servers
from benchmarks.generator import Figures, Load, paced
from benchmarks.rounds import interleaved
from benchmarks.servers import Target
from benchmarks.tables import Column, Ratio, Runs, print_figures, print_ratios
from benchmarks.usage import cpu_seconds
from tests.support.server import eventually
from turnhall import Client, bot
from turnhall_service.config import default_bot_workers

# So many that a worker always has another waiting, and none of them ends during the run.
_MATCHES_A_WORKER = 16


@click.command("bots")
@flags.count("--workers", default_bot_workers(), "How many bot workers the server has.")
@flags.repeats(3)
@flags.warm(1)
@flags.seconds(5)
@flags.rate
@flags.tables
def command(
    workers: int, repeats: int, warm: float, seconds: float, rate: int, tables: int
) -> Runs:
    """Players' latency with every bot worker busy, beside idle."""

    def measure(name: str) -> Figures:
        with servers.turnhall("--bot-workers", workers) as server, Client(server.address) as client:
            target = Target.of(server)
            games = _set_bots_playing(client, workers) if name == "busy" else []
            start, cpu = time.perf_counter(), cpu_seconds(target.pids, only_descendants=True)
            figures = paced(target, Load(), tables, warm, seconds, rate)
            cpu = cpu_seconds(target.pids, only_descendants=True) - cpu
            figures["worker_share"] = cpu / (time.perf_counter() - start) / workers
            figures["bot_moves"] = _moves_made(client, games)
            server.stop()
        return figures

    return interleaved(["idle", "busy"], repeats, measure)


def _set_bots_playing(client: Client, workers: int) -> list[str]:
    games = [
        client.create_match("starslide", [bot("search"), bot("search")]).match.id
        for _ in range(_MATCHES_A_WORKER * workers)
    ]

    def the_workers_have_started() -> bool:
        time.sleep(0.2)
        return _moves_made(client, games[:workers]) >= workers

    eventually(the_workers_have_started)
    return games


def _moves_made(client: Client, games: list[str]) -> int:
    return sum(client.get_match(game).match.revision - 1 for game in games)


def report(runs: Runs) -> None:
    print_figures(
        runs,
        Column("median latency, ms", "latency_median", 1e3, 2),
        Column("99th percentile, ms", "latency_99", 1e3, 2),
        Column("each worker's CPU, %", "worker_share", 100),
        Column("bots' moves", "bot_moves"),
    )
    print_ratios(
        runs, [Ratio("latency_99", "busy", "idle", most=2), Ratio("latency_median", "busy", "idle")]
    )
