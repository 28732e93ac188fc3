"""The store's heartbeat, and the expiry of old matches."""

import asyncio
from contextlib import suppress

from turnhall_service.core.days import DAY
from turnhall_service.core.refusal import Refusal
from turnhall_service.hall.hall import Hall
from turnhall_service.readiness import Readiness
from turnhall_service.store.base import DueWork, StoreUnavailable, Timekeeper

_BEAT = 1.0
_EXPIRY_PAUSE = 60.0
_EXPIRY_BATCH = 50


async def keep_beating(clock: Timekeeper, readiness: Readiness) -> None:
    clock.on_failure(lambda: readiness.note_store(up=False))
    while True:
        try:
            await clock.beat()
        except StoreUnavailable:
            readiness.note_store(up=False)
        else:
            readiness.note_store(up=True)
        await asyncio.sleep(_BEAT)


async def keep_expiring(hall: Hall, due: DueWork, clock: Timekeeper, days: float) -> None:
    """Delete each match that has not changed for this long, unless a clock or timer runs in it."""
    while True:
        with suppress(Refusal):
            since = clock.now().time - round(days * DAY)
            if rows := await due.idle(since, _EXPIRY_BATCH):
                await asyncio.gather(*(hall.expire(row.match_id, row.revision) for row in rows))
                continue
        await asyncio.sleep(_EXPIRY_PAUSE)
