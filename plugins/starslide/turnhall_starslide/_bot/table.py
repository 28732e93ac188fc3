"""The solved basic game for two: the table's layout, and the value of a position in it.

A value is for the seat to move: `n` if it wins in `n` moves, `-n` if it loses in `n`, and 0 for a
draw. Both players' moves count, the winner hurries, the loser delays, and there is no move limit.
"""

import lzma
from array import array
from functools import cache
from importlib.resources import files

from turnhall_starslide._moves import Move
from turnhall_starslide._rules import Position, Variant, after, open_moves, winner_of
from turnhall_starslide._spaces import EVERY_SPACE, NOWHERE, SPACES, Spaces, clockwise
from turnhall_starslide._star import LONG_STEP, SHORT_STEP, star_of

FILE = files("turnhall_starslide") / "_bot" / "basic.xz"

_RING = len(SPACES)
_WIDEST_GAP = _RING // 2
_FILLINGS: int = 3 ** (_RING - 2)
SLOTS = _WIDEST_GAP * _FILLINGS


def covers(variant: Variant) -> bool:
    return (
        variant.seats == 2
        and variant.star is star_of(SHORT_STEP, LONG_STEP)
        and not (variant.triple_freeze or variant.return_counts_as_slide)
    )


def value(position: Position) -> int:
    """Return the value of a position in which nobody is stuck."""
    if is_stored(position):
        return _values()[slot(position)]
    return max((value_of_move(position, move) for move in open_moves(position)), key=preference)


def value_of_move(position: Position, move: Move) -> int:
    """Return the value that a position has if the seat to move makes this move."""
    reached = after(position, move)
    if (winner := winner_of(reached)) is not None:
        return 1 if winner == position.turn else -1
    rest = value(reached)
    return -rest - 1 if rest > 0 else -rest + 1 if rest < 0 else 0


def preference(value: int) -> float:
    """Order values: slow losses above quick ones, then a draw, then slow wins and quick ones."""
    return 1 / value if value else 0


def is_stored(position: Position) -> bool:
    """Any other position is at most two moves from a stored one, or from the end."""
    return position.centre is None and NOWHERE not in position.markers


def slot(position: Position) -> int:
    """Return a stored position's place in the table."""
    gap, own, rival = normal_form(position)
    ternary = _ternary()
    digits = ternary[_unmarked(own, gap)] + 2 * ternary[_unmarked(rival, gap)]
    return (gap - 1) * _FILLINGS + digits


def normal_form(position: Position) -> tuple[int, Spaces, Spaces]:
    """Turn and flip the board, which changes no value, until it is the same for all 26 ways.

    The rival's marker comes to space 1, and the mover's to at most six steps clockwise of it.
    Return that gap (0 if the mover has no marker yet), the mover's pieces, and the rival's.
    """
    seat = position.turn
    marker, anchor = position.markers[seat], position.markers[1 - seat] or 1
    own, rival = _turned(position.pieces[seat], anchor), _turned(position.pieces[1 - seat], anchor)
    gap = (marker - anchor) % _RING if marker else 0
    if gap <= _WIDEST_GAP:
        return gap, own, rival
    flipped = _flipped()
    return _RING - gap, flipped[own], flipped[rival]


def _turned(spaces: Spaces, anchor: int) -> Spaces:
    return (spaces | spaces << _RING) >> (anchor - 1) & EVERY_SPACE


def _unmarked(spaces: Spaces, gap: int) -> int:
    """Close a set up into 11 bits, without the two spaces that the markers stand on."""
    between = (spaces >> 2) % (1 << (gap - 1))
    return between | (spaces >> (gap + 2)) << (gap - 1)


@cache
def _flipped() -> list[Spaces]:
    """Every set's mirror image in the axis through space 1."""
    images = [0, 0]
    for space in SPACES:
        image = 1 << clockwise(1, 1 - space)
        images += [lower | image for lower in images]
    return images


@cache
def _ternary() -> list[int]:
    """Every 11-bit number's digits, read in base 3."""
    return [int(f"{bits:b}", 3) for bits in range(2 ** (_RING - 2))]


@cache
def _values() -> "array[int]":
    return array("b", lzma.decompress(FILE.read_bytes()))
