"""Polls the store for what is due, and submits ordinary commands. No timer lives only in memory."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

import structlog

from turnhall_service.concurrency import Notifier
from turnhall_service.core.access import Caller
from turnhall_service.core.commands.ending import EnforceTimeout
from turnhall_service.core.referee import Move
from turnhall_service.core.refusal import Refusal
from turnhall_service.engine.bot_pool import PoolFull
from turnhall_service.engine.engine import Engine, RulesFailed
from turnhall_service.fairness import ACCOUNT, Account
from turnhall_service.hall.hall import Hall
from turnhall_service.hall.lobby import Lobby
from turnhall_service.hall.summary import LONGEST_ABSENCE
from turnhall_service.readiness import Readiness
from turnhall_service.store.base import DueWork, Job, StoreUnavailable

_POLL = 0.2
_OTHER_MOVES_TRIED = 8
_TIMEOUTS_AT_ONCE = 64
# A job that is not done within its lease, because a server died or refused it, is taken again.
_LEASES = {Job.TIMEOUT: 3.0, Job.BOT: 15.0}

logger = structlog.get_logger()


async def do_due_work(
    hall: Hall,
    lobby: Lobby,
    due: DueWork,
    engine: Engine,
    account: Account,
    bots_at_once: int,
    readiness: Readiness,
) -> None:
    """Run until the server drains and what it has claimed is done, which others would wait for."""
    ACCOUNT.set(account)

    async def enforce_timeout(match_id: str) -> None:
        answer = await hall.submit(match_id, Caller(service=True), EnforceTimeout())
        await lobby.unseat_absent(answer.present, LONGEST_ABSENCE)

    async def move_bot(match_id: str) -> None:
        history = await hall.history(match_id)
        await history.check()
        match = history.match
        if not match.bots_to_move:
            return
        seat = match.bots_to_move[0]
        # If the rules raise on the bot's move, another move may work.
        for bot in [match.seats[seat].bot_in_charge, *["random"] * _OTHER_MOVES_TRIED]:
            try:
                choice = await engine.suggest(match.setup, match.moves, seat, bot)
                move = Move(choice.notation, seen_revision=match.revision)
                await hall.submit(match_id, Caller(seat=seat, service=True), move)
                return
            except RulesFailed as error:
                if error.failure.fatal:
                    raise

    async with asyncio.TaskGroup() as loops:
        loops.create_task(
            _poll(due, readiness, Job.TIMEOUT, enforce_timeout, _TIMEOUTS_AT_ONCE, Notifier())
        )
        loops.create_task(_poll(due, readiness, Job.BOT, move_bot, bots_at_once, hall.bot_due))


async def _poll(
    due: DueWork,
    readiness: Readiness,
    job: Job,
    do: Callable[[str], Awaitable[None]],
    at_once: int,
    wake: Notifier,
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
        wake.notify()

    async with asyncio.TaskGroup() as running:
        while not readiness.draining:
            notices = wake.count
            with suppress(StoreUnavailable):
                for match_id in await due.claim(job, free, _LEASES[job]) if free else ():
                    free -= 1
                    running.create_task(run(match_id))
            if notices == wake.count:
                await wake.wait(_POLL)


async def _with_room_in_pool(do: Callable[[str], Awaitable[None]], match_id: str) -> None:
    while True:
        try:
            return await do(match_id)
        except PoolFull:
            await asyncio.sleep(_POLL)
