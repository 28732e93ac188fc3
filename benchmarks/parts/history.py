"""What a page of history, a takeback and a cold load cost as a match grows."""

import time
from collections.abc import Callable
from statistics import median

import click

from benchmarks import flags, servers
from benchmarks.generator import Figures
from benchmarks.rounds import interleaved
from benchmarks.tables import Column, Ratio, Runs, print_figures, print_ratios
from tests.support.service import GAMES
from turnhall import Client, OfferKind

_PAGE = 50


@click.command("history")
@flags.repeats(5)
@flags.count("--moves", 990, "The length of the short match. The long one has ten times as many.")
@flags.count("--takebacks", 150, "How many takebacks are timed, and then loaded.")
def command(repeats: int, moves: int, takebacks: int) -> Runs:
    """A page, a takeback and a cold load, in a match and in one ten times as long."""

    def measure(name: str) -> Figures:
        length = moves * (10 if name == "long" else 1)
        record = "ruleset: count\nseats: 1\noptions: goal=1000000000\n"
        with servers.turnhall("--plugin", GAMES, isolate="plugins") as server:

            def cold_load() -> float:
                with Client(server.restart().address, timeout=600) as fresh:
                    # The connection and the worker are no part of loading a match.
                    fresh.get_match(other.match.id)
                    return _seconds(lambda: fresh.get_match(match_id))

            with Client(server.address, timeout=600) as client:
                made = client.import_match(record + "add 1\n" * length)
                other = client.import_match(record + "add 1\n")
            match_id, token = made.match.id, made.tokens[0]
            load = cold_load()

            with Client(server.address, timeout=600) as client:

                def page(back: int) -> float:
                    after = max(0, length - _PAGE - back)
                    return _seconds(lambda: client.list_updates(match_id, after_revision=after))

                def takeback() -> float:
                    kind = OfferKind.OFFER_KIND_TAKEBACK
                    taken = _seconds(lambda: client.make_offer(match_id, kind, token=token))
                    client.make_move(match_id, "add 2", token=token)
                    return taken

                figures = {
                    "page": median(page(back) for back in range(0, 140, 7)),
                    "takeback": median(takeback() for _ in range(takebacks)),
                    "revisions": client.get_match(match_id).match.revision,
                }
            return figures | {"load": load, "load_with_takebacks": cold_load()}

    return interleaved(["short", "long"], repeats, measure)


def _seconds(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def report(runs: Runs) -> None:
    print_figures(
        runs,
        Column("page, ms", "page", 1e3, 1),
        Column("takeback, ms", "takeback", 1e3, 2),
        Column("cold load, ms", "load", 1e3),
        Column("after the takebacks, ms", "load_with_takebacks", 1e3),
    )
    bounds = {"page": 2, "takeback": 2, "load": 12}
    print_ratios(runs, [Ratio(name, "long", "short", most=most) for name, most in bounds.items()])
