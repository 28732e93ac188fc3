"""Tells a worker that hangs from one that is only waiting for a processor."""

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


class Patience:
    """An allowance of seconds, which a worker spends by computing or by sleeping."""

    def __init__(self, seconds: float) -> None:
        self._left = seconds
        self._waited = 0.0
        self._last: Activity | None = None

    @property
    def exhausted(self) -> bool:
        return self._left <= 0 or self._waited >= LONGEST_WAIT

    def spend(self, elapsed: float, now: Activity) -> None:
        """Account for the time since the last look at the worker."""
        computed = now.cpu_seconds - (self._last or now).cpu_seconds
        self._left -= min(computed, elapsed) if now.runnable else elapsed
        self._waited += elapsed
        self._last = now
