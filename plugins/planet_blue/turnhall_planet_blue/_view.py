"""A state as the player, or a spectator, may see it.

Protobuf reads messages laid end to end as one. A move changes few parts of a view, so each part
is cached as bytes, which is much quicker than copying messages into a new one.
"""

from functools import lru_cache

from turnhall_planet_blue._cards import Contact, Pile
from turnhall_planet_blue._legality import Loss, losing_moves
from turnhall_planet_blue._moves import Move
from turnhall_planet_blue._parts import (
    ENDINGS,
    PHASES,
    bundle_message,
    cell_message,
    contact_message,
    pile_message,
    table_message,
    warning_message,
)
from turnhall_planet_blue._secrets import Faces, bundle_faces, faces, unknown
from turnhall_planet_blue._state import Bundle, Phase, State
from turnhall_planet_blue._table import Cell, Table
from turnhall_planet_blue.v1 import planet_blue_pb2 as pb

_DURING_EFFECTS = frozenset({Phase.CONTACT, Phase.PLACING, Phase.PUTTING_BACK})

_cached = lru_cache(maxsize=2048)


def view(state: State, *, player: bool) -> pb.View:
    phase = state.phase
    parts = [
        _table(state.table, () if state.ending else state.open_cells),
        _hand(faces(state.hand, player=player)),
        _deck(faces(state.deck, player=player)),
        _water(state.bundles, state.discards, player),
        _waiting(state.to_place, faces(state.to_put_back, player=player)),
        _contacts(state.tipped, state.contacts) if phase in _DURING_EFFECTS else b"",
        _warnings(losing_moves(state)),
    ]
    message = pb.View.FromString(b"".join(parts))
    message.phase = PHASES[phase]
    message.turn = state.turn
    message.last_move = state.last_move
    missing = unknown(state, player=player)
    message.unknown_green, message.unknown_blue = missing.count("G"), missing.count("B")
    if state.ending:
        message.ending = ENDINGS[state.ending]
    else:
        message.era_cards = state.era_cards
    return message


@_cached
def _table(table: Table, open_cells: tuple[Cell, ...]) -> bytes:
    return pb.View(
        table=table_message(table),
        open_cells=map(cell_message, open_cells),
        water_needed=len(table.thirsty),
        score=table.score,
    ).SerializeToString()


@_cached
def _hand(cards: Faces) -> bytes:
    return pb.View(hand=pile_message(cards)).SerializeToString()


@_cached
def _deck(cards: Faces) -> bytes:
    return pb.View(deck=pile_message(cards)).SerializeToString()


@_cached
def _water(bundles: tuple[Bundle, ...], discards: tuple[Bundle, ...], player: bool) -> bytes:
    return pb.View(
        bundles=[bundle_message(bundle, player=player) for bundle in bundles],
        water_held=sum(bundle.water for bundle in bundles),
        discards=pile_message("".join(bundle_faces(each, player=player) for each in discards)),
    ).SerializeToString()


@_cached
def _waiting(to_place: Pile, to_put_back: Faces) -> bytes:
    part = pb.View(to_place=pile_message(to_place), to_put_back=pile_message(to_put_back))
    return part.SerializeToString()


@_cached
def _contacts(tipped: Cell, contacts: tuple[Contact, ...]) -> bytes:
    part = pb.View(tipped=cell_message(tipped), contacts=map(contact_message, contacts))
    return part.SerializeToString()


@_cached
def _warnings(losses: tuple[tuple[Move, Loss], ...]) -> bytes:
    return pb.View(warnings=[warning_message(*each) for each in losses]).SerializeToString()
