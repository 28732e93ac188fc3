"""The rules: which moves a position allows, and what each one does."""

from dataclasses import dataclass
from typing import NamedTuple

from turnhall_starslide._moves import BLOCK, RETURN, Move, move_of
from turnhall_starslide._spaces import EVERY_SPACE, MEMBERS, NOWHERE, Spaces
from turnhall_starslide._star import Reach, Routes, Star

PIECES_IN_ALL = 12
TRIPLE = 3


@dataclass(frozen=True, slots=True)
class Variant:
    """All that is settled before the first move."""

    seats: int
    star: Star
    triple_freeze: bool
    return_counts_as_slide: bool
    move_limit: int

    @property
    def pieces_each(self) -> int:
        return PIECES_IN_ALL // self.seats


class Position(NamedTuple):
    """A game between two moves. `pieces` and `markers` have an entry for each seat."""

    variant: Variant
    pieces: tuple[Spaces, ...]
    markers: tuple[int, ...]
    empty: Spaces
    frozen: Spaces = 0
    centre: int | None = None
    """The seat whose piece is in the centre."""
    turn: int = 0
    moves_made: int = 0
    last_slider: int | None = None
    last_move: Move | None = None
    marker_origin: int = NOWHERE
    """The space from which the last move took its player's marker."""

    @property
    def last_mover(self) -> int:
        return (self.turn - 1) % self.variant.seats

    @property
    def moves_left(self) -> int:
        return self.variant.move_limit - self.moves_made

    @property
    def usable_lines(self) -> Reach:
        """A piece in the centre closes the long lines."""
        star = self.variant.star
        return star.joined if self.centre is None else star.short

    @property
    def movable(self) -> Spaces:
        """The pieces of the seat to move, less the frozen ones and the one under its marker."""
        return self.pieces[self.turn] & ~(self.frozen | 1 << self.markers[self.turn])

    def hand(self, seat: int) -> int:
        return self.variant.pieces_each - self.pieces[seat].bit_count() - (self.centre == seat)

    def owner(self, space: int) -> int | None:
        for seat, pieces in enumerate(self.pieces):
            if pieces >> space & 1:
                return seat
        return None


def opening(variant: Variant) -> Position:
    return Position(variant, (0,) * variant.seats, (NOWHERE,) * variant.seats, EVERY_SPACE)


def open_moves(position: Position) -> list[Move]:
    """Return the moves of the seat to move, whatever the move limit says. With none it is stuck."""
    if position.centre == position.turn:
        return [move_of(RETURN, NOWHERE, space) for space in MEMBERS[position.empty]]
    if moves := places(position):
        return moves
    # A player who cannot slide may not block either.
    if moves := slides(position):
        moves += blocks(position)
    return moves


def places(position: Position) -> list[Move]:
    if not position.hand(position.turn):
        return []
    empty = position.empty
    return _between(empty, empty, position.usable_lines, position.variant.star.places)


def slides(position: Position) -> list[Move]:
    routes = position.variant.star.slides
    return _between(position.movable, position.empty, position.usable_lines, routes)


def blocks(position: Position) -> list[Move]:
    if position.centre is not None:
        return []
    movable, star = position.movable, position.variant.star
    return _between(movable, movable, star.long, star.blocks)


def _between(origins: Spaces, targets: Spaces, lines: Reach, routes: Routes) -> list[Move]:
    moves: list[Move] = []
    for origin in MEMBERS[origins]:
        if ends := lines[origin] & targets:
            moves += routes[origin][ends]
    return moves


def after(position: Position, move: Move) -> Position:
    """Return the position that a legal move leads to."""
    variant, pieces, markers, empty, frozen, centre, seat, moves_made, slider, _, _ = position
    left, reached = 1 << move.origin & EVERY_SPACE, 1 << move.target
    own = pieces[seat] & ~left | reached
    empty = (empty | left) & ~reached

    if move.action is BLOCK:
        centre = seat
    if move.action is RETURN:
        centre = None
        if variant.return_counts_as_slide:
            slider = seat
    else:
        slider = seat
        if variant.triple_freeze:
            frozen |= surrounded(variant.star, move.target, own, EVERY_SPACE & ~(own | empty))

    return Position(
        variant,
        (*pieces[:seat], own, *pieces[seat + 1 :]),
        (*markers[:seat], move.target, *markers[seat + 1 :]),
        empty,
        frozen,
        centre,
        (seat + 1) % variant.seats,
        moves_made + 1,
        slider,
        move,
        markers[seat],
    )


def surrounded(star: Star, arrival: int, own: Spaces, others: Spaces) -> Spaces:
    """The Triple Freeze: others' pieces joined to three of `own`, the new arrival among them."""
    caught = 0
    for space in MEMBERS[star.joined[arrival] & others]:
        if (star.joined[space] & own).bit_count() >= TRIPLE:
            caught |= 1 << space
    return caught


def is_stuck(position: Position) -> bool:
    """Whether `open_moves` is empty, found without listing them."""
    if position.centre == position.turn:
        return False
    empty, lines = position.empty, position.usable_lines
    origins = position.movable | (empty if position.hand(position.turn) else 0)
    for origin in MEMBERS[origins]:  # noqa: SIM110 (`any` takes twice as long)
        if lines[origin] & empty:
            return False
    return True


def winner_of(position: Position) -> int | None:
    """Once the seat to move is stuck, the last to slide has won, even if that is the same seat."""
    return position.last_slider if is_stuck(position) else None


def is_at_limit(position: Position) -> bool:
    return position.moves_made >= position.variant.move_limit
