"""Reads a move as people type it."""

import re
import unicodedata

from turnhall_ruleset import UnreadableMove
from turnhall_starslide._moves import (
    BLOCK,
    EVERY_MOVE,
    PLACE,
    RETURN,
    SLIDE,
    Action,
    Move,
    move_of,
)
from turnhall_starslide._rules import Position
from turnhall_starslide._spaces import NOWHERE, SPACES

_EXACT = {move.notation: move for move in EVERY_MOVE}
_TYPED = re.compile(
    r"(?P<action>place|slide|block|return)? ?"
    r"(?:(?P<origin>[0-9]{1,9})(?: ?[-\u2010-\u2015\u2212] ?| to | ))?(?P<target>[0-9]{1,9})"
)


def parse(position: Position, text: str) -> Move:
    """Read a move, legal or not. Spaces alone, as in `1 4`, mean the action that fits them."""
    if text in _EXACT:
        return _EXACT[text]
    typed = _TYPED.fullmatch(" ".join(unicodedata.normalize("NFKC", text).casefold().split()))
    if typed is None:
        raise UnreadableMove(
            'a move looks like "place 1-4", "slide 1-4", "block 1-7" or "return 5"'
        )
    origin = checked_space(int(typed["origin"])) if typed["origin"] else NOWHERE
    target = checked_space(int(typed["target"]))
    action = Action(typed["action"]) if typed["action"] else _implied(position, origin, target)
    return checked_move(action, origin, target)


def checked_move(action: Action, origin: int, target: int) -> Move:
    """Return the move with these parts, or raise `UnreadableMove` if there is none."""
    if action is RETURN:
        if origin != NOWHERE:
            raise UnreadableMove('a return names only its target space, as in "return 5"')
    elif origin == NOWHERE:
        raise UnreadableMove(f'a {action} names an origin and a target, as in "{action} 1-7"')
    else:
        checked_space(origin)
    return move_of(action, origin, checked_space(target))


def checked_space(number: int) -> int:
    if number not in SPACES:
        raise UnreadableMove(f"there is no space {number}; the spaces are 1 to {SPACES[-1]}")
    return number


def _implied(position: Position, origin: int, target: int) -> Action:
    if origin == NOWHERE:
        return RETURN
    if position.owner(origin) is None:
        return PLACE
    on_long_line = position.variant.star.long[origin] >> target & 1
    return BLOCK if on_long_line and position.owner(target) == position.turn else SLIDE
