"""What the two searches share: going one move deeper at a time, and a guess at the horizon."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable

from turnhall_starslide._moves import Move
from turnhall_starslide._rules import Position
from turnhall_starslide._spaces import MEMBERS

# A free neighbour counts 1. Rounded from a regression on how games with the Triple Freeze ended.
_UNFROZEN_PIECE = 3
_PIECE_IN_CENTRE = 7


class OutOfTime(Exception):
    """Abandons the depth in hand."""


class Search(ABC):
    """Keeps the best move found so far first in `moves`, so that it can stop at any moment."""

    def __init__(self, root: Position, moves: list[Move]) -> None:
        self.root = root
        self.moves = moves
        self.settled = False
        """Whether looking deeper would change nothing."""
        self.time_is_up: Callable[[], bool] = lambda: False

    @abstractmethod
    def deepen(self, depth: int) -> None:
        """Look this many moves ahead, or raise `OutOfTime`."""


def bring_forward(moves: list[Move], move: Move) -> None:
    moves.remove(move)
    moves.insert(0, move)


def identity(position: Position) -> Hashable:
    """All that shapes the rest of a game that goes on. The count of moves also fixes the turn."""
    return position.pieces, position.markers, position.frozen, position.centre, position.moves_made


def freedom(position: Position, seat: int) -> int:
    """Count what keeps a seat from being stuck: pieces that can move, and room for them."""
    star, own = position.variant.star, position.pieces[seat]
    unfrozen = own & ~position.frozen
    room = own | position.empty  # A seat can empty its own spaces.
    total = _UNFROZEN_PIECE * position.hand(seat) + _PIECE_IN_CENTRE * (position.centre == seat)
    for space in MEMBERS[unfrozen]:
        could_block = star.long[space] & unfrozen != 0
        total += _UNFROZEN_PIECE + (star.joined[space] & room).bit_count() + could_block
    return total
