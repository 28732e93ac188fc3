"""The five kinds of move, and their notation."""

import re
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import TypeAlias

from turnhall_planet_blue._cards import FIXED_EFFECTS, Colour, Effect, Side
from turnhall_planet_blue._table import COLUMNS, Cell
from turnhall_ruleset import UnreadableMove


class DeckEnd(StrEnum):
    TOP = "top"
    BOTTOM = "bottom"


@dataclass(frozen=True)
class Tip:
    cell: Cell
    side: Side
    """Where the coloured half goes."""

    @cached_property
    def notation(self) -> str:
        return f"tip {self.cell} {self.side}"


@dataclass(frozen=True)
class Resolve:
    side: Side
    effect: Effect
    count: int = 0

    @cached_property
    def notation(self) -> str:
        count = "" if self.effect in FIXED_EFFECTS else f" {self.count}"
        return f"{self.side} {self.effect}{count}"


@dataclass(frozen=True)
class Place:
    colour: Colour
    cell: Cell

    @cached_property
    def notation(self) -> str:
        return f"place {self.colour} {self.cell}"


@dataclass(frozen=True)
class PutBack:
    deck_end: DeckEnd
    colour: Colour

    @cached_property
    def notation(self) -> str:
        return f"{self.deck_end} {self.colour}"


@dataclass(frozen=True)
class End:
    notation = "end"


Move: TypeAlias = Tip | Resolve | Place | PutBack | End

END = End()

_CELL = re.compile(f"([{COLUMNS}])([1-9][0-9]{{0,8}})")
_COUNT = re.compile("[0-9]{1,9}")
_EFFECTS = {effect.value: effect for effect in Effect}


def parse(text: str) -> Move:
    """Read a move, legal or not, in any letter case."""
    match text.casefold().split():
        case ["end"]:
            return END
        case ["tip", cell, "left" | "right" as side]:
            return Tip(_cell(cell), Side(side))
        case ["tip", *_]:
            raise UnreadableMove(
                'a tip names a cell and the side for the coloured half, as in "tip c1 left"'
            )
        case ["left" | "right" as side, *words]:
            return _resolve(Side(side), words)
        case ["place", "green" | "blue" as colour, cell]:
            return Place(Colour(colour), _cell(cell))
        case ["place", *_]:
            raise UnreadableMove('placing names green or blue and a cell, as in "place green c2"')
        case ["top" | "bottom" as deck_end, "green" | "blue" as colour]:
            return PutBack(DeckEnd(deck_end), Colour(colour))
        case ["top" | "bottom" as deck_end, *_]:
            raise UnreadableMove(f'putting back names green or blue, as in "{deck_end} green"')
    raise UnreadableMove(
        'a move looks like "tip c1 left", "left climate", "right drift 1", "place green c2", '
        '"top green", "bottom blue" or "end"'
    )


def _cell(word: str) -> Cell:
    if found := _CELL.fullmatch(word):
        return Cell(COLUMNS.index(found[1]), int(found[2]))
    raise UnreadableMove('a cell is a column from a to g and a level from 1 up, as in "c2"')


def _resolve(side: Side, words: list[str]) -> Resolve:
    if not words or words[0] not in _EFFECTS:
        raise UnreadableMove(f'after "{side}" comes an effect: {", ".join(Effect)}')
    effect = _EFFECTS[words[0]]
    if effect in FIXED_EFFECTS:
        if len(words) > 1:
            raise UnreadableMove(f'{effect} takes no number: write "{side} {effect}"')
        return Resolve(side, effect)
    if len(words) != 2 or not _COUNT.fullmatch(words[1]):
        raise UnreadableMove(f'{effect} takes a number of cards, as in "{side} {effect} 1"')
    return Resolve(side, effect, int(words[1]))
