"""One run of the fault test. `python -m tests.faults.run` is the long one."""

import asyncio
import itertools
import json
import random
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack
from dataclasses import dataclass
from pathlib import Path

import click

from tests.faults import faults
from tests.faults.checker import check
from tests.faults.fleet import Fleet, revive
from tests.faults.history import Event, History, Post
from tests.faults.load import PATIENCE, Load
from tests.support.postgres import Cluster
from tests.support.receiver import Receiver


@dataclass(frozen=True, kw_only=True)
class Plan:
    seed: int
    moves: int
    """At least this many are acknowledged, spread evenly between the rounds."""
    rounds: int
    """Each is a fault of the database, one of a replica that overlaps it, and in every fifth a
    stalled watcher, a refusing receiver or a heavy caller. Five rounds hold every kind."""
    tables: int
    replicas: int = 3
    pause: float = 0
    """How long a player thinks, on average."""
    hurry: bool = False
    """Whether what is left in the outbox after the play is made due at once, to save waiting for
    the leases of the killed replicas."""


async def run(plan, cluster, folder, prepare=lambda url: None, report=lambda line: None):
    """Return the history of a run. `prepare` may tamper with the database before play begins."""
    history = History()
    async with AsyncExitStack() as stack:
        receiver = stack.enter_context(Receiver())
        fleet = Fleet(folder, cluster.new_database(), plan.replicas, *receiver.flags())
        await stack.enter_async_context(fleet)
        prepare(fleet.url)
        addresses = [replica.address for replica in fleet.replicas]
        async with Load(addresses, history, plan.seed, plan.pause) as load:
            await _play(plan, load, _strike(plan, load, fleet, cluster, receiver, report))

        # What counts is what is on the disk, so nothing that was in memory may outlive the play.
        fleet.kill()
        await asyncio.to_thread(lambda: (cluster.crash(), cluster.start()))
        if plan.hurry:
            cluster.sql("UPDATE turnhall.outbox SET due_at = 0", fleet.url)
        await asyncio.to_thread(revive, fleet.replicas[0])
        async with Load(addresses[:1], history, plan.seed, 0) as load:
            for match_id, table in history.tables.items():
                await load.read_back(match_id, table)
            history.left_in_outbox = await asyncio.to_thread(_drained, cluster, fleet.url)
            await load.read_ratings(history.user_feeds)
        history.posts = list(_posts(receiver))
    return history


def _drained(cluster: Cluster, url: str) -> int:
    """Wait for the outbox to empty, and return how much is left if it does not."""
    deadline = time.monotonic() + PATIENCE
    while True:
        [left] = map(int, cluster.sql("SELECT count(*) FROM turnhall.outbox", url))
        if not left or time.monotonic() > deadline:
            return left
        time.sleep(0.1)


def _posts(receiver: Receiver) -> Iterator[Post]:
    for _, headers, body in receiver.posts:
        sent, webhook_id = json.loads(body), headers["webhook-id"]
        # Only the matches that are never played to their end have labels.
        if "labels" not in (match := sent["data"]):
            event = Event(match["id"], match["revision"], sent["type"], match.get("seat"))
            yield Post(webhook_id, event, accepted=webhook_id in receiver.accepted)


async def _play(plan, load, striking):
    enough, over = asyncio.Event(), asyncio.Event()

    async def keep_playing(watchers):
        while not enough.is_set():
            await load.play(watchers)

    await load.multiplex_half_the_calls()
    await load.make_guests()
    async with asyncio.TaskGroup() as followers:
        for guest in [None, *load.guests]:
            followers.create_task(load.follow_feed(over, guest))
        async with asyncio.TaskGroup() as players:
            for _ in range(plan.tables):
                players.create_task(keep_playing(players))
            await striking
            enough.set()
        over.set()


