import asyncio
import dataclasses
from contextlib import AsyncExitStack

import pytest

from tests.support.receiver import Receiver
from tests.support.service import KEY, WITH_TABLE_GAMES, Service
from tests.support.sign_in import StandInSignIn
from turnhall import AsyncClient


class Site:
    """One server on SQLite, or two replicas on PostgreSQL. Its clients outlast a restart."""

    def __init__(self, store, **settings):
        self.store = store
        replicas = 2 if "://" in store else 1
        self.services = [Service(store, **WITH_TABLE_GAMES | settings) for _ in range(replicas)]
        self._clients = AsyncExitStack()
        self._every = []

    async def start(self):
        await asyncio.gather(*(each.start() for each in self.services))
        self.anybody, self.operator = await self.client(), await self.client(operator_key=KEY)
        return self

    async def stop(self):
        await self._clients.aclose()
        for each in self.services:
            await each.stop()

    async def client(self, replica=0, **settings):
        address = self.services[replica % len(self.services)].server.grpc
        client = AsyncClient(str(address), **{"retry_for": 0} | settings)
        self._every.append(client)
        return await self._clients.enter_async_context(client)

    async def as_user(self, credential, replica=0):
        """Return a client that calls as this user. It also has their `user` and `key`."""
        client = await self.client(replica, user_credential=credential)
        client.user, client.key = (await client.get_user()).user, credential
        return client

    async def guests(self, *names):
        """Make guests, who take the replicas in turn."""
        keys = [(await self.operator.create_guest(name)).key for name in names]
        return [await self.as_user(key, replica) for replica, key in enumerate(keys)]

    async def restart(self):
        for each in self.services:
            each.config = dataclasses.replace(each.config, listen=each.server.grpc)
        await asyncio.gather(*(each.restart() for each in self.services))
        for client in self._every:
            # A channel that has just lost its server would fail the next call.
            client._current = None

    async def wait(self, seconds):
        """Let time pass on players' clocks, in steps that no replica takes for another's death."""
        left = round(seconds * 1000)
        while left:
            left -= (step := min(left, 4000))
            for each in self.services:
                each.time += step
            for each in self.services:
                await each.server.store.beat()
                await each.server.presence.report()


@pytest.fixture
async def start_site():
    started = []

    async def start(store, **settings):
        started.append(await Site(str(store), **settings).start())
        return started[-1]

    yield start
    for each in started:
        await each.stop()


@pytest.fixture(params=["sqlite", "replicas"])
def store(request, tmp_path):
    if request.param == "replicas":
        return request.getfixturevalue("postgres").new_database()
    return tmp_path / "turnhall.db"


@pytest.fixture
async def site(start_site, store):
    return await start_site(store)


@pytest.fixture
async def small_site(start_site, tmp_path):
    """A site on SQLite, for what no store can affect."""
    return await start_site(tmp_path / "turnhall.db")


@pytest.fixture
def sign_in():
    with StandInSignIn() as stand_in:
        yield stand_in


@pytest.fixture
def receiver():
    with Receiver() as listening:
        yield listening
