"""The search for three or four seats, in which each seat looks after itself (max-n).

Alpha-beta would have to take all the others for one team. It then finds nearly every position
lost, and plays badly.
"""

from collections.abc import Hashable, Sequence
from math import exp
from operator import mul
from typing import TypeAlias

from turnhall_starslide._bot.search import OutOfTime, Search, bring_forward, freedom, identity
from turnhall_starslide._moves import Move
from turnhall_starslide._rules import Position, after, is_at_limit, open_moves, winner_of

Prospects: TypeAlias = Sequence[float]
"""The score that each seat can expect, from 0 for a loss to 1 for a win."""

_DRAW = 0.5

_SAFETY_PER_FREEDOM = 0.15
"""How steeply a seat's odds of being the one to get stuck fall with its freedom."""

_CARELESSNESS = 0.1
"""A rival plays a move that is this much worse for it than another `e` times less often."""


class MaxN(Search):
    def __init__(self, root: Position, moves: list[Move]) -> None:
        super().__init__(root, moves)
        self._known: dict[Hashable, Prospects] = {}
        self._guessed = False

    def deepen(self, depth: int) -> None:
        self._known.clear()
        self._guessed = False
        best = -1.0
        for move in self.moves.copy():
            score = self._prospects(after(self.root, move), depth - 1)[self.root.turn]
            if score > best:
                best = score
                bring_forward(self.moves, move)
        self.settled = best == 1 or not self._guessed

    def _prospects(self, position: Position, depth: int) -> Prospects:
        seats = range(position.variant.seats)
        if (winner := winner_of(position)) is not None:
            return [float(seat == winner) for seat in seats]
        if is_at_limit(position):
            return [_DRAW for _ in seats]
        if not depth:
            self._guessed = True
            return _guess(position)
        if self.time_is_up():
            raise OutOfTime
        key = identity(position)
        if key not in self._known:
            self._known[key] = self._after_choosing(position, depth)
        return self._known[key]

    def _after_choosing(self, position: Position, depth: int) -> Prospects:
        seat = position.turn
        choices = []
        for move in open_moves(position):
            choice = self._prospects(after(position, move), depth - 1)
            if choice[seat] == 1:
                return choice
            choices.append(choice)
        if seat == self.root.turn or len(choices) == 1:
            return max(choices, key=lambda choice: choice[seat])
        # A rival with little to choose between its moves may hand the game to anyone.
        odds = [exp(choice[seat] / _CARELESSNESS) for choice in choices]
        total = sum(odds)
        return [sum(map(mul, odds, scores)) / total for scores in zip(*choices, strict=True)]


def _guess(position: Position) -> Prospects:
    """A seat wins when the next one is stuck, so its prospects rise as that one's freedom falls."""
    seats = position.variant.seats
    odds = [
        exp(-_SAFETY_PER_FREEDOM * freedom(position, (seat + 1) % seats)) for seat in range(seats)
    ]
    total = sum(odds)
    return [share / total for share in odds]
