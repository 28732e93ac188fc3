"""Following one match, or all of them."""

import time
from collections.abc import AsyncIterator

from turnhall_service.core.access import Caller, Role, admit
from turnhall_service.core.match import Match
from turnhall_service.core.refusal import Reason, Refusal
from turnhall_service.hall.hall import Hall
from turnhall_service.hall.room import Room
from turnhall_service.store.base import Row

HEARTBEAT = 10.0
"""Seconds of quiet after which a stream says that it is still there."""
_FEED_POLL = 1.0


async def watch(
    hall: Hall,
    match_id: str,
    caller: Caller,
    after: int | None,
    *,
    stay_on: bool,
    early_heartbeat: bool,
) -> AsyncIterator[tuple[Match, Role] | None]:
    """Yield every revision after `after`, or from the present on, and `None` as a heartbeat."""
    room = await hall.enter(match_id)
    admit(room.match, caller)
    room.check_playable()
    seen = room.match.revision - 1 if after is None else after
    room.match.check_reached(seen, "after_revision")
    match, patience = None, 0 if early_heartbeat else HEARTBEAT
    while True:
        while seen < room.match.revision:
            seen += 1
            match = await room.at(seen, match)
            hall.check_open()
            room.check_playable()
            # Checked against the present each time, so a revoked token ends its streams.
            yield match, admit(room.match, caller)
        if room.match.outcome and not stay_on:
            return
        if not await wait_for_more(hall, room, seen, patience):
            patience = HEARTBEAT
            yield None


async def wait_for_more(hall: Hall, room: Room, seen: int, seconds: float) -> bool:
    """Return whether the match gets past revision `seen` within this time."""
    until = time.monotonic() + seconds
    while True:
        hall.check_open()
        rings = room.bell.rings
        await room.confirm()
        if room.match.revision > seen:
            return True
        if (left := until - time.monotonic()) <= 0:
            return False
        quiet = rings == room.bell.rings and not await room.bell.wait(min(left, HEARTBEAT))
        if quiet and hall.store.shared:
            # A notice from another replica is only a hint, and may have been lost.
            room.doubt()


async def wait_for_changes(
    hall: Hall, cursor: str, limit: int, seconds: float
) -> tuple[list[Row], str]:
    """Return the next page of the change feed, which is empty if this time passes first."""
    until = time.monotonic() + seconds
    while True:
        hall.check_open()
        rings = hall.changed.rings
        try:
            rows, cursor = await hall.store.changes(cursor, limit)
        except ValueError as error:
            raise Refusal(Reason.BAD_PAGE_TOKEN, f"{error}; start again without one") from None
        if rows or (left := until - time.monotonic()) <= 0:
            return rows, cursor
        if rings == hall.changed.rings:
            await hall.changed.wait(min(left, _FEED_POLL))
