"""A state as the player, or a spectator, may see it."""

from turnhall_planet_blue._cards import Effect
from turnhall_planet_blue._legality import legal_moves, loss
from turnhall_planet_blue._moves import END, Move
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
from turnhall_planet_blue._secrets import bundle_faces, faces, unknown
from turnhall_planet_blue._state import Phase, State
from turnhall_planet_blue.v1 import planet_blue_pb2 as pb

_DURING_EFFECTS = frozenset({Phase.CONTACT, Phase.PLACING, Phase.PUTTING_BACK})


def view(state: State, *, player: bool) -> pb.View:
    phase = state.phase
    missing = unknown(state, player=player)
    discards = "".join(bundle_faces(bundle, player=player) for bundle in state.discards)
    return pb.View(
        phase=PHASES[phase],
        turn=state.turn,
        table=table_message(state.table),
        open_cells=() if state.ending else map(cell_message, state.open_cells),
        hand=pile_message(faces(state.hand, player=player)),
        deck=pile_message(faces(state.deck, player=player)),
        bundles=[bundle_message(bundle, player=player) for bundle in state.bundles],
        discards=pile_message(discards),
        tipped=cell_message(state.tipped) if phase in _DURING_EFFECTS else None,
        contacts=map(contact_message, state.contacts),
        to_place=pile_message(state.to_place),
        to_put_back=pile_message(faces(state.to_put_back, player=player)),
        era_cards=0 if state.ending else state.era_cards,
        water_needed=state.water_needed,
        water_held=state.water_held,
        score=state.table.score,
        unknown_green=missing.count("G"),
        unknown_blue=missing.count("B"),
        warnings=[
            warning_message(move, lost) for move in _risky(state) if (lost := loss(state, move))
        ],
        ending=ENDINGS[state.ending] if state.ending else pb.ENDING_UNSPECIFIED,
        last_move=state.last_move,
    )


def _risky(state: State) -> list[Move]:
    """Only `end` and Continental Drift can lose, and both are judged on what everyone sees."""
    phase = state.phase
    if phase is Phase.MAIN:
        return [END]
    if phase is Phase.CONTACT and any(Effect.DRIFT in each.effects for each in state.contacts):
        return legal_moves(state)
    return []
