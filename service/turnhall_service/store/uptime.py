"""Tells time that the service was up from time that it was away."""

import time
from dataclasses import dataclass

from turnhall_service.core.log import Moment

LONGEST_GAP = 5000
"""A longer gap between two heartbeats, in milliseconds, is an outage."""


def wall_time() -> int:
    return time.time_ns() // 1_000_000


@dataclass(frozen=True, slots=True)
class Heartbeat:
    """When the service was last known to be up, and how long it had been away by then."""

    time: int
    downtime: int

    def moment(self, now: int) -> Moment:
        gap = now - self.time
        return Moment(now, self.downtime + (gap if gap > LONGEST_GAP else 0))

    def next(self, now: int) -> "Heartbeat":
        return Heartbeat(now, self.moment(now).downtime)