async def _strike(plan, load, fleet, cluster, receiver, report):
    history, chance = load.history, random.Random(plan.seed)
    share = -(-plan.moves // (plan.rounds + 1))

    async def strike(fault, *victims):
        await asyncio.sleep(chance.uniform(0, 0.5))
        await asyncio.to_thread(fault, *victims)
        history.faults[fault.__name__] += 1

    async def misbehave(as_a_client):
        await as_a_client()
        history.faults[as_a_client.__name__] += 1

    rounds = zip(
        range(plan.rounds),
        itertools.cycle(fleet.replicas),
        _shuffled_over_and_over(faults.OF_REPLICAS, chance),
        _shuffled_over_and_over(faults.OF_THE_DATABASE, chance),
    )
    async with asyncio.TaskGroup() as unattended:
        for number, replica, of_replica, of_database in rounds:
            await _moves_are_made(history, share)
            unattended.create_task(load.abandon())
            unattended.create_task(load.abandon(to_timer=True))
            unattended.create_task(load.leave_to_bots())
            unattended.create_task(load.abort_a_rated_match())
            if number % 5 == 1:
                unattended.create_task(strike(faults.refuse_webhooks, receiver))
            async with asyncio.TaskGroup() as at_once:
                at_once.create_task(strike(of_replica, replica))
                at_once.create_task(strike(of_database, cluster, history))
                if number % 5 == 0:
                    at_once.create_task(misbehave(load.stall_a_watcher))
                if number % 5 == 2:
                    at_once.create_task(misbehave(load.be_a_heavy_caller))
            names = f"{of_replica.__name__}, {of_database.__name__}".replace("_", " ")
            report(f"round {number + 1} of {plan.rounds}, {history.acknowledged} moves: {names}")
        await _moves_are_made(history, share)


def _shuffled_over_and_over(kinds, chance):
    while True:
        yield from chance.sample(kinds, len(kinds))


async def _moves_are_made(history, count):
    goal, last, deadline = history.acknowledged + count, -1, 0
    while history.acknowledged < goal:
        if history.acknowledged > last:
            last, deadline = history.acknowledged, time.monotonic() + PATIENCE
        assert time.monotonic() < deadline, f"no move was acknowledged for {PATIENCE} s"
        await asyncio.sleep(0.05)


def figures(history):
    tables = history.tables.values()
    return {
        "matches": len(tables),
        "acknowledged moves": history.acknowledged,
        "moves repeated on purpose": sum(
            len(table.moves) - len({move.word for move in table.moves}) for table in tables
        ),
        "attempts with an unknown result": history.retries,
        "reads": sum(len(table.reads) for table in tables),
        "revisions watched": sum(len(sights) for table in tables for sights in table.watches),
        "changes from the feed": len(history.feed),
        "challenges": sum(bool(table.users) for table in tables),
        "changes from users' own feeds": sum(map(len, history.user_feeds.values())),
        "acknowledged messages": sum(len(set(table.said)) for table in tables),
        "messages watched": sum(len(heard) for table in tables for heard in table.chat_watches),
        "rated matches that finished": sum(table.rated and not table.aborted for table in tables),
        "rated matches that were aborted": sum(table.aborted for table in tables),
        "rating changes": sum(map(len, history.rating_changes.values())),
        "events": len({post.id for post in history.posts}),
        "posts of those events": len(history.posts),
        "timeouts": sum(table.reason == "timeout" for table in tables),
        "faults": history.faults.total(),
        **{f"  {name.replace('_', ' ')}": count for name, count in sorted(history.faults.items())},
    }


@click.command()
@click.option("--seed", type=int, default=1, show_default=True)
@click.option("--moves", type=click.IntRange(1), default=300_000, show_default=True)
@click.option("--rounds", type=click.IntRange(0), default=65, show_default=True)
@click.option("--tables", type=click.IntRange(1), default=32, show_default=True)
def main(**settings):
    """Play on three replicas through faults, and check what the clients saw."""
    began, folder = time.monotonic(), Path(tempfile.mkdtemp(prefix="turnhall-faults-"))
    click.echo(f"The logs are in {folder}, and stay there if the run fails.")
    with Cluster() as cluster:
        cluster.create().start()
        try:
            history = asyncio.run(run(Plan(**settings), cluster, folder, report=click.echo))
        finally:
            (folder / "postgres.log").write_text(cluster.log)
    for name, count in (figures(history) | {"seconds": round(time.monotonic() - began)}).items():
        click.echo(f"{name:<36}{count:>9,}")
    breaches = check(history)
    for guarantee, sentences in breaches.items():
        click.echo(f"{guarantee} is broken {len(sentences)} times:")
        click.echo("\n".join(f"  {sentence}" for sentence in sentences[:10]))
    if breaches:
        raise SystemExit(1)
    click.echo("Every guarantee held.")
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
