"""A game at one moment, secrets included."""

from enum import StrEnum
from typing import NamedTuple

from turnhall_planet_blue._cards import Contact, Effect, Pile
from turnhall_planet_blue._table import Cell, Table


class Phase(StrEnum):
    """What the game is waiting for. The first four are parts of the rulebook's main phase."""

    MAIN = "main"
    CONTACT = "contact"
    PLACING = "placing"
    PUTTING_BACK = "putting_back"
    ERA = "era"
    OVER = "over"


class Ending(StrEnum):
    WON = "won"
    NO_ROOM = "no_room"
    DROUGHT = "drought"
    ERA = "era"


class Bundle(NamedTuple):
    effect: Effect
    level: int
    cards: Pile

    @property
    def water(self) -> int:
        return len(self.cards) + self.level


class State(NamedTuple):
    table: Table
    deck: Pile
    """Top card first."""
    hand: Pile = ""
    bundles: tuple[Bundle, ...] = ()
    discards: tuple[Bundle, ...] = ()
    turn: int = 1
    tipped: Cell = Cell(0, 1)
    """The card that was tipped last. It means nothing once that card's effects are finished."""
    contacts: tuple[Contact, ...] = ()
    to_place: Pile = ""
    oasis_draws: int = 0
    """How many cards Oasis draws once its last card is placed."""
    to_put_back: Pile = ""
    era_level: int = 0
    """The level that the era phase is building, or 0 outside it."""
    ending: Ending | None = None
    last_move: str = ""
    """As much of its notation as a spectator may know."""

    @property
    def phase(self) -> Phase:
        if self.ending:
            return Phase.OVER
        if self.era_level:
            return Phase.ERA
        if self.to_place:
            return Phase.PLACING
        if self.to_put_back:
            return Phase.PUTTING_BACK
        return Phase.CONTACT if self.contacts else Phase.MAIN

    @property
    def open_cells(self) -> tuple[Cell, ...]:
        if self.era_level:
            return self.table.cells_open_on(self.era_level)
        return self.table.open_cells

    @property
    def era_cards(self) -> int:
        """How many cards this turn's era phase takes from the hand, less those that it has."""
        if not self.era_level:
            return self.table.height
        return self.era_level - 1 - sum(map(bool, self.table.row(self.era_level)))

    @property
    def water_needed(self) -> int:
        return len(self.table.thirsty)

    @property
    def water_held(self) -> int:
        return sum(bundle.water for bundle in self.bundles)

    @property
    def final_score(self) -> int:
        return self.table.score if self.ending is Ending.WON else 0

    @property
    def unseen(self) -> Pile:
        """The cards that the player has not seen, wherever they lie."""
        piles = self.deck + "".join(bundle.cards for bundle in self.bundles + self.discards)
        return piles.replace("G", "").replace("B", "")
