"""A game as the player knows it, and the odds of what each move may turn up."""

from functools import cache
from math import comb
from typing import NamedTuple, TypeAlias

from turnhall_planet_blue._cards import Effect, Pile, face_up
from turnhall_planet_blue._legality import legal_moves, loss
from turnhall_planet_blue._moves import Move, Resolve
from turnhall_planet_blue._play import after
from turnhall_planet_blue._secrets import UNSEEN, faces
from turnhall_planet_blue._state import Phase, State


class Belief(NamedTuple):
    """A state with `UNSEEN` in place of each unseen card, and the colours among those cards."""

    state: State
    green: int
    blue: int


Chances: TypeAlias = list[tuple[float, Belief]]


def belief_of(state: State) -> Belief:
    """Forget all that the player has not seen. The rest of the bot starts from here."""
    unseen = state.unseen
    bundles = tuple(each._replace(cards=faces(each.cards, player=True)) for each in state.bundles)
    known = state._replace(deck=faces(state.deck, player=True), bundles=bundles, discards=())
    return Belief(known, unseen.count("g"), unseen.count("b"))


def sensible_moves(state: State) -> list[Move]:
    """Return the legal moves, less those that another move is sure to match or beat."""
    moves = legal_moves(state)
    if state.phase is Phase.CONTACT:
        # Whatever Intelligence can do with a few cards, it can do with more.
        widest = {move.side: move for move in moves if isinstance(move, Resolve) and _looks(move)}
        moves = [move for move in moves if not _looks(move) or move in widest.values()]
    return [move for move in moves if not loss(state, move)] or moves


def chances(belief: Belief, move: Move) -> Chances:
    """Play a move by the real rules, and then give colours to the cards that it turned over."""
    state, green, blue = after(belief.state, move), belief.green, belief.blue
    turned = (state.hand + state.to_place + state.to_put_back).count(UNSEEN)
    if not turned:
        return [(1.0, Belief(state, green, blue))]
    return [
        (odds, Belief(_turned_up(state, greens), green - greens, blue - (turned - greens)))
        for odds, greens in _draws(turned, green, blue)
    ]


def _turned_up(state: State, greens: int) -> State:
    """Make this many of the cards that a move drew green, and the rest blue."""

    def coloured(pile: Pile) -> Pile:
        return face_up(pile.replace(UNSEEN, "G", greens).replace(UNSEEN, "B"))

    # A move draws into only one of these piles.
    return state._replace(
        hand=coloured(state.hand),
        to_place=coloured(state.to_place),
        to_put_back=coloured(state.to_put_back),
    )


def _looks(move: Move) -> bool:
    return isinstance(move, Resolve) and move.effect is Effect.INTELLIGENCE


@cache
def _draws(count: int, green: int, blue: int) -> list[tuple[float, int]]:
    """Return the odds of each number of green cards in a draw."""
    ways = comb(green + blue, count)
    return [
        (comb(green, greens) * comb(blue, count - greens) / ways, greens)
        for greens in range(max(0, count - blue), min(count, green) + 1)
    ]
