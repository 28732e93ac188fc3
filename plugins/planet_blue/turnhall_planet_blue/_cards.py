"""Cards, their colours, and the effects that fire where two colours meet."""

from enum import StrEnum
from functools import cache
from typing import NamedTuple, TypeAlias

CARDS_OF_A_COLOUR = 18

Pile: TypeAlias = str
"""Cards off the table, a letter each: G or B once the player has seen it, and g or b until then."""


class Colour(StrEnum):
    GREEN = "green"
    BLUE = "blue"
    BROWN = "brown"


LETTERS = {Colour.GREEN: "G", Colour.BLUE: "B"}
COLOURS = {letter: colour for colour, letter in LETTERS.items()}


class Side(StrEnum):
    LEFT = "left"
    RIGHT = "right"


class Effect(StrEnum):
    TRANSPIRATION = "transpiration"
    OASIS = "oasis"
    CLIMATE = "climate"
    DRIFT = "drift"
    FLOOD = "flood"
    INTELLIGENCE = "intelligence"


FIXED_EFFECTS = frozenset({Effect.TRANSPIRATION, Effect.CLIMATE})
"""The effects whose number of cards is not the player's to choose."""

_EFFECTS = {
    frozenset({Colour.GREEN}): Effect.TRANSPIRATION,
    frozenset({Colour.BLUE}): Effect.OASIS,
    frozenset({Colour.BROWN}): Effect.CLIMATE,
    frozenset({Colour.GREEN, Colour.BROWN}): Effect.DRIFT,
    frozenset({Colour.BLUE, Colour.BROWN}): Effect.FLOOD,
    frozenset({Colour.GREEN, Colour.BLUE}): Effect.INTELLIGENCE,
}


class Card(NamedTuple):
    """A card on the table."""

    colour: Colour
    facing: Side | None = None
    """Where the coloured half of a sideways card lies. An upright card has none."""

    def half(self, side: Side) -> Colour:
        """Return the colour of one end of a sideways card."""
        return self.colour if side is self.facing else Colour.BROWN

    def points(self, level: int) -> int:
        doubled = (self.colour is Colour.GREEN) == (self.facing is not None)
        return 2 * level if doubled else level


class Contact(NamedTuple):
    """An end of a tipped card, the colours that it may meet, and the effect of each."""

    side: Side
    colour: Colour
    meets: tuple[Colour, ...]
    effects: tuple[Effect, ...]


@cache
def contacts_between(left: Card | None, tipped: Card, right: Card | None) -> tuple[Contact, ...]:
    """Return the contacts that a sideways card makes with these neighbours."""
    contacts = []
    for side, neighbour, near_end in (Side.LEFT, left, Side.RIGHT), (Side.RIGHT, right, Side.LEFT):
        if neighbour:
            colour = tipped.half(side)
            either = neighbour.colour, Colour.BROWN
            meets = (neighbour.half(near_end),) if neighbour.facing else either
            effects = tuple(_EFFECTS[frozenset({colour, other})] for other in meets)
            contacts.append(Contact(side, colour, meets, effects))
    return tuple(contacts)


def face_up(cards: Pile) -> Pile:
    """Show the player cards whose order no longer matters."""
    return "".join(sorted(cards.upper()))


def without(pile: Pile, colour: Colour, count: int = 1) -> Pile:
    return pile.replace(LETTERS[colour], "", count)


def colours_in(pile: Pile) -> list[Colour]:
    return [colour for colour, letter in LETTERS.items() if letter in pile]
