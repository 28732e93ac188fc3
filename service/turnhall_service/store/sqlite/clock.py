"""The system's time, checked against this machine's steady clock."""

from collections.abc import Callable

from turnhall_service.core.log import Moment
from turnhall_service.store.base import SMALLEST_STEP, Heartbeat, steady_time, wall_time


class Clock:
    """When the system's clock is set, the step counts as downtime, so players' clocks ignore it."""

    def __init__(self, saved: Heartbeat, wall: Callable[[], int]) -> None:
        self._wall = wall
        self._steady = steady_time if wall is wall_time else wall
        self._lead = wall() - self._steady()
        self._last_beat = Heartbeat(saved.time or wall(), saved.downtime).next(wall())

    def now(self) -> Moment:
        time = self._wall()
        if abs(step := round(time - self._steady() - self._lead)) >= SMALLEST_STEP:
            self._lead += step
            beat = self._last_beat
            self._last_beat = Heartbeat(beat.time + step, beat.downtime + step)
        return self._last_beat.moment(time)

    def beat(self) -> None:
        now = self.now()
        self._last_beat = Heartbeat(now.time, now.downtime)
