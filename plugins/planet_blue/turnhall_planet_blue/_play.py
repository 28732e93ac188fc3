"""The deal, and what each legal move does."""

from turnhall_planet_blue._cards import COLOURS, LETTERS, Card, Colour, Effect, face_up, without
from turnhall_planet_blue._legality import loss
from turnhall_planet_blue._moves import DeckEnd, End, Move, Place, PutBack, Resolve, Tip
from turnhall_planet_blue._state import Bundle, Ending, State
from turnhall_planet_blue._table import WIDTH, Table


def deal(cards: str) -> State:
    """Lay out the first seven of these letters as level 1, and leave the rest as the deck."""
    row = tuple(Card(COLOURS[letter]) for letter in cards[:WIDTH])
    return State(Table((row,)), deck=cards[WIDTH:].lower())


def after(state: State, move: Move) -> State:
    """Return the state that a legal move leads to."""
    lost = loss(state, move)
    public = move.deck_end.value if isinstance(move, PutBack) else move.notation
    state = state._replace(last_move=public, ending=lost.ending if lost else None)
    match move:
        case Tip():
            return _tip(state, move)
        case Resolve():
            return _resolve(state, move)
        case Place():
            return _place_for_era(state, move) if state.era_level else _place(state, move)
        case PutBack():
            return _put_back(state, move)
        case End():
            return state if lost else state._replace(era_level=state.table.height + 1)


def tipped_card(state: State, move: Tip) -> Card:
    """Return the card of a legal tip as it will lie."""
    card = state.table.at(move.cell)
    assert card
    return Card(card.colour, move.side)


def _tip(state: State, move: Tip) -> State:
    card = tipped_card(state, move)
    return state._replace(
        table=state.table.with_card(move.cell, card),
        tipped=move.cell,
        contacts=state.table.contacts(move.cell, card),
    )


def _resolve(state: State, move: Resolve) -> State:
    remaining = tuple(contact for contact in state.contacts if contact.side is not move.side)
    state = state._replace(contacts=() if state.ending else remaining)
    deck, level, count = state.deck, state.tipped.level, move.count
    match move.effect:
        case Effect.TRANSPIRATION:
            bundle = Bundle(move.effect, level, deck[:level])
            return _add_bundle(state._replace(deck=deck[level:]), bundle)
        case Effect.OASIS:
            hand = without(state.hand, Colour.GREEN, count)
            return state._replace(hand=hand, to_place="G" * count, oasis_draws=count)
        case Effect.CLIMATE:
            return _draw(state, level)
        case Effect.DRIFT:
            return state._replace(deck=deck[count:], to_place=face_up(deck[:count]))
        case Effect.FLOOD:
            state = state._replace(hand=without(state.hand, Colour.BLUE, count))
            return _draw(_add_bundle(state, Bundle(move.effect, level, "B" * count)), count)
        case Effect.INTELLIGENCE:
            return state._replace(deck=deck[count:], to_put_back=face_up(deck[:count]))


def _draw(state: State, count: int) -> State:
    return state._replace(deck=state.deck[count:], hand=face_up(state.hand + state.deck[:count]))


def _add_bundle(state: State, bundle: Bundle) -> State:
    return state._replace(bundles=(*state.bundles, bundle)) if bundle.cards else state


def _put_back(state: State, move: PutBack) -> State:
    card = LETTERS[move.colour]
    deck = card + state.deck if move.deck_end is DeckEnd.TOP else state.deck + card
    return state._replace(deck=deck, to_put_back=without(state.to_put_back, move.colour))


def _place(state: State, move: Place) -> State:
    table = state.table.with_card(move.cell, Card(move.colour))
    state = state._replace(table=table, to_place=without(state.to_place, move.colour))
    if state.oasis_draws and not state.to_place:
        return _draw(state._replace(oasis_draws=0), state.oasis_draws)
    return state


def _place_for_era(state: State, move: Place) -> State:
    table = state.table.with_card(move.cell, Card(move.colour))
    state = state._replace(table=table, hand=without(state.hand, move.colour))
    if state.era_cards:
        return state
    state = state._replace(era_level=0, bundles=(), discards=state.discards + state.bundles)
    if all(table.aim_met):
        return state._replace(ending=Ending.WON)
    return state._replace(turn=state.turn + 1)
