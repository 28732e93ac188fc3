"""What each move is reported as, to the player and to spectators.

Most events recur from match to match, so they are cached.
"""

from collections.abc import Iterator
from functools import lru_cache

from turnhall_planet_blue._cards import Card, Contact, Effect, Pile, face_up
from turnhall_planet_blue._moves import DeckEnd, End, Move, Place, PutBack, Resolve, Tip
from turnhall_planet_blue._parts import (
    COLOURS,
    DECK_ENDS,
    EFFECTS,
    ENDINGS,
    SIDES,
    bundle_message,
    card_message,
    contact_message,
    pile_message,
    table_message,
)
from turnhall_planet_blue._play import tipped_card
from turnhall_planet_blue._secrets import Faces, bundle_faces, faces
from turnhall_planet_blue._state import Bundle, Ending, State
from turnhall_planet_blue._table import Cell
from turnhall_planet_blue._words import EFFECT_NAMES, by_colour, counted
from turnhall_planet_blue.v1 import planet_blue_pb2 as pb
from turnhall_ruleset import EVERYONE, Audience, Event, all_but, only

_PLAYER = only(0)
_SPECTATORS = all_but(0)

_cached = lru_cache(maxsize=2048)

_LOSSES = {
    Ending.NO_ROOM: "The game is lost: there is no room for the cards that must be placed.",
    Ending.DROUGHT: "The game is lost to drought: there is too little water.",
    Ending.ERA: "The game is lost: the next era cannot begin.",
}


def ending_sentence(state: State, ending: Ending) -> str:
    return _LOSSES.get(ending) or f"The game is won, with {state.final_score} points."


def deal_event(state: State) -> Event:
    colours = ", ".join(card.colour for _, card in state.table.cards)
    return _public(f"Level 1 is dealt: {colours}.", pb.Event(dealt=table_message(state.table)))


def move_events(before: State, move: Move, after: State) -> list[Event]:
    match move:
        case Tip(cell):
            card, thirsty = tipped_card(before, move), cell in after.table.thirsty
            events = [_tipped(cell, card, thirsty, after.contacts)]
        case Resolve():
            events = list(_resolved(before, move, after))
        case Place():
            events = list(_placed(before, move, after))
        case PutBack():
            events = list(_put_back(move))
        case End():
            events = list(_main_phase_ended(after))
    if after.ending:
        ended = pb.GameEnded(ending=ENDINGS[after.ending], score=after.final_score)
        events.append(_public(ending_sentence(after, after.ending), pb.Event(game_ended=ended)))
    return events


@_cached
def _tipped(cell: Cell, card: Card, thirsty: bool, contacts: tuple[Contact, ...]) -> Event:
    tipped = pb.Tipped(
        card=card_message(cell, card, thirsty), contacts=map(contact_message, contacts)
    )
    text = f"The card on {cell} is tipped with {card.colour} to the {card.facing}."
    return _public(text, pb.Event(tipped=tipped))


@_cached
def _effect_fired(move: Resolve, tipped: Cell, idle: bool) -> Event:
    resolve = pb.Resolve(side=SIDES[move.side], effect=EFFECTS[move.effect], count=move.count)
    text = f"{EFFECT_NAMES[move.effect]} on the {move.side} of {tipped}"
    return _public(text + (", with no cards." if idle else "."), pb.Event(resolved=resolve))


def _resolved(before: State, move: Resolve, after: State) -> Iterator[Event]:
    drawn = _drawn(before, after)
    idle = not (drawn or move.count)
    yield _effect_fired(move, before.tipped, idle)
    if idle:
        return
    match move.effect:
        case Effect.TRANSPIRATION:
            yield from _bundled(pb.ZONE_DECK, "Drawn face down", after.bundles[-1])
        case Effect.OASIS:
            cards = after.to_place
            yield from _moved("To be placed", pb.ZONE_HAND, pb.ZONE_TO_PLACE, cards, cards)
        case Effect.CLIMATE:
            yield from _drawn_to_hand(drawn)
        case Effect.DRIFT:
            cards = face_up(drawn)
            yield from _moved("Drawn to be placed", pb.ZONE_DECK, pb.ZONE_TO_PLACE, cards, cards)
        case Effect.FLOOD:
            yield from _bundled(pb.ZONE_HAND, "Given from the hand", after.bundles[-1])
            yield from _drawn_to_hand(drawn)
        case Effect.INTELLIGENCE:
            yield from _shown_to_player("Looked at", pb.ZONE_TO_PUT_BACK, drawn)


