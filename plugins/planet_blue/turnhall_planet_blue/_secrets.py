"""What the player and the spectators know of the cards off the table, and a deal of the rest.

Spectators watch every card move, so they know which ones the player has seen. The only colours
that they learn are of cards to be placed, and of a Flood's cards, which can only be blue.
"""

from typing import TypeAlias

from turnhall_planet_blue._cards import Effect, Pile, face_up
from turnhall_planet_blue._state import Bundle, State
from turnhall_ruleset import Dice

UNSEEN = "?"
PRIVATE = "!"

Faces: TypeAlias = str
"""A pile as one observer knows it: G, B, `UNSEEN` or `PRIVATE` for each card."""

_FOR_PLAYER = str.maketrans("gb", UNSEEN * 2)
_FOR_SPECTATOR = str.maketrans("gbGB", UNSEEN * 2 + PRIVATE * 2)


def faces(cards: Pile, *, player: bool) -> Faces:
    return cards.translate(_FOR_PLAYER if player else _FOR_SPECTATOR)


def bundle_faces(bundle: Bundle, *, player: bool) -> Faces:
    return bundle.cards if bundle.effect is Effect.FLOOD else faces(bundle.cards, player=player)


def unknown(state: State, *, player: bool) -> Pile:
    """Return the cards that an observer cannot locate. It knows their colours, not their order."""
    if player:
        return state.unseen.upper()
    bundles = state.bundles + state.discards
    drawn = "".join(bundle.cards for bundle in bundles if bundle.effect is not Effect.FLOOD)
    return (state.deck + state.hand + state.to_put_back + drawn).upper()


def redeal(state: State, dice: Dice, *, player: bool) -> State:
    """Shuffle the cards that an observer cannot locate among the places where they might be."""
    shuffled = iter(dice.shuffled(sorted(unknown(state, player=player))))

    def card_for(face: str) -> str:
        if face == UNSEEN:
            return next(shuffled).lower()
        return next(shuffled) if face == PRIVATE else face

    def fill(places: Faces) -> Pile:
        return "".join(map(card_for, places))

    def refill(bundles: tuple[Bundle, ...]) -> tuple[Bundle, ...]:
        return tuple(
            each._replace(cards=fill(bundle_faces(each, player=player))) for each in bundles
        )

    return state._replace(
        deck=fill(faces(state.deck, player=player)),
        hand=face_up(fill(faces(state.hand, player=player))),
        to_put_back=face_up(fill(faces(state.to_put_back, player=player))),
        bundles=refill(state.bundles),
        discards=refill(state.discards),
    )
