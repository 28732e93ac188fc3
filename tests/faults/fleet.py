"""Replicas on one database."""

import asyncio
from contextlib import suppress
from pathlib import Path

from tests.support.server import Server, eventually

OPERATOR_KEY = "the-fault-tests-operator-key"
_FLAGS = [
    *("--plugin", Path(__file__).with_name("tally.py")),
    *("--operator-key", OPERATOR_KEY, "--open-lobby", "--bot-workers", 1),
]


class Fleet:
    def __init__(self, folder, url, size, *flags):
        self.url = url
        self.replicas = []
        for number in range(size):
            (home := folder / f"replica-{number}").mkdir()
            self.replicas.append(Server(home, *_FLAGS, *flags, store=url))

    async def __aenter__(self):
        try:
            async with asyncio.TaskGroup() as starting:
                for replica in self.replicas:
                    starting.create_task(asyncio.to_thread(replica.start))
        except BaseException:
            self.kill()
            raise
        return self

    async def __aexit__(self, *error):
        self.kill()

    def kill(self):
        for replica in self.replicas:
            replica.kill()


def revive(replica):
    """Start it as a supervisor would: again and again while the database is away."""

    def the_replica_starts():
        with suppress(AssertionError):
            return replica.start()
        assert replica.process.poll() is not None, f"a replica hangs:\n{replica.log[-2000:]}"
        return False

    eventually(the_replica_starts, seconds=240)
