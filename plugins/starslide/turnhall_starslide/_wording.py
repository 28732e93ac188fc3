"""The sentences that tell of a move and of the end."""

from collections.abc import Sequence

from turnhall_starslide._moves import BLOCK, PLACE, RETURN, SLIDE, Move
from turnhall_starslide._rules import Position
from turnhall_starslide._seats import COLOURS
from turnhall_starslide._spaces import MEMBERS, Spaces

_DEEDS = {
    PLACE: "{0} places a piece on {1} and slides it to {2}.",
    SLIDE: "{0} slides from {1} to {2}.",
    BLOCK: "{0} blocks from {1} to {2}. The piece that was on {2} goes to the centre "
    "and closes the long lines.",
    RETURN: "{0} returns the piece from the centre to {2}. The long lines are open again.",
}


def series(spaces: Sequence[int]) -> str:
    """Write one or more spaces as in "4, 7 and 8"."""
    *others, last = map(str, spaces)
    return f"{', '.join(others)} and {last}" if others else last


def moved(seat: int, move: Move) -> str:
    return _DEEDS[move.action].format(COLOURS[seat], move.origin, move.target)


def froze(seat: int, spaces: Spaces) -> str:
    pieces = "piece" if spaces.bit_count() == 1 else "pieces"
    return f"{COLOURS[seat]} freezes the {pieces} on {series(MEMBERS[spaces])}."


def stuck(seat: int) -> str:
    return f"{COLOURS[seat]} cannot slide."


def won(position: Position, winner: int) -> str:
    """Say who won, and why: after a return the reason is far from obvious."""
    name, mover = COLOURS[winner], COLOURS[position.last_mover]
    if winner != position.last_mover:
        ending = "and wins, though stuck" if winner == position.turn else "and wins"
        why = f"{mover}'s return was not a slide, so {name} made the last slide {ending}."
    elif position.last_move and position.last_move.action is RETURN:
        why = f"A return counts as a slide in this game, so {name} slid last and wins."
    else:
        why = f"{name} made the last slide and wins."
    return f"{stuck(position.turn)} {why}"


def drawn(move_limit: int) -> str:
    moves = "move" if move_limit == 1 else "moves"
    return f"The game is drawn: nobody is stuck at the limit of {move_limit} {moves}."
