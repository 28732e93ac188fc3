"""The board: which spaces its lines join, and the moves that run along them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import Any

from turnhall_starslide._moves import BLOCK, PLACE, SLIDE, Action, Move, move_of
from turnhall_starslide._spaces import MEMBERS, SPACES, Spaces, clockwise

SHORT_STEP = 3
LONG_STEP = 6

Reach = Mapping[int, Spaces]
"""For each space, the spaces that some lines join it to."""

Routes = Mapping[int, Mapping[Spaces, tuple[Move, ...]]]
"""For each origin and each set of its neighbours, the moves from the one to the others."""


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Star:
    """One shape of board. Each exists once, so get it from `star_of`."""

    short_step: int
    long_step: int
    short: Reach
    long: Reach
    joined: Reach
    """By lines of either length."""
    places: Routes
    slides: Routes
    blocks: Routes

    def __repr__(self) -> str:
        return f"star_of({self.short_step}, {self.long_step})"

    def __reduce__(self) -> tuple[Any, ...]:
        return star_of, (self.short_step, self.long_step)


@cache
def star_of(short_step: int, long_step: int) -> Star:
    short, long = _reach(short_step), _reach(long_step)
    joined = {space: short[space] | long[space] for space in SPACES}
    routes = _routes(PLACE, joined), _routes(SLIDE, joined), _routes(BLOCK, long)
    return Star(short_step, long_step, short, long, joined, *routes)


def _reach(step: int) -> Reach:
    return {space: 1 << clockwise(space, step) | 1 << clockwise(space, -step) for space in SPACES}


def _routes(action: Action, reach: Reach) -> Routes:
    return {
        origin: {
            sum(1 << end for end in ends): tuple(move_of(action, origin, end) for end in ends)
            for count in range(neighbours.bit_count() + 1)
            for ends in combinations(MEMBERS[neighbours], count)
        }
        for origin, neighbours in reach.items()
    }
