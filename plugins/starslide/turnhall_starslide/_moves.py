"""The four actions, and every move that can be written down."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from turnhall_starslide._spaces import NOWHERE, SPACES


class Action(StrEnum):
    PLACE = "place"
    SLIDE = "slide"
    BLOCK = "block"
    RETURN = "return"


# Plain names, because looking a member up on its enum is slow enough to show in a playout.
PLACE, SLIDE, BLOCK, RETURN = Action


@dataclass(frozen=True, slots=True, eq=False)
class Move:
    """A move, legal or not. Each exists once, so get it from `move_of` and compare by identity."""

    action: Action
    origin: int
    target: int
    notation: str

    def __repr__(self) -> str:
        return f"<{self.notation}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return move_of, (self.action, self.origin, self.target)


_MOVES = {
    (action, origin, target): Move(action, origin, target, f"{action} {origin}-{target}")
    for action in (PLACE, SLIDE, BLOCK)
    for origin in SPACES
    for target in SPACES
} | {
    (RETURN, NOWHERE, target): Move(RETURN, NOWHERE, target, f"{RETURN} {target}")
    for target in SPACES
}

EVERY_MOVE = tuple(_MOVES.values())


def move_of(action: Action, origin: int, target: int) -> Move:
    return _MOVES[action, origin, target]
