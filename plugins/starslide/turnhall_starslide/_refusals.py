"""Names the rule that forbids a move."""

from collections.abc import Iterator

from turnhall_starslide._moves import BLOCK, PLACE, RETURN, Move
from turnhall_starslide._rules import Position, places, slides
from turnhall_starslide._seats import COLOURS
from turnhall_starslide._spaces import MEMBERS
from turnhall_starslide._wording import series


def refusal(position: Position, move: Move) -> str | None:
    """Return the first rule that the move breaks, or `None` if it is legal."""
    return next(_objections(position, move), None)


def _objections(position: Position, move: Move) -> Iterator[str]:
    must_return = position.centre == position.turn
    if move.action is RETURN:
        if not must_return:
            yield "you have no piece in the centre to return"
        yield from _unless_empty(position, move.target)
    elif must_return:
        space = MEMBERS[position.empty][0]
        yield f'you must first return your piece from the centre, as in "return {space}"'
    elif move.action is PLACE:
        yield from _to_placing(position, move)
    elif possible := places(position):
        yield f'you must place a piece while you can, as in "{possible[0].notation}"'
    elif move.action is BLOCK:
        yield from _to_blocking(position, move)
    else:
        yield from _unless_movable(position, move.origin)
        yield from _unless_usable(position, move)
        yield from _unless_empty(position, move.target)


def _to_placing(position: Position, move: Move) -> Iterator[str]:
    if not position.hand(position.turn):
        yield "you have no piece left in your hand to place"
    if not places(position):
        yield "no usable line joins two empty spaces, so you must slide instead of placing"
    yield from _unless_empty(position, move.origin)
    yield from _unless_usable(position, move)
    yield from _unless_empty(position, move.target)


def _to_blocking(position: Position, move: Move) -> Iterator[str]:
    if position.centre is not None:
        yield f"you cannot block while {COLOURS[position.centre]}'s piece is in the centre"
    if not slides(position):
        yield "you may block only when you could also slide"
    ends = position.variant.star.long[move.origin]
    if not ends >> move.target & 1:
        yield (
            f"a block needs a long line, and those from {move.origin} "
            f"lead to {series(MEMBERS[ends])}"
        )
    for end in (move.origin, move.target):
        if position.owner(end) != position.turn:
            yield f"a block needs your own pieces at both ends, and you have none on {end}"
        yield from _unless_movable(position, end)


def _unless_empty(position: Position, space: int) -> Iterator[str]:
    if (owner := position.owner(space)) is not None:
        whose = "your own" if owner == position.turn else f"{COLOURS[owner]}'s"
        yield f"space {space} must be empty, but {whose} piece is on it"


def _unless_movable(position: Position, space: int) -> Iterator[str]:
    owner = position.owner(space)
    if owner is None:
        yield f"there is no piece on {space}"
    elif owner != position.turn:
        yield f"the piece on {space} is {COLOURS[owner]}'s, not yours"
    elif position.frozen >> space & 1:
        yield f"the piece on {space} is frozen"
    elif position.markers[owner] == space:
        yield f"the piece on {space} is under your marker"


def _unless_usable(position: Position, move: Move) -> Iterator[str]:
    origin, target = move.origin, move.target
    ends = position.variant.star.joined[origin]
    if not ends >> target & 1:
        yield f"no line joins {origin} to {target}; {origin} leads to {series(MEMBERS[ends])}"
    elif not position.usable_lines[origin] >> target & 1:
        yield f"the long line from {origin} to {target} is closed while a piece is in the centre"
