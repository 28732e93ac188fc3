"""Ordinary players beside one heavy caller, under the default limits."""

import multiprocessing
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import click

from benchmarks import flags, servers
from benchmarks.generator import Figures
from benchmarks.heavy_callers import HEAVY_CALLERS, behave
from benchmarks.rounds import interleaved
from benchmarks.tables import MIB, Column, Runs, print_figures, verdict
from benchmarks.usage import resident_bytes
from tests.support.service import GAMES
from turnhall import Client, TurnhallError, bot
from turnhall.v1.lobby_pb2 import CreateMatchResponse

_TABLES = 3
_THOUGHT = 0.02
_ENDLESS = {"goal": 10**9}


@click.command("fair")
@click.option(
    "--caller",
    "-c",
    "callers",
    multiple=True,
    type=click.Choice(list(HEAVY_CALLERS)),
    help="Measure only beside this one. May be repeated.",
)
@flags.repeats(1)
@flags.seconds(10)
def command(callers: tuple[str, ...], repeats: int, seconds: float) -> Runs:
    """Ordinary players' waits beside each kind of heavy caller."""

    def measure(name: str) -> Figures:
        settings = "--plugin", GAMES, "--rate-limits", "on", "--bot-workers", 1
        with (
            servers.turnhall(*settings, isolate="plugins") as server,
            Client(server.address, retry_for=0, timeout=120) as client,
            ThreadPoolExecutor() as threads,
        ):
            players = [["Ann"]] * _TABLES + [["Ann", bot("best")]]
            *tables, with_bot = (
                client.create_match("count", each, options=_ENDLESS) for each in players
            )
            # A process of its own, so that its work does not delay the players' measurements.
            context = multiprocessing.get_context("spawn")
            ready = context.Event()
            where = server.address, server.http_url
            caller = context.Process(target=behave, args=(name, *where, ready, seconds))
            caller.start()
            try:
                if not ready.wait(120):
                    raise click.ClickException(f"the heavy caller {name} did not begin")
                until = time.monotonic() + seconds
                moves = [threads.submit(_play, client, table, until) for table in tables]
                answers = threads.submit(_play, client, with_bot, until)
                memory = resident_bytes([server.process.pid])
                while not answers.done():
                    memory = max(memory, resident_bytes([server.process.pid]))
                    time.sleep(0.2)
                waits = [wait for table in moves for wait in table.result()]
                if caller.exitcode:
                    raise click.ClickException(f"the heavy caller {name} failed")
            finally:
                caller.kill()
                caller.join()
        return {
            "moves": len(waits),
            "refused": (waits + answers.result()).count(None),
            "longest_move": max(filter(None, waits), default=0),
            "longest_bot": max(filter(None, answers.result()), default=0),
            "memory": memory,
        }

    return interleaved(callers or list(HEAVY_CALLERS), repeats, measure)


def _play(client: Client, made: CreateMatchResponse, until: float) -> list[float | None]:
    """Return how long it took after each move to be one's turn again, or `None` for a refusal."""
    match_id, token = made.match.id, made.tokens[0]
    waits: list[float | None] = []
    while not waits or time.monotonic() < until:
        start = time.perf_counter()
        try:
            match = client.make_move(match_id, "add 1", token=token).match
        except TurnhallError:
            waits.append(None)
        else:
            while 0 not in match.to_move:
                with suppress(TurnhallError):
                    page = client.list_updates(
                        match_id, after_revision=match.revision, wait=60, token=token
                    )
                    match = page.updates[-1].match if page.updates else match
            waits.append(time.perf_counter() - start)
        time.sleep(_THOUGHT)
    return waits


def report(runs: Runs) -> None:
    print_figures(
        runs,
        Column("players' moves", "moves"),
        Column("refused", "refused"),
        Column("longest move, ms", "longest_move", 1e3),
        Column("longest wait for a bot, s", "longest_bot", 1, 2),
        Column("most memory, MiB", "memory", MIB),
    )
    for figure, most in {"refused": 0, "longest_move": 0.25, "longest_bot": 3}.items():
        worst = max(run[figure] for rounds in runs.values() for run in rounds)
        click.echo(f"The worst of {figure.replace('_', ' ')} is {verdict([worst], most=most)}")
