"""Following one match, or all of them. A reader is only a position, so it holds no queue."""

import time
from collections.abc import AsyncIterator

from turnhall_service.core.access import Caller, Role, admit
from turnhall_service.core.match import Snapshot
from turnhall_service.core.refusal import Reason, Refusal
from turnhall_service.hall.hall import Hall
from turnhall_service.hall.room import Room
from turnhall_service.store.base import ChangeFeed, Row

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
) -> AsyncIterator[tuple[Snapshot, Role] | None]:
    """Yield every revision after `after`, or from the present on. `None` is a heartbeat."""
    room = hall.room(match_id)
    history = await hall.history(match_id)
    admit(history.match, caller)
    await history.check()
    seen = history.match.revision - 1 if after is None else after
    history.match.check_reached(seen, "after_revision")
    quiet_for = 0 if early_heartbeat else HEARTBEAT
    snapshot, ended = None, history.match.outcome and seen == history.match.revision
    # A reader may stall or wait for days, and must not keep the history in memory meanwhile.
    del history
    while True:
        if seen >= room.revision:
            if ended and not stay_on:
                return
            snapshot = None
            while not await wait_for_more(hall, room, seen, quiet_for):
                quiet_for = HEARTBEAT
                yield None
        hall.check_open()
        history, seen = await room.history(), seen + 1
        snapshot = await history.snapshot(seen, snapshot)
        # Checked against the present each time, so a revoked token ends its streams.
        role = admit(history.match, caller)
        ended = history.match.outcome and seen == history.match.revision
        del history
        yield snapshot, role


async def wait_for_more(hall: Hall, room: Room, seen: int, seconds: float) -> bool:
    """Return whether the match gets past revision `seen` within this time."""
    until = time.monotonic() + seconds
    while True:
        hall.check_open()
        notices = room.changed.count
        if await room.has_passed(seen):
            return True
        if (left := until - time.monotonic()) <= 0:
            return False
        if notices == room.changed.count and not await room.changed.wait(min(left, HEARTBEAT)):
            room.mark_stale_if_shared()


async def wait_for_changes(
    hall: Hall, feed: ChangeFeed, cursor: str, limit: int, seconds: float
) -> tuple[list[Row], str]:
    """Return the next page of the change feed, which is empty if this time passes first."""
    until = time.monotonic() + seconds
    while True:
        hall.check_open()
        notices = hall.changed.count
        try:
            rows, cursor = await feed.changes(cursor, limit)
        except ValueError as error:
            raise Refusal(Reason.BAD_PAGE_TOKEN, f"{error}; start again without one") from None
        if rows or (left := until - time.monotonic()) <= 0:
            return rows, cursor
        if notices == hall.changed.count:
            await hall.changed.wait(min(left, _FEED_POLL))
