"""Times a worker's request, and tells a worker that hangs from one that waits for a processor."""

import os
from dataclasses import dataclass
from pathlib import Path

LONGEST_WAIT = 120.0
"""Seconds after which even a starved worker is given up, so that its match can go on."""


@dataclass(frozen=True)
class Activity:
    """What the kernel says of a process."""

    runnable: bool
    cpu_seconds: float


def activity_of(pid: int) -> Activity:
    """Look a process up. Without `/proc` it seems asleep, and so is judged by the wall clock."""
    try:
        fields = Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].split()
    except OSError:
        return Activity(runnable=False, cpu_seconds=0)
    ticks = int(fields[11]) + int(fields[12])
    return Activity(fields[0] == b"R", ticks / os.sysconf("SC_CLK_TCK"))


class Stopwatch:
    def __init__(self) -> None:
        self.waited = 0.0
        self.used = 0.0
        """The seconds of those in which the worker computed or slept."""
        self._last: Activity | None = None

    def exceeds(self, seconds: float) -> bool:
        return self.used >= seconds or self.waited >= LONGEST_WAIT

    def add(self, elapsed: float, now: Activity) -> None:
        """Account for the time since the last look at the worker."""
        computed = now.cpu_seconds - (self._last or now).cpu_seconds
        self.used += computed if now.runnable else elapsed
        self.waited += elapsed
        self._last = now
