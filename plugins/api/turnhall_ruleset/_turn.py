"""Who may move, for a game that needs more than a list of seats."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Timer:
    """It starts when its name first appears, and runs on across moves until the name changes."""

    name: str
    seconds: float


@dataclass(frozen=True, slots=True)
class Turn:
    """What `to_move` may return in place of a list of seats."""

    waited_for: Sequence[int] = ()
    """The seats whose turn it is. There may be none while a timer runs."""
    optional: Sequence[int] = ()
    """Seats that may move, though nobody waits for them. No clock runs and no bot wakes."""
    sealed: bool = True
    """Whether several seats that are waited for choose unseen by each other."""
    secret: bool = False
    """Whether only a seat itself learns that it may move, or has moved. This needs a timer."""
    timer: Timer | None = None
    """When it runs out, `on_timer` makes the next step. Seats' clocks stand still meanwhile."""
