"""The only source of chance in a game."""

import hmac
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import TypeVar

T = TypeVar("T")

DICE_VERSION = 1
"""Stored with each match. Any change to the values that `Dice` gives needs a new one."""

_MOST_SIDES = 2**128
_FLOAT_STEPS = 2**53


class Dice:
    """Chance that replays alike on every machine and Python version.

    Roll number `count` of a step is HMAC-SHA256 of the text `step:count`, keyed by the seed and
    read as a big-endian number. `step` is 0 for the start, and then the number of the move.
    """

    __slots__ = ("_count", "_key", "_step")

    def __init__(self, seed: str, step: int = 0) -> None:
        self._key = seed.encode()
        self._step = step
        self._count = 0

    @property
    def used(self) -> bool:
        """Whether anything has been rolled."""
        return self._count > 0

    def below(self, bound: int) -> int:
        """Return one of 0 to `bound` - 1, each as likely as the next."""
        if not 1 <= bound <= _MOST_SIDES:
            raise ValueError(f"the bound must be from 1 to 2**128, not {bound}")
        digest = hmac.digest(self._key, b"%d:%d" % (self._step, self._count), "sha256")
        self._count += 1
        # With 256 bits to divide, the remainder's bias is below one part in 2**128.
        return int.from_bytes(digest) % bound

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """Return the items as a new list in random order. Sort a set before you shuffle it."""
        pile = list(items)
        for last in range(len(pile) - 1, 0, -1):
            pick = self.below(last + 1)
            pile[last], pile[pick] = pile[pick], pile[last]
        return pile

    def weighted(self, weights: Sequence[float]) -> int:
        """Return an index into `weights`, each as likely as its share of the total."""
        # Not `sum`, whose rounding of floats differs between Python versions.
        edges = list(accumulate(weights))
        if not edges or min(weights) < 0 or not 0 < edges[-1] < float("inf"):
            raise ValueError("weights must be finite, not negative, and not all zero")
        return bisect_right(edges, self.below(_FLOAT_STEPS) / _FLOAT_STEPS * edges[-1])
