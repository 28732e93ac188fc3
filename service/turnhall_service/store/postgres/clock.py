"""The database's time, carried forward between heartbeats by this machine's steady clock."""

import asyncio
import time
from collections.abc import Callable

from turnhall_service.core.log import Moment
from turnhall_service.store.base import LONGEST_GAP, Heartbeat
from turnhall_service.store.postgres.connection import Connection

_BEAT = """
    UPDATE store
    SET (beat_time, downtime) = (SELECT now, downtime_at(store, now) FROM time_now($1) AS now)
    RETURNING beat_time, downtime, beat_time
"""
_LOOK = "SELECT coalesce(beat_time, now), downtime, now FROM store, time_now($1) AS now"


class Clock:
    """All replicas beat in one row, so a gap is an outage only if none of them could beat.

    A replica that has not beaten for a while cannot tell an outage from its own absence, and
    `now` is then a guess. So a write carries `last_beat`, and the database lets it touch a
    running clock only while that beat is recent.
    """

    def __init__(
        self, connection: Connection, wall: Callable[[], int] | None, read_only: bool
    ) -> None:
        self.last_beat = Heartbeat(0, 0)
        self._connection = connection
        self._wall = wall
        self._statement = _LOOK if read_only else _BEAT
        self._lead = float("-inf")
        self._catching_up = asyncio.Lock()

    def fake_time(self) -> int | None:
        """Return the time that the database is to use in place of its own, if any."""
        return self._wall() if self._wall else None

    def now(self) -> Moment:
        return self.last_beat.moment(self._time())

    async def beat(self) -> None:
        asked = _ticks()
        [(beat_time, downtime, told)] = await self._connection.fetch(
            self._statement, self.fake_time()
        )
        # The database read its clock between question and answer. The estimate moves only as far
        # as that proves it wrong, so a slow answer does not set it back.
        self._lead = min(max(self._lead, told - _ticks()), told + 1 - asked)
        self.last_beat = Heartbeat(beat_time, downtime)

    async def catch_up(self) -> None:
        """Beat, if the last beat is old enough to have been the reason for a conflict."""
        if self._is_old():
            async with self._catching_up:
                if self._is_old():
                    await self.beat()

    def _is_old(self) -> bool:
        return self._time() - self.last_beat.time > LONGEST_GAP // 2

    def _time(self) -> int:
        return self._wall() if self._wall else int(_ticks() + self._lead)


def _ticks() -> float:
    return time.monotonic() * 1000
