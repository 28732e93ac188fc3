"""Reads a move as OpenSpiel writes it, or in the shorter way that people do."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from turnhall_openspiel import chess_notation
from turnhall_openspiel.entry import Entry
from turnhall_ruleset import AmbiguousMove, IllegalMove, UnreadableMove

# Only this punctuation is mere spelling. Any other symbol stays, and so matches no move.
_AROUND = re.compile(r"""^[\s(\["'`“‘]+|[\s)\]"'`”’.,;!?。]+$""")
# A dash between words only parts them, but one in front of a word is a minus sign.
_BETWEEN = re.compile(r"(?<=[\w)])(?: ?(?:->|→) ?| - |- ?|[\s,;:./()\[\]、]+)")
_CAPTURE = re.compile(r"(?<=\w)\*|(?<=\d)[xX](?=[a-zA-Z]\d)")
# In backgammon, 8/5(2) moves two men, and 8/5/2 moves one.
_TIMES = re.compile(r"(?<=\d) ?\((\d)\)")
_MOVES_SHOWN = 8


def read(entry: Entry, spiel: Any, seat: int, text: str) -> int:
    """Return the legal action that some text stands for."""
    actions = {spiel.action_to_string(seat, action): action for action in spiel.legal_actions(seat)}
    if text in actions:
        return int(actions[text])
    if entry.chess_notation:
        found = chess_notation.matches(spiel, actions, text)
    else:
        found = _matches(entry, actions, text)
    if not found and not is_well_formed(entry, text):
        raise UnreadableMove(f"that is no move of {entry.title}. {entry.notation}")
    # Backgammon has two actions for many a move, and either will do.
    meant = {short(entry, notation): actions[notation] for notation in found}
    if len(meant) > 1:
        raise AmbiguousMove(f"that is ambiguous: it could be {' or '.join(meant)}")
    if not meant:
        legal = list(dict.fromkeys(short(entry, notation) for notation in actions))
        raise IllegalMove(f"that is none of your legal moves, which are {_first_few(legal, text)}")
    return int(meant.popitem()[1])


def is_well_formed(entry: Entry, text: str) -> bool:
    """Whether the text could be a move of this game in some position."""
    if entry.chess_notation:
        return chess_notation.is_well_formed(text)
    return re.fullmatch(entry.shape, _words(short(entry, text)).casefold()) is not None


def short(entry: Entry, notation: str) -> str:
    """Return a notation without its trimmings."""
    return re.sub(f"(?i){entry.trimmings}", "", notation) if entry.trimmings else notation


def _words(text: str) -> str:
    """Return the text with a space for the punctuation between its words, and no capture mark."""
    return _BETWEEN.sub(" ", _AROUND.sub("", _TIMES.sub(r" x\1", _CAPTURE.sub("", text))))


def _matches(entry: Entry, actions: Mapping[str, int], text: str) -> list[str]:
    """Return the notations that the text fits."""
    # A capture need not be marked, but a move that is marked as one must be one.
    captures = len(_CAPTURE.findall(text))
    shorts = {
        notation: short(entry, notation)
        for notation in actions
        if len(_CAPTURE.findall(notation)) >= captures
    }
    blurs: list[Callable[[str], str]] = [str, _squeezed, lambda text: _squeezed(text).casefold()]
    for blur in blurs:
        wanted = blur(text)
        if found := [notation for notation in shorts if blur(shorts[notation]) == wanted]:
            return found
    return [notation for notation in actions if _unspaced(notation) == _unspaced(text)]


# The same few hundred spellings come up at every move.
@lru_cache(maxsize=4096)
def _squeezed(text: str) -> str:
    """Keep only the gaps that part two numbers, so that `c3-b4` is `c3b4`."""
    return _without_gaps(_words(text))


def _unspaced(text: str) -> str:
    return _without_gaps(text).casefold()


def _without_gaps(text: str) -> str:
    return re.sub(r"(?<!\d) | (?!\d)", "", text)


def _first_few(moves: Sequence[str], text: str) -> str:
    """List some moves, and first those that end as the text does, such as on the same square."""
    ending = text.casefold().rstrip("+#")[-2:]
    nearest = sorted(moves, key=lambda move: not move.casefold().rstrip("+#").endswith(ending))
    more = f" and {len(moves) - _MOVES_SHOWN} more" if len(moves) > _MOVES_SHOWN else ""
    return "; ".join(nearest[:_MOVES_SHOWN]) + more
