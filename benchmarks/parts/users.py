"""What idle users, each following their own feed, cost other people's moves."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

import click

from benchmarks import flags, servers
from benchmarks.generator import Figures, Load, between, generating, need_open_files, sampled
from benchmarks.rounds import interleaved
from benchmarks.servers import Target
from benchmarks.tables import KIB, MIB, Column, Ratio, Runs, print_figures, print_ratios
from benchmarks.usage import resident_bytes

_WITH_USERS = " with users"


@click.command("users")
@flags.count("--users", 10_000, "How many idle users follow their own feeds.")
@flags.count("--per-connection", 1, "How many of them share a connection.")
@flags.stores
@flags.tables
@flags.warm(3)
@flags.time("--seconds", 28, "How long each measurement lasts. The default is one heartbeat.")
@flags.repeats(3)
def command(
    *,
    users: int,
    per_connection: int,
    stores: tuple[str, ...],
    tables: int,
    warm: float,
    seconds: float,
    repeats: int,
) -> Runs:
    """Moves at full load, with and without idle users beside them."""
    need_open_files(users // per_connection + 2 * tables)

    def measure(subject: str) -> Figures:
        store = subject.removesuffix(_WITH_USERS)
        with ExitStack() as stack:
            # A table's two watches may still be closing when those of its next match open.
            target = stack.enter_context(
                servers.STORES[store]("--max-watchers", users + 4 * tables)
            )
            idle_totals: Callable[[], Figures] = dict
            if subject != store:
                idle_totals = stack.enter_context(_idle_users(target, users, per_connection))
            samples = sampled(target, Load(), tables, warm=warm, seconds=seconds)
            first, last = (sample | idle_totals() for sample in samples)
        return between(first, last) | (_of_idle_users(first, last) if subject != store else {})

    return interleaved([s + kind for s in stores for kind in ("", _WITH_USERS)], repeats, measure)


@contextmanager
def _idle_users(target: Target, users: int, per_connection: int) -> Iterator[Callable[[], Figures]]:
    """Keep the users following, and give a function that returns their running totals."""
    job = {"watchers": users, "per_connection": per_connection}
    empty = resident_bytes(target.pids)
    with generating(target, Load(protocol="users"), 1, **job) as next_report:
        next_report()
        following = next_report()["count"]
        memory_each = (resident_bytes(target.pids) - empty) / users

        def totals() -> Figures:
            report = next_report()
            return {
                "users": following,
                "memory_each": memory_each,
                "heartbeats": report["heartbeats"],
                "users_cpu": report["generator_cpu"],
            }

        yield totals


def _of_idle_users(first: Figures, last: Figures) -> Figures:
    return {
        "users": last["users"],
        "memory_each": last["memory_each"],
        "heartbeats": last["heartbeats"] - first["heartbeats"],
        "users_cores": (last["users_cpu"] - first["users_cpu"])
        / (last["seconds"] - first["seconds"]),
    }


def report(runs: Runs) -> None:
    print_figures(
        runs,
        Column("moves a second", "moves_a_second"),
        Column("server CPU a move, µs", "server_cpu_a_move", 1e6),
        Column("database CPU a move, µs", "database_cpu_a_move", 1e6),
        Column("memory, MiB", "memory", MIB),
    )
    print_figures(
        {name: rounds for name, rounds in runs.items() if name.endswith(_WITH_USERS)},
        Column("users", "users"),
        Column("KiB each", "memory_each", KIB, 1),
        Column("heartbeats", "heartbeats"),
        Column("their client's CPU, %", "users_cores", 100, 1),
    )
    print_ratios(
        runs,
        (
            ratio
            for store in servers.STORES
            for ratio in (
                Ratio("server_cpu_a_move", store + _WITH_USERS, store, most=1.1),
                Ratio("moves_a_second", store, store + _WITH_USERS, most=1.1),
            )
        ),
    )
