"""The database's time, carried forward between heartbeats by this machine's steady clock."""

import asyncio
from collections.abc import Callable
from math import inf

from turnhall_service.core.log import Moment
from turnhall_service.store.base import LONGEST_GAP, SMALLEST_STEP, Heartbeat, steady_time
from turnhall_service.store.postgres.connection import Connection

_BEAT = """
    UPDATE store
    SET (beat_time, downtime) = (SELECT now, downtime_at(store, now) FROM time_now($1) AS now)
    RETURNING beat_time, downtime, beat_time
"""
_LOOK = "SELECT coalesce(beat_time, now), downtime, now FROM store, time_now($1) AS now"
# Every replica sees the same step, and only the first to say so finds the downtime unchanged.
_LEAVE_OUT = """
    UPDATE store SET downtime = CASE downtime WHEN $1 THEN downtime + $2 ELSE downtime END
    RETURNING downtime
"""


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
        self._read_only = read_only
        self._lead = -inf
        self._lead_bounds = -inf, inf
        self._outdated = False
        self._catching_up = asyncio.Lock()

    def fake_time(self) -> int | None:
        """Return the time that the database is to use in place of its own, if any."""
        return self._wall() if self._wall else None

    def now(self) -> Moment:
        return self.last_beat.moment(self._time())

    async def beat(self) -> None:
        asked = steady_time()
        [(beat_time, downtime, told)] = await self._connection.fetch(
            _LOOK if self._read_only else _BEAT, self.fake_time()
        )
        # The database read its clock between question and answer.
        least, most = told - steady_time(), told + 1 - asked
        if downtime == self.last_beat.downtime and (step := self._small_step(least, most)):
            [(downtime,)] = await self._connection.fetch(_LEAVE_OUT, downtime, step)
        # The estimate moves only as far as it is proved wrong, so no slow answer sets it back.
        self._lead, self._lead_bounds = min(max(self._lead, least), most), (least, most)
        self.last_beat = Heartbeat(beat_time, downtime)
        self._outdated = False

    def compare(self, told: Moment) -> None:
        """Note the time that the database gave with its answer to a write."""
        old = abs(told.time - self.last_beat.time) > LONGEST_GAP // 2
        self._outdated = old or told.downtime != self.last_beat.downtime

    async def catch_up(self) -> None:
        """Beat, if the last beat may have been the reason for a conflict."""
        if self._outdated:
            async with self._catching_up:
                if self._outdated:
                    await self.beat()

    def _small_step(self, least: float, most: float) -> int:
        """Return how far the database's clock was set, if too little to show as a gap."""
        if self._wall or self._read_only:
            return 0
        least_before, most_before = self._lead_bounds
        step = round(max(0, least - most_before) + min(0, most - least_before))
        return step if SMALLEST_STEP <= abs(step) <= LONGEST_GAP else 0

    def _time(self) -> int:
        return self._wall() if self._wall else int(steady_time() + self._lead)
