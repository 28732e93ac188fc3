"""Following a match, a feed or a chat. A reader is only a position, so it holds no queue."""

import time
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable
from typing import TypeVar

from turnhall_service.concurrency import Notifier
from turnhall_service.core.access import Caller, Role
from turnhall_service.core.match import Snapshot
from turnhall_service.hall.hall import Hall
from turnhall_service.hall.room import Room

T = TypeVar("T")

HEARTBEAT = 10.0
"""Seconds of quiet after which a stream says that it is still there."""
SLOW_POLL = 300.0
"""Seconds after which a reader looks again although it has heard nothing, as a last resort."""


async def watch(
    hall: Hall,
    match_id: str,
    caller: Caller,
    after: int | None,
    *,
    stay_on: bool,
    early_heartbeat: bool,
    on_role: Callable[[Role], None],
) -> AsyncIterator[tuple[Snapshot, Role] | None]:
    """Yield every revision after `after`, or from the present on. `None` is a heartbeat."""
    room = hall.room(match_id)
    history = await hall.history(match_id)
    on_role(hall.admit(history.match, caller))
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
        on_role(role := hall.admit(history.match, caller))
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
        elif room.revision > seen:
            return True


async def follow(
    hall: Hall,
    notifier: Notifier,
    look: Callable[[], Awaitable[list[T]]],
    *,
    first_wait: float,
    wait: float = HEARTBEAT,
    poll: float = SLOW_POLL,
) -> AsyncGenerator[list[T], None]:
    """Yield what `look` finds each time, or nothing once a wait has passed without a find.

    It looks again only after a find, a notice or `poll` seconds, so a quiet reader costs little.
    """
    until, next_look, notices = time.monotonic() + first_wait, 0.0, notifier.count
    while True:
        hall.check_open()
        found = []
        if notices != notifier.count or time.monotonic() >= next_look:
            notices = notifier.count
            found = await look()
            next_look = 0 if found else time.monotonic() + poll
        # The event loop's timers may fire a millisecond early.
        if found or until - time.monotonic() < 0.002:
            yield found
            until = time.monotonic() + wait
        elif notices == notifier.count:
            await notifier.wait(min(until, next_look) - time.monotonic())
