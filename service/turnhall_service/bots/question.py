"""What passes between the pool and a worker: one line of JSON each way."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Question:
    """A match so far, and whose move is wanted from which bot."""

    ruleset: str
    version: str
    seats: int
    options: Mapping[str, str] = field(repr=False)
    seed: str = field(repr=False)
    moves: tuple[tuple[int, str], ...] = field(repr=False)
    """Each move that stands, as its seat and its notation."""
    seat: int
    bot: str
    seconds: float | None = None
    """A cap on the bot's usual thinking time."""


@dataclass(frozen=True)
class Answer:
    """A move or why there is none. An empty one says that a new worker is ready."""

    notation: str = ""
    failure: str = ""


class PoolFull(Exception):
    """Every worker is busy and the queue is full."""


class BotFailed(Exception):
    """The bot raised, chose an illegal move, hung or crashed. The text is for the log."""
