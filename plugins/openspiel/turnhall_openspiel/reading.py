"""Reads a move as OpenSpiel writes it, or in the shorter way that people do."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from turnhall_openspiel.entry import Entry
from turnhall_ruleset import IllegalMove, UnreadableMove

# A dash between words only parts them, but one in front of a word is a minus sign.
_WORD = re.compile(r"(?:(?<![\w*])-)?\w+")
_MOVES_SHOWN = 8


def short(entry: Entry, notation: str) -> str:
    """Return a notation without its trimmings."""
    return re.sub(f"(?i){entry.trimmings}", "", notation) if entry.trimmings else notation


def words(text: str) -> str:
    return " ".join(_WORD.findall(text))


# The same few hundred spellings come up at every move.
@lru_cache(maxsize=4096)
def _squeezed(text: str) -> str:
    """Keep only the gaps that part two numbers, so that `c3-b4` is `c3b4`."""
    return re.sub(r"(?<!\d) | (?!\d)", "", words(text))


def read(entry: Entry, spiel: Any, seat: int, text: str) -> int:
    """Return the legal action that some text stands for."""
    actions = {spiel.action_to_string(seat, action): action for action in spiel.legal_actions(seat)}
    if text in actions:
        return int(actions[text])
    # Backgammon has two actions for many a move, and either will do.
    shorts = {short(entry, notation): action for notation, action in actions.items()}
    spellings = dict(shorts)
    if entry.synonym:
        spellings |= {entry.synonym(spiel, action): action for action in actions.values()}

    blurs: list[Callable[[str], str]] = [str, _squeezed, lambda text: _squeezed(text).casefold()]
    for blur in blurs:
        wanted = blur(text)
        found = [spelling for spelling in spellings if blur(spelling) == wanted]
        if len({spellings[spelling] for spelling in found}) > 1:
            raise UnreadableMove(f"that could be {' or '.join(found)}; type it exactly")
        if found:
            return int(spellings[found[0]])
    if re.fullmatch(entry.shape, words(short(entry, text)).casefold()):
        more = f" and {len(shorts) - _MOVES_SHOWN} more" if len(shorts) > _MOVES_SHOWN else ""
        moves = "; ".join(list(shorts)[:_MOVES_SHOWN])
        raise IllegalMove(f"that is none of your legal moves, which are {moves}{more}")
    raise UnreadableMove(f"that is no move of {entry.title}. {entry.notation}")


def from_and_to(spiel: Any, action: int) -> str:
    """Spell a chess move as engines do, such as `e2e4`."""
    import pyspiel

    board = spiel.board()
    return str(pyspiel.chess.action_to_move(action, board).to_lan(False, board))
