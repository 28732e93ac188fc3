"""Which moves the rules allow, why they forbid the rest, and which ones lose at once.

Nothing here looks at the colour of a card that the player has not seen.
"""

from functools import cache
from typing import NamedTuple

from turnhall_planet_blue._cards import FIXED_EFFECTS, LETTERS, Effect, Pile, Side, colours_in
from turnhall_planet_blue._moves import END, DeckEnd, End, Move, Place, PutBack, Resolve, Tip
from turnhall_planet_blue._state import Ending, Phase, State
from turnhall_planet_blue._table import Cell
from turnhall_planet_blue._words import EFFECT_NAMES, by_colour, counted, one_of

# Every match shares its legal moves with the others, so that each notation is written once.
_place = cache(Place)
_put_back = cache(PutBack)


@cache
def _tips(cell: Cell) -> tuple[Tip, ...]:
    return tuple(Tip(cell, side) for side in Side)


@cache
def _resolutions(side: Side, effect: Effect, most: int) -> tuple[Resolve, ...]:
    return tuple(Resolve(side, effect, count) for count in range(most + 1))


class Loss(NamedTuple):
    ending: Ending
    reason: str


def legal_moves(state: State) -> list[Move]:
    match state.phase:
        case Phase.MAIN:
            upright = (cell for cell, card in state.table.cards if not card.facing)
            return [*(tip for cell in upright for tip in _tips(cell)), END]
        case Phase.CONTACT:
            return [
                move
                for contact in state.contacts
                for effect in contact.effects
                for move in _resolutions(contact.side, effect, _most_cards(state, effect))
            ]
        case Phase.PLACING | Phase.ERA:
            colours, cells = colours_in(_placeable(state)), state.open_cells
            return [_place(colour, cell) for colour in colours for cell in cells]
        case Phase.PUTTING_BACK:
            colours = colours_in(state.to_put_back)
            return [_put_back(deck_end, colour) for deck_end in DeckEnd for colour in colours]
        case Phase.OVER:
            return []


def refusal(state: State, move: Move) -> str | None:
    """Return the rule that forbids a move, if one does."""
    match state.phase, move:
        case Phase.MAIN, End():
            return None
        case Phase.MAIN, Tip(cell):
            return _tip_refusal(state, cell)
        case Phase.CONTACT, Resolve() as resolve:
            return _resolve_refusal(state, resolve)
        case Phase.PLACING | Phase.ERA, Place() as place:
            return _place_refusal(state, place)
        case Phase.PUTTING_BACK, PutBack(colour=colour):
            if LETTERS[colour] in state.to_put_back:
                return None
            return f"no {colour} card is left to put back, only {by_colour(state.to_put_back)}"
    return _untimely(state, move)


def loss(state: State, move: Move) -> Loss | None:
    """Return how a legal move loses the game at once, if it does."""
    if isinstance(move, End):
        return _drought(state) or _failed_era(state)
    if isinstance(move, Resolve) and move.effect is Effect.DRIFT:
        room = len(state.open_cells)
        if move.count > room:
            cells = counted(room, "open cell")
            return Loss(Ending.NO_ROOM, f"{counted(move.count)} to place, and {cells}")
    return None


def losing_moves(state: State) -> tuple[tuple[Move, Loss], ...]:
    """Return each legal move that loses at once. These turn only on what everyone can see."""
    risky: list[Move] = []
    phase = state.phase
    if phase is Phase.MAIN:
        risky.append(END)
    elif phase is Phase.CONTACT:
        for contact in state.contacts:
            if Effect.DRIFT in contact.effects:
                risky += _resolutions(contact.side, Effect.DRIFT, _most_cards(state, Effect.DRIFT))
    return tuple((move, lost) for move in risky if (lost := loss(state, move)))


def _drought(state: State) -> Loss | None:
    needed, held = state.water_needed, state.water_held
    return (
        Loss(Ending.DROUGHT, f"{needed} water needed, and {held} held") if held < needed else None
    )


