"""The messages that views, moves and events are built from.

Cached messages are shared by every match. Copy one into another message; never change it.
"""

from functools import cache, lru_cache

from turnhall_planet_blue._cards import Card, Colour, Contact, Effect, Side
from turnhall_planet_blue._legality import Loss
from turnhall_planet_blue._moves import DeckEnd, Move
from turnhall_planet_blue._secrets import PRIVATE, UNSEEN, Faces, bundle_faces
from turnhall_planet_blue._state import Bundle, Ending, Phase
from turnhall_planet_blue._table import Cell, Table
from turnhall_planet_blue.v1 import planet_blue_pb2 as pb

COLOURS = {colour: pb.Colour.Value(f"COLOUR_{colour.name}") for colour in Colour}
SIDES = {side: pb.Side.Value(f"SIDE_{side.name}") for side in Side}
EFFECTS = {effect: pb.Effect.Value(f"EFFECT_{effect.name}") for effect in Effect}
DECK_ENDS = {deck_end: pb.DeckEnd.Value(f"DECK_END_{deck_end.name}") for deck_end in DeckEnd}
PHASES = {phase: pb.Phase.Value(f"PHASE_{phase.name}") for phase in Phase}
ENDINGS = {ending: pb.Ending.Value(f"ENDING_{ending.name}") for ending in Ending}

_FACES = {"G": pb.FACE_GREEN, "B": pb.FACE_BLUE, UNSEEN: pb.FACE_UNSEEN, PRIVATE: pb.FACE_PRIVATE}


@cache
def cell_message(cell: Cell) -> pb.Cell:
    return pb.Cell(column=cell.column, level=cell.level)


@cache
def card_message(cell: Cell, card: Card, needs_water: bool) -> pb.Card:
    message = pb.Card(
        cell=cell_message(cell),
        colour=COLOURS[card.colour],
        needs_water=needs_water,
        points=card.points(cell.level),
    )
    if card.facing:
        message.sideways = True
        message.left = COLOURS[card.half(Side.LEFT)]
        message.right = COLOURS[card.half(Side.RIGHT)]
    return message


def table_message(table: Table) -> pb.Table:
    cards = [card_message(cell, card, cell in table.thirsty) for cell, card in table.cards]
    return pb.Table(cards=cards, height=table.height, aim_met=table.aim_met)


@lru_cache(maxsize=1024)
def pile_message(faces: Faces) -> pb.Pile:
    return pb.Pile(count=len(faces), faces=[_FACES[face] for face in faces])


@lru_cache(maxsize=1024)
def bundle_message(bundle: Bundle, *, player: bool) -> pb.Bundle:
    return pb.Bundle(
        effect=EFFECTS[bundle.effect],
        level=bundle.level,
        cards=pile_message(bundle_faces(bundle, player=player)),
        water=bundle.water,
    )


@cache
def contact_message(contact: Contact) -> pb.Contact:
    return pb.Contact(
        side=SIDES[contact.side],
        colour=COLOURS[contact.colour],
        meets=[COLOURS[colour] for colour in contact.meets],
        effects=[EFFECTS[effect] for effect in contact.effects],
    )


def warning_message(move: Move, loss: Loss) -> pb.Warning:
    return pb.Warning(move=move.notation, ending=ENDINGS[loss.ending], reason=loss.reason)
