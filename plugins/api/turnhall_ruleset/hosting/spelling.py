"""Matches a move as a person typed it to a game's exact notation."""

import re
import unicodedata
from collections.abc import Collection
from itertools import pairwise

from turnhall_ruleset._errors import AmbiguousMove, UnreadableMove
from turnhall_ruleset._text import is_printable, listed, quoted

LONGEST_MOVE = 500

_DASHES = re.compile("[\u2010-\u2015\u2212]|(?<=[0-9])\u30fc")
_INVISIBLE = re.compile("[\u200b\u2060\ufeff]")
# Only a dash that joins two words: the one in "bid -1" is a sign, and must survive.
_JOINING_DASH = re.compile(r"(?<=\w)(-| - )(?=\w)")
# The one in "bid-1" may be either.
_POSSIBLE_SIGN = re.compile(r"(?<=\w)(-| - )(?=[0-9])")


def tidy(text: str) -> str:
    """Even out width, dashes and spaces; or raise `UnreadableMove` for what can be no move."""
    if len(text) > LONGEST_MOVE:
        raise UnreadableMove(f"a move is at most {LONGEST_MOVE} characters long")
    tidied = _evened(text)
    if not tidied:
        raise UnreadableMove("the move is empty")
    if not is_printable(tidied):
        raise UnreadableMove(f"the move {quoted(text)} holds a control code")
    for pair in () if text.isascii() else pairwise(_INVISIBLE.sub("", text)):
        # Evened out, 2² would be 22.
        if {*map(unicodedata.category, pair)} in ({"Nd", "No"}, {"No"}):
            raise UnreadableMove(f"write the number {quoted(''.join(pair))} in plain digits")
    return tidied


def closest(text: str, notations: Collection[str]) -> str | None:
    """Return the one notation that tidied text stands for, if any. Letter case goes last."""
    signed = _POSSIBLE_SIGN.sub(" -", text)
    for blur in (_evened, _spaced, _folded):
        wanted = {blur(text)} if blur is _evened else {blur(text), blur(signed)}
        found = [notation for notation in notations if blur(notation) in wanted]
        if len(found) > 1:
            choices = f"{quoted(text)} could be any of {listed(found)}"
            raise AmbiguousMove(f"{choices}; it is ambiguous, so type it exactly")
        if found:
            return found[0]
    return None


def garbled(text: str, notation: str) -> str:
    """Return the text with a meaningless letter wherever it differs from the notation."""
    pairs = zip(text, _evened(notation).ljust(len(text)), strict=False)
    return "".join(
        typed if typed == wanted else "Z" if typed.isupper() else "z" for typed, wanted in pairs
    )


def _evened(text: str) -> str:
    plain = _INVISIBLE.sub("", unicodedata.normalize("NFKC", text))
    return " ".join(_DASHES.sub("-", plain).split())


def _spaced(text: str) -> str:
    return _JOINING_DASH.sub(" ", _evened(text))


def _folded(text: str) -> str:
    return _spaced(text).casefold()