def _failed_era(state: State) -> Loss | None:
    height = state.table.height
    if len(state.hand) < height:
        reason = f"the era takes {counted(height)}, and the hand has {len(state.hand)}"
        return Loss(Ending.ERA, reason)
    sideways = len(state.table.cells_open_on(height + 1))
    if sideways < height:
        needed = counted(height, "sideways card")
        return Loss(Ending.ERA, f"the era needs {needed} on level {height}, which has {sideways}")
    return None


def _limits(state: State, effect: Effect) -> dict[str, int]:
    """Return each thing that caps an effect's number of cards, with the cap."""
    level, deck = state.tipped.level, len(state.deck)
    match effect:
        case Effect.OASIS:
            return {
                "the level of the tipped card": level,
                "the green cards in your hand": state.hand.count("G"),
                "the open cells": len(state.open_cells),
            }
        case Effect.DRIFT:
            return {"the level of the tipped card": level, "the cards in the deck": deck}
        case Effect.FLOOD:
            return {"the blue cards in your hand": state.hand.count("B")}
        case Effect.INTELLIGENCE:
            return {
                "three times the level of the tipped card": 3 * level,
                "the cards in the deck": deck,
            }
    return {}


def _most_cards(state: State, effect: Effect) -> int:
    return 0 if effect in FIXED_EFFECTS else min(_limits(state, effect).values())


def _placeable(state: State) -> Pile:
    return state.hand if state.era_level else state.to_place


def _tip_refusal(state: State, cell: Cell) -> str | None:
    card = state.table.at(cell)
    if not card:
        return f"there is no card on {cell} to tip"
    if card.facing:
        return f"the card on {cell} is already sideways, and a card is tipped only once"
    return None


def _resolve_refusal(state: State, move: Resolve) -> str | None:
    name = EFFECT_NAMES[move.effect]
    contact = next((contact for contact in state.contacts if contact.side is move.side), None)
    if not contact:
        return f"{state.tipped} has no contact to resolve on the {move.side}"
    if move.effect not in contact.effects:
        colours = f"{contact.colour} meets {' or '.join(contact.meets)}"
        return f"on the {move.side} {colours}, which gives {one_of(contact.effects)}, not {name}"
    for limit, most in _limits(state, move.effect).items():
        if move.count > most:
            return f"{name} is limited by {limit}: at most {most}, not {move.count}"
    return None


def _place_refusal(state: State, move: Place) -> str | None:
    cell, table = move.cell, state.table
    if LETTERS[move.colour] not in _placeable(state):
        return f"you have no {move.colour} card to place, only {by_colour(_placeable(state))}"
    if cell in state.open_cells:
        return None
    if table.at(cell):
        return f"{cell} already has a card"
    if state.era_level and cell.level != state.era_level:
        return f"this era phase places cards on level {state.era_level} only"
    if not state.era_level and cell.level > table.height:
        return f"level {cell.level} has no card yet, and only the era phase starts a level"
    below = Cell(cell.column, cell.level - 1)
    return f"a card goes directly above a sideways card, and there is none on {below}"


def _untimely(state: State, move: Move) -> str:
    """Explain a kind of move that does not belong in this phase."""
    match state.phase, move:
        case Phase.OVER, _:
            return "the game is over"
        case Phase.ERA, _:
            cards = counted(state.era_cards)
            return f"the main phase is over: the era needs {cards} on level {state.era_level}"
        case Phase.PLACING, _:
            return f"finish this effect first: place {by_colour(state.to_place)}"
        case Phase.PUTTING_BACK, _:
            return f"finish Intelligence first: put back {by_colour(state.to_put_back)}"
        case Phase.CONTACT, _:
            sides = " and ".join(contact.side for contact in state.contacts)
            return f"every contact must be resolved first: {state.tipped} has one on the {sides}"
        case _, Resolve():
            return "there is no contact to resolve: tip a card that has a neighbour"
        case _, Place():
            return "a card is placed only by Oasis, by Continental Drift or in the era phase"
    return "there is no card to put back: only Intelligence takes cards to look at"
