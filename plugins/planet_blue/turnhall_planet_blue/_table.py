"""The strata, and all that can be read from them."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeAlias

from turnhall_planet_blue._cards import Card, Colour, Contact, Side, contacts_between

COLUMNS = "abcdefg"
WIDTH = len(COLUMNS)

Row: TypeAlias = tuple[Card | None, ...]

_EMPTY_ROW: Row = (None,) * WIDTH


class Cell(NamedTuple):
    column: int
    """From 0 for column a."""
    level: int
    """From 1."""

    def __str__(self) -> str:
        return f"{COLUMNS[self.column]}{self.level}"


@dataclass(frozen=True)
class Table:
    """Most moves leave the table alone, so what is read from it is worked out once."""

    rows: tuple[Row, ...]
    """Level 1 first. Every row has a card."""

    @property
    def height(self) -> int:
        return len(self.rows)

    def row(self, level: int) -> Row:
        return self.rows[level - 1] if 1 <= level <= len(self.rows) else _EMPTY_ROW

    def at(self, cell: Cell) -> Card | None:
        return self.row(cell.level)[cell.column]

    def with_card(self, cell: Cell, card: Card) -> "Table":
        row = self.row(cell.level)
        row = (*row[: cell.column], card, *row[cell.column + 1 :])
        return Table((*self.rows[: cell.level - 1], row, *self.rows[cell.level :]))

    def contacts(self, cell: Cell, tipped: Card) -> tuple[Contact, ...]:
        """Return the contacts that this sideways card would make in this cell."""
        left, right = _neighbours(self.row(cell.level), cell.column)
        return contacts_between(left, tipped, right)

    def cells_open_on(self, level: int) -> tuple[Cell, ...]:
        """Return the free cells of a level that lie directly above a sideways card."""
        pairs = enumerate(zip(self.row(level - 1), self.row(level), strict=True))
        return tuple(
            Cell(column, level)
            for column, (below, card) in pairs
            if below and below.facing and not card
        )

    @cached_property
    def open_cells(self) -> tuple[Cell, ...]:
        """Where the main phase may place a card, which is never on a new level."""
        levels = range(2, self.height + 1)
        return tuple(cell for level in levels for cell in self.cells_open_on(level))

    @cached_property
    def cards(self) -> tuple[tuple[Cell, Card], ...]:
        return tuple(
            (Cell(column, level), card)
            for level, row in enumerate(self.rows, start=1)
            for column, card in enumerate(row)
            if card
        )

    @cached_property
    def thirsty(self) -> frozenset[Cell]:
        """The cards that need water."""
        return frozenset(
            cell for cell, _ in self.cards if needs_water(self.rows[cell.level - 1], cell.column)
        )

    @cached_property
    def aim_met(self) -> tuple[bool, ...]:
        """For each column, whether it has a sideways green card at level 2 or higher."""
        columns = {
            cell.column
            for cell, card in self.cards
            if cell.level >= 2 and card.facing and card.colour is Colour.GREEN
        }
        return tuple(column in columns for column in range(WIDTH))

    @cached_property
    def score(self) -> int:
        return sum(card.points(cell.level) for cell, card in self.cards)


def needs_water(row: Row, column: int) -> bool:
    """A sideways green card does, unless its green end touches the blue end of a sideways blue."""
    card = row[column]
    if not card or not card.facing or card.colour is not Colour.GREEN:
        return False
    left, right = _neighbours(row, column)
    if card.facing is Side.LEFT:
        return left != Card(Colour.BLUE, Side.RIGHT)
    return right != Card(Colour.BLUE, Side.LEFT)


def _neighbours(row: Row, column: int) -> tuple[Card | None, Card | None]:
    return row[column - 1] if column else None, row[column + 1] if column + 1 < WIDTH else None