@_cached
def _card_placed(move: Place, source: pb.Zone.ValueType) -> Event:
    placed = pb.Placed(card=card_message(move.cell, Card(move.colour), False), source=source)
    return _public(f"A {move.colour} card is placed on {move.cell}.", pb.Event(placed=placed))


def _placed(before: State, move: Place, after: State) -> Iterator[Event]:
    yield _card_placed(move, pb.ZONE_HAND if before.era_level else pb.ZONE_TO_PLACE)
    yield from _drawn_to_hand(_drawn(before, after))
    if before.bundles and not after.bundles:
        known, public = (
            "".join(bundle_faces(bundle, player=player) for bundle in before.bundles)
            for player in (True, False)
        )
        yield from _moved("Water discarded", pb.ZONE_BUNDLES, pb.ZONE_DISCARDS, known, public)
    if after.turn > before.turn:
        began = pb.TurnBegan(turn=after.turn)
        yield _public(f"Turn {after.turn} begins.", pb.Event(turn_began=began))


def _put_back(move: PutBack) -> Iterator[Event]:
    where = "on top of" if move.deck_end is DeckEnd.TOP else "under"
    deck_end = DECK_ENDS[move.deck_end]
    known = pb.Event(put_back=pb.PutBack(deck_end=deck_end, colour=COLOURS[move.colour]))
    yield Event(f"A {move.colour} card goes {where} the deck.", _PLAYER, known)
    public = pb.Event(put_back=pb.PutBack(deck_end=deck_end))
    yield Event(f"A card goes {where} the deck.", _SPECTATORS, public)


def _main_phase_ended(state: State) -> Iterator[Event]:
    water = pb.WaterCounted(needed=state.water_needed, held=state.water_held)
    text = f"The main phase ends, with {water.needed} water needed and {water.held} held."
    yield _public(text, pb.Event(water_counted=water))
    if state.era_level:
        era = pb.EraBegan(level=state.era_level, cards=state.era_cards)
        text = f"The era phase begins: level {era.level} takes {counted(era.cards)} from the hand."
        yield _public(text, pb.Event(era_began=era))


def _drawn(before: State, after: State) -> Pile:
    return before.deck[: len(before.deck) - len(after.deck)]


def _drawn_to_hand(drawn: Pile) -> Iterator[Event]:
    if drawn:
        yield from _shown_to_player("Drawn to the hand", pb.ZONE_HAND, drawn)


def _shown_to_player(deed: str, target: pb.Zone.ValueType, drawn: Pile) -> tuple[Event, ...]:
    cards = face_up(drawn)
    return _moved(deed, pb.ZONE_DECK, target, cards, faces(cards, player=False))


def _bundled(source: pb.Zone.ValueType, deed: str, bundle: Bundle) -> Iterator[Event]:
    known, public = bundle_faces(bundle, player=True), bundle_faces(bundle, player=False)
    yield from _moved(deed, source, pb.ZONE_BUNDLES, known, public)
    text = f"The new bundle holds {bundle.water} water."
    for audience in (EVERYONE,) if known == public else (_PLAYER, _SPECTATORS):
        made = bundle_message(bundle, player=audience is _PLAYER)
        yield Event(text, audience, pb.Event(bundle_made=made))


@_cached
def _moved(
    deed: str, source: pb.Zone.ValueType, target: pb.Zone.ValueType, known: Faces, public: Faces
) -> tuple[Event, ...]:
    """Report cards that the player knows as `known`, and spectators as `public`."""

    def telling(audience: Audience, cards: Faces) -> Event:
        moved = pb.CardsMoved(source=source, target=target, cards=pile_message(cards))
        return Event(f"{deed}: {_described(cards)}.", audience, pb.Event(cards_moved=moved))

    if known == public:
        return (telling(EVERYONE, known),)
    return telling(_PLAYER, known), telling(_SPECTATORS, public)


def _described(cards: Faces) -> str:
    seen = cards.count("G") + cards.count("B")
    if seen == len(cards):
        return by_colour(cards)
    return counted(len(cards)) + (f", with {by_colour(cards)} among them" if seen else "")


def _public(text: str, detail: pb.Event) -> Event:
    return Event(text, EVERYONE, detail)
