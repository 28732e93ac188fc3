"""Lets a game's sentences name players, although a game never learns who plays it."""

import re
from collections.abc import Callable

# Unicode keeps these two for a program's own use, and no text that a user sends may hold them.
NAME_MARKS = "\ufdd0\ufdd1"
_PLAYER = re.compile("\ufdd0([0-9]{1,4})\ufdd1")


def player(seat: int) -> str:
    """Stand for the name of this seat's player, in an event, an outcome, a refusal or a scene."""
    if type(seat) is not int or seat < 0:
        raise ValueError(f"player needs the number of a seat, not {seat!r}")
    return f"\ufdd0{seat}\ufdd1"


def names_a_player(text: str) -> bool:
    return "\ufdd0" in text


def with_names(text: str, name_of: Callable[[int], str] = "Seat {}".format) -> str:
    """Put a name wherever `player` stands for one."""
    return _PLAYER.sub(lambda found: name_of(int(found[1])), text)
