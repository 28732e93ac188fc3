"""A real server in the test's own event loop, whose clock the test moves."""

import asyncio
import dataclasses
from contextlib import AsyncExitStack, contextmanager
from pathlib import Path

import pytest

from turnhall import AsyncClient, TurnhallError
from turnhall_service.api.admission import Policy
from turnhall_service.config import Config
from turnhall_service.fairness import Limits
from turnhall_service.server import running
from turnhall_service.transports.address import Address

GAMES = Path(__file__).with_name("games.py")
KEY = "an-operator-key-for-tests"
WITH_TABLE_GAMES = {
    "plugins": (GAMES, GAMES.with_name("table_games.py")),
    "policy": Policy(operator_keys=(KEY,), open_lobby=True),
}


class Service:
    def __init__(self, store, **settings):
        anywhere = Address("127.0.0.1", 0)
        usual = {"plugins": (GAMES,), "limits": Limits(per_caller=False), "bot_workers": 1}
        self.config = Config(store=store, listen=anywhere, **usual | settings)
        self.time = 1_800_000_000_000
        self._stack = AsyncExitStack()

    async def start(self):
        # The server has a task group, so one task must both enter and leave it.
        ready, self._stop = asyncio.Future(), asyncio.Event()

        async def serve():
            async with running(self.config, wall=lambda: self.time) as server:
                ready.set_result(server)
                await self._stop.wait()

        self._task = asyncio.create_task(serve())
        await asyncio.wait([ready, self._task], return_when=asyncio.FIRST_COMPLETED)
        if self._task.done():
            self._task.result()
        self.server = ready.result()
        self.client = await self.connect()
        return self

    async def connect(self, **settings):
        client = AsyncClient(str(self.server.grpc), retry_for=0, **settings)
        return await self._stack.enter_async_context(client)

    async def stop(self):
        await self._stack.aclose()
        self._stop.set()
        await self._task

    async def restart(self, away=0, **settings):
        """Stop, let `away` seconds pass, and return a client of a new server on the same store."""
        await self.stop()
        self.time += round(away * 1000)
        self.config = dataclasses.replace(self.config, **settings)
        return (await self.start()).client

    async def wait(self, seconds):
        """Let time pass with the server up."""
        left = round(seconds * 1000)
        while left:
            step = min(left, 4000)
            self.time += step
            left -= step
            await self.server.store.beat()


async def play(client, made, *moves):
    """Make each move for whichever seat is first to move, and return the last answer."""
    for move in moves:
        match = (await client.get_match(made.match.id, token=made.host_token)).match
        answer = await client.make_move(match.id, move, token=made.tokens[match.to_move[0]])
    return answer


async def reaches(client, match_id, condition, **caller):
    """Return the match as soon as the condition holds."""
    async with asyncio.timeout(120):
        async for update in client.watch_match(match_id, stay_on=True, **caller):
            if condition(update.match):
                return update.match
    raise AssertionError("a watch that stays on must not end")


def over(match):
    return match.HasField("outcome")


@contextmanager
def refused(reason, saying=""):
    with pytest.raises(TurnhallError) as caught:
        yield
    assert caught.value.reason == reason, caught.value
    assert saying in str(caught.value)


def texts(update):
    return [event.text for event in update.events]


async def seen_by(client, made, seat=None):
    """Return the match as a seat of a new match sees it now, or as a spectator does."""
    token = "" if seat is None else made.tokens[seat]
    return (await client.get_match(made.match.id, token=token)).match


async def next_of(stream, condition=lambda item: True):
    """Return the next item of a stream for which the condition holds."""
    async with asyncio.timeout(60):
        while not condition(item := await anext(stream)):
            pass
    return item


async def comes_true(condition):
    """Wait until an async function returns something true."""
    async with asyncio.timeout(60):
        while True:
            if await condition():
                return
            await asyncio.sleep(0.03)
