"""Decides whether to try again, and after how long."""

import math
import random
import time
from collections.abc import Callable

from turnhall._errors import TurnhallError, Unavailable

FIRST_PAUSE = 0.1
LONGEST_PAUSE = 5.0

# Not the shared generator: programs that seed it alike would all come back at the same moment.
_jitter = random.SystemRandom().random


class Retries:
    """The pauses between the attempts of one call or stream."""

    def __init__(
        self,
        budget: float = math.inf,
        *,
        from_first_failure: bool = False,
        now: Callable[[], float] = time.monotonic,
        jitter: Callable[[], float] = _jitter,
    ) -> None:
        self.made = 0
        self._renewed = False
        self._budget = budget
        self._now = now
        self._jitter = jitter
        self._started = None if from_first_failure else now()
        self._ceiling = FIRST_PAUSE

    def pause_after(self, error: TurnhallError) -> float:
        """Return how long to wait before the next attempt, or raise `error` if there is none."""
        if self._started is None:
            self._started = self._now()
        left = self._started + self._budget - self._now()
        if left <= 0 or not (isinstance(error, Unavailable) or error.reason == "BUSY"):
            raise error
        pause = min(self._jitter() * self._ceiling, left)
        self._ceiling = min(self._ceiling * 2, LONGEST_PAUSE)
        self.made += 1
        # An outage may outlast the credential that was fresh when it began.
        self._renewed = False
        return pause

    def renew(self, error: TurnhallError) -> float:
        """Allow one attempt, at once, with a fresh credential; or raise `error` if it was fresh."""
        if self._renewed:
            raise error
        self._renewed = True
        return 0

    def recovered(self) -> None:
        """The server has spoken, so the next failure starts with a short pause again."""
        self._ceiling = FIRST_PAUSE
        self._renewed = False
