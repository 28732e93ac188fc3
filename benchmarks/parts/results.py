"""What ratings and webhooks cost a move, and what a million users cost a leaderboard."""

import base64
import secrets
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from statistics import median

import click

from benchmarks import flags, servers, standings
from benchmarks.generator import Figures, Load, between, generating, used_by
from benchmarks.rounds import interleaved
from benchmarks.servers import Target
from benchmarks.tables import Column, Ratio, Runs, print_figures, print_ratios
from turnhall import Client

_HALVES = ("moves", "leaderboard")
_WARM_MATCHES = 1
_EVENTS_A_MATCH = 3
"""The challenge, the start and the end. There is also a turn for each move."""
_PATIENCE = 120


@click.command("results")
@flags.stores
@click.option(
    "--half",
    "halves",
    type=click.Choice(_HALVES),
    multiple=True,
    default=_HALVES,
    help="What to measure. May be repeated.",
)
@flags.tables
@flags.count("--matches", 6, "How many matches each table plays in a measurement.")
@flags.count("--many", 1_000_000, "How many users the large leaderboard has.", least=3)
@flags.count("--few", 1000, "How many users the small leaderboard has.", least=3)
@flags.count("--calls", 200, "How many first pages are timed in a measurement.")
@flags.repeats(3)
def command(
    *,
    stores: tuple[str, ...],
    halves: tuple[str, ...],
    tables: int,
    matches: int,
    many: int,
    few: int,
    calls: int,
    repeats: int,
) -> Runs:
    """Moves with and without ratings and webhooks, and a large leaderboard beside a small one."""
    runs: Runs = {}
    if "moves" in halves:
        subjects = [f"{store} {kind}" for store in stores for kind in ("unrated", "rated")]
        runs = interleaved(subjects, repeats, lambda name: _moves(name, tables, matches))
    for store in stores if "leaderboard" in halves else ():
        runs = {**runs, **_leaderboards(store, {"few": few, "many": many}, calls, repeats)}
    return runs


def _moves(subject: str, tables: int, matches: int) -> Figures:
    store, kind = subject.split()
    rated = kind == "rated"
    with ExitStack() as stack:
        received = stack.enter_context(generating(Target((), ()), Load(protocol="receiver"), 1))
        url = f"http://{received()['address']}"
        secret = f"whsec_{base64.b64encode(secrets.token_bytes(32)).decode()}"
        posting = ("--webhook-url", url, "--webhook-secret", secret) if rated else ()
        target = stack.enter_context(servers.STORES[store](*posting))
        client = stack.enter_context(Client(target.addresses[0]))
        job = {"rated": rated, "batches": [_WARM_MATCHES, matches]}
        play = stack.enter_context(generating(target, Load(protocol="challenges"), tables, **job))

        def play_and_drain() -> Figures:
            totals = play()
            last_move = time.perf_counter()
            events = totals["moves"] + _EVENTS_A_MATCH * totals["matches"] if rated else 0
            counted = 2 * totals["matches"] if rated else 0
            _wait_for("events", events, lambda: received()["events"])
            _wait_for("rating changes", counted, lambda: _rating_changes(client))
            now, receiver = time.perf_counter(), received()
            return (totals | used_by(target)) | {
                "seconds": now,
                "draining": now - last_move,
                "events": receiver["events"],
                "receiver_cpu": receiver["generator_cpu"],
            }

        first, last = play_and_drain(), play_and_drain()
    figures = between(first, last)
    return figures | {
        "draining": last["draining"],
        "events": last["events"] - first["events"],
        "receiver_cpu_a_move": (last["receiver_cpu"] - first["receiver_cpu"]) / figures["moves"],
    }


def _wait_for(what: str, expected: int, count: Callable[[], int]) -> None:
    deadline = time.monotonic() + _PATIENCE
    while (found := count()) != expected:
        if found > expected or time.monotonic() > deadline:
            raise click.ClickException(f"there were {found} {what} in place of {expected}")
        time.sleep(0.01)


def _rating_changes(client: Client) -> int:
    total, token = 0, ""
    while True:
        page = client.list_rankings(standings.GAME, page_size=200, page_token=token)
        total += sum(line.games for line in page.rankings)
        if not (token := page.next_page_token):
            return total


def _leaderboards(store: str, sizes: dict[str, int], calls: int, repeats: int) -> Runs:
    places, ranked = [], []
    with ExitStack() as stack:
        for users in sizes.values():
            click.echo(f"Ranking {users:,} users on {store}", err=True)
            if store == "sqlite":
                file = stack.enter_context(servers.scratch()) / "ranked.db"
                places.append(str(file))
                ranked.append(standings.fill_sqlite(file, users))
            else:
                cluster, place = stack.enter_context(servers.database())
                places.append(place)
                ranked.append(standings.fill_postgres(cluster, place, users))
        with ThreadPoolExecutor() as starting:
            started = starting.map(stack.enter_context, (servers.turnhall(store=p) for p in places))
        boards = {
            f"{store} {size}": (count, stack.enter_context(Client(server.address)))
            for size, count, server in zip(sizes, ranked, started, strict=True)
        }
        rounds = [_first_pages(boards, calls) for _ in range(repeats)]
    return {name: [figures[name] for figures in rounds] for name in boards}


def _first_pages(boards: dict[str, tuple[int, Client]], calls: int) -> dict[str, Figures]:
    """The boards take turns call by call, since a round is shorter than a machine's slow spell."""
    times: dict[str, list[float]] = {name: [] for name in boards}
    listed = {}
    for _ in range(calls):
        for name, (_, client) in boards.items():
            start = time.perf_counter()
            page = client.list_rankings(standings.GAME)
            times[name].append(time.perf_counter() - start)
            listed[name] = len({line.user.id for line in page.rankings})
    return {
        name: {"ranked": ranked, "listed": listed[name], "first_page": median(times[name])}
        for name, (ranked, _) in boards.items()
    }


def report(runs: Runs) -> None:
    if played := {name: rounds for name, rounds in runs.items() if "moves" in rounds[0]}:
        print_figures(
            played,
            Column("moves a second", "moves_a_second"),
            Column("server CPU a move, µs", "server_cpu_a_move", 1e6),
            Column("database CPU a move, µs", "database_cpu_a_move", 1e6),
            Column("receiver CPU a move, µs", "receiver_cpu_a_move", 1e6),
            Column("events", "events"),
            Column("draining, s", "draining", digits=2),
        )
    if boards := {name: rounds for name, rounds in runs.items() if name not in played}:
        print_figures(
            boards,
            Column("users", "ranked"),
            Column("on the page", "listed"),
            Column("first page, ms", "first_page", 1e3, 2),
        )
    print_ratios(
        runs,
        (
            ratio
            for store in servers.STORES
            for ratio in (
                Ratio("server_cpu_a_move", f"{store} rated", f"{store} unrated", most=1.15),
                Ratio("moves_a_second", f"{store} unrated", f"{store} rated", most=1.15),
                Ratio("first_page", f"{store} many", f"{store} few", most=1.2),
            )
        ),
    )
