"""Moves to and from their message."""

from collections.abc import Mapping
from functools import lru_cache
from typing import TypeVar

from turnhall_planet_blue._cards import FIXED_EFFECTS, LETTERS, Card, Contact
from turnhall_planet_blue._legality import Loss, loss
from turnhall_planet_blue._moves import END, DeckEnd, End, Move, Place, PutBack, Resolve, Tip
from turnhall_planet_blue._parts import (
    COLOURS,
    DECK_ENDS,
    EFFECTS,
    SIDES,
    cell_message,
    contact_message,
    warning_message,
)
from turnhall_planet_blue._play import tipped_card
from turnhall_planet_blue._state import State
from turnhall_planet_blue._table import WIDTH, Cell
from turnhall_planet_blue._words import EFFECT_NAMES, cards_drawn, deed, one_of
from turnhall_planet_blue.v1 import planet_blue_pb2 as pb
from turnhall_ruleset import UnreadableMove

T = TypeVar("T")

_CARD_COLOURS = {colour: COLOURS[colour] for colour in LETTERS}


def to_message(state: State, move: Move) -> pb.Move:
    """Return a legal move's message, which is shared: do not change it."""
    match move:
        case Tip(cell):
            card = tipped_card(state, move)
            return _tip_message(cell, card, state.table.contacts(cell, card))
        case Resolve():
            level = state.tipped.level
            drawn = cards_drawn(move, level, len(state.deck))
            return _resolve_message(move, level, drawn, loss(state, move))
        case Place():
            return _place_message(move)
        case PutBack():
            return _put_back_message(move)
        case End():
            return _end_message(loss(state, move))


def from_message(message: pb.Move) -> Move:
    """Read the action of a message, legal or not."""
    match message.WhichOneof("action"):
        case "tip":
            return Tip(_cell(message.tip.cell), _member(SIDES, message.tip.side, "side"))
        case "resolve":
            return _resolve(message.resolve)
        case "place":
            colour = _member(_CARD_COLOURS, message.place.colour, "colour")
            return Place(colour, _cell(message.place.cell))
        case "put_back":
            deck_end = _member(DECK_ENDS, message.put_back.deck_end, "deck_end")
            return PutBack(deck_end, _member(_CARD_COLOURS, message.put_back.colour, "colour"))
        case "end":
            return END
    raise UnreadableMove("a move needs one of tip, resolve, place, put_back and end")


@lru_cache(maxsize=4096)
def _tip_message(cell: Cell, card: Card, contacts: tuple[Contact, ...]) -> pb.Move:
    assert card.facing
    effects = "; ".join(f"{contact.side}, {one_of(contact.effects)}" for contact in contacts)
    effects = effects or "no contact"
    return pb.Move(
        tip=pb.Tip(cell=cell_message(cell), side=SIDES[card.facing]),
        description=f"Tip {cell} with {card.colour} to the {card.facing}: {effects}.",
        contacts=map(contact_message, contacts),
    )


@lru_cache(maxsize=1024)
def _resolve_message(move: Resolve, level: int, drawn: int, lost: Loss | None) -> pb.Move:
    resolve = pb.Resolve(side=SIDES[move.side], effect=EFFECTS[move.effect], count=move.count)
    description = f"{EFFECT_NAMES[move.effect]}: {deed(move, level, drawn)}."
    return _warned(pb.Move(resolve=resolve, description=description), move, lost)


@lru_cache(maxsize=128)
def _place_message(move: Place) -> pb.Move:
    return pb.Move(
        place=pb.Place(colour=COLOURS[move.colour], cell=cell_message(move.cell)),
        description=f"Place a {move.colour} card on {move.cell}.",
    )


@lru_cache(maxsize=4)
def _put_back_message(move: PutBack) -> pb.Move:
    where = "on top of" if move.deck_end is DeckEnd.TOP else "under"
    return pb.Move(
        put_back=pb.PutBack(deck_end=DECK_ENDS[move.deck_end], colour=COLOURS[move.colour]),
        description=f"Put a {move.colour} card {where} the deck.",
    )


@lru_cache(maxsize=256)
def _end_message(lost: Loss | None) -> pb.Move:
    return _warned(pb.Move(end=pb.End(), description="End the main phase."), END, lost)


def _warned(message: pb.Move, move: Move, lost: Loss | None) -> pb.Move:
    if lost:
        message.warning.CopyFrom(warning_message(move, lost))
        message.description += f" This loses the game: {lost.reason}."
    return message


def _member(numbers: Mapping[T, int], number: int, field: str) -> T:
    for member, its_number in numbers.items():
        if its_number == number:
            return member
    raise UnreadableMove(f"the move's {field} must be one of {', '.join(map(str, numbers))}")


def _cell(message: pb.Cell) -> Cell:
    if not 0 <= message.column < WIDTH or message.level < 1:
        raise UnreadableMove(f"a cell has a column from 0 to {WIDTH - 1} and a level from 1 up")
    return Cell(message.column, message.level)


def _resolve(message: pb.Resolve) -> Resolve:
    effect = _member(EFFECTS, message.effect, "effect")
    if message.count < 0:
        raise UnreadableMove("the move's count cannot be negative")
    if message.count and effect in FIXED_EFFECTS:
        raise UnreadableMove(f"{effect} takes no count")
    return Resolve(_member(SIDES, message.side, "side"), effect, message.count)
