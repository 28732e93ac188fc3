"""Polls the store for what is due, and submits ordinary commands. No timer lives only in memory."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

import structlog

from turnhall_service.bots.pool import BotPool, PoolFull
from turnhall_service.core.access import Caller
from turnhall_service.core.commands.ending import CallFlag
from turnhall_service.core.commands.moving import Move
from turnhall_service.core.refusal import Refusal
from turnhall_service.hall.bell import Bell
from turnhall_service.hall.hall import Hall
from turnhall_service.readiness import Readiness
from turnhall_service.store.base import Job, StoreUnavailable
from turnhall_service.workers.thinking import choose

_POLL = 0.2
_FLAGS_AT_ONCE = 64
# A job that is not done within its lease, because a server died or refused it, is taken again.
_LEASES = {Job.TIMEOUT: 3.0, Job.BOT: 15.0}

logger = structlog.get_logger()


async def do_chores(hall: Hall, pool: BotPool, bots_at_once: int, readiness: Readiness) -> None:
    """Run until the server drains and what it has claimed is done, which others would wait for."""

    async def call_flag(match_id: str) -> None:
        await hall.submit(match_id, Caller(service=True), CallFlag())

    async def move_bot(match_id: str) -> None:
        match = (await hall.enter(match_id)).match
        if match.game and match.bots_to_move:
            seat = match.bots_to_move[0]
            notation = await choose(pool, match, seat, match.seats[seat].bot)
            move = Move(notation, seen_revision=match.revision)
            await hall.submit(match_id, Caller(seat=seat, service=True), move)

    async with asyncio.TaskGroup() as loops:
        loops.create_task(_poll(hall, readiness, Job.TIMEOUT, call_flag, _FLAGS_AT_ONCE, Bell()))
        loops.create_task(_poll(hall, readiness, Job.BOT, move_bot, bots_at_once, hall.bot_due))


async def _poll(
    hall: Hall,
    readiness: Readiness,
    job: Job,
    do: Callable[[str], Awaitable[None]],
    at_once: int,
    bell: Bell,
) -> None:
    free = at_once

    async def run(match_id: str) -> None:
        nonlocal free
        try:
            await _with_room_in_pool(do, match_id)
        except Refusal as refusal:
            logger.debug("job refused", match=match_id, job=job, reason=refusal.reason.name)
        except Exception:
            logger.exception("job failed", match=match_id, job=job)
        free += 1
        bell.ring()

    async with asyncio.TaskGroup() as running:
        while not readiness.draining:
            rings = bell.rings
            with suppress(StoreUnavailable):
                for match_id in await hall.store.claim(job, free, _LEASES[job]) if free else ():
                    free -= 1
                    running.create_task(run(match_id))
            if rings == bell.rings:
                await bell.wait(_POLL)


async def _with_room_in_pool(do: Callable[[str], Awaitable[None]], match_id: str) -> None:
    while True:
        try:
            return await do(match_id)
        except PoolFull:
            await asyncio.sleep(_POLL)
