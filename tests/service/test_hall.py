"""What the hall does when a caller or the store fails in the middle of a commit."""

import asyncio

import pytest

from tests.support.service import play, refused
from turnhall_service.core.access import Caller
from turnhall_service.core.referee import Move
from turnhall_service.hall.room import CommandLock
from turnhall_service.store.base import StoreUnavailable


async def test_a_commit_whose_result_is_unknown_reaches_watchers_and_is_settled_by_its_id(service):
    client, store = service.client, service.server.store
    made = await client.create_match("count", ["Ann"])
    stream = client.watch_match(made.match.id)
    await anext(stream)
    write = store.write

    async def write_but_lose_the_answer(change):
        store.write = write
        await write(change)
        raise StoreUnavailable

    def move():
        return client.make_move(made.match.id, "add 1", token=made.tokens[0], request_id="1")

    store.write = write_but_lose_the_answer
    with refused("STORE_UNAVAILABLE"):
        await move()
    assert (await anext(stream)).match.revision == 2
    assert (await move()).match.revision == 2


async def test_nobody_hears_of_a_move_before_its_commit_even_if_its_caller_hangs_up(service):
    client, hall, store = service.client, service.server.hall, service.server.store
    made = await client.create_match("count", ["Ann"])
    write, writing, may_commit = store.write, asyncio.Event(), asyncio.Event()

    async def slow_write(change):
        writing.set()
        await may_commit.wait()
        await write(change)

    store.write = slow_write
    caller = Caller(operator=True, seat=0)
    call = asyncio.create_task(hall.submit(made.match.id, caller, Move("add 1")))
    await writing.wait()
    call.cancel()
    assert (await hall.history(made.match.id)).match.revision == 1
    may_commit.set()
    assert (await play(client, made, "add 1")).match.board == "total 2"


async def test_callers_queued_behind_a_failure_of_the_store_fail_with_it():
    lock = CommandLock()

    async def take_turn(fails):
        async def work():
            await asyncio.sleep(0)
            if fails:
                raise StoreUnavailable

        await lock.run(work)

    queue = [asyncio.create_task(take_turn(fails)) for fails in (True, False, False)]
    for caller in queue:
        with pytest.raises(StoreUnavailable):
            await caller
    await take_turn(False)
