import asyncio
import itertools

from tests.faults.fleet import Fleet
from tests.faults.history import Sight
from tests.store.relay import Relay
from tests.store.samples import until
from turnhall import AsyncClient, per_move

MOVES = 30


async def test_a_rolling_restart_under_load_shows_our_clients_users_no_error(cluster, tmp_path):
    made, retried, restarted = [], [], asyncio.Event()

    async def user(address):
        """Play and watch with the client's default settings. Any error fails the test."""
        async with AsyncClient(address, on_retry=retried.append) as client:
            while not restarted.is_set():
                match = await client.create_match(
                    "tally", ["a", "b"], options={"moves": MOVES}, clock=per_move(600)
                )
                match_id, words = match.match.id, [f"w{number}" for number in range(MOVES)]
                watching = asyncio.create_task(heard(client, match_id))
                for word, token in zip(words, itertools.cycle(match.tokens)):
                    made.append(
                        (await client.make_move(match_id, word, token=token)).match.revision
                    )
                    await asyncio.sleep(0.05)
                assert await watching == ["", *words]

    async def heard(client, match_id):
        stream = client.watch_match(match_id, after_revision=0)
        return [Sight.of(message).word async for message in stream]

    async def some_moves_are_made():
        goal = len(made) + 50
        await until(lambda: len(made) >= goal)

    async with Fleet(tmp_path, cluster.new_database(), 3, "--drain", 0.5) as fleet:
        # This balancer is worse than a real one: it never learns that a replica is away.
        ports = itertools.cycle(int(each.address.rpartition(":")[2]) for each in fleet.replicas)
        async with Relay(ports.__next__) as balancer, asyncio.TaskGroup() as users:
            for _ in range(9):
                users.create_task(user(f"127.0.0.1:{balancer.port}"))
            for replica in fleet.replicas:
                await some_moves_are_made()
                assert await asyncio.to_thread(replica.stop) == 0
                await asyncio.to_thread(replica.start)
            await some_moves_are_made()
            restarted.set()

    assert retried, "no client was disturbed, so the test showed nothing"
    assert [replica.log.count('"level": "error"') for replica in fleet.replicas] == [0, 0, 0]
