"""Best-first expectimax: a tree of moves and draws, grown where it may change the choice."""

from dataclasses import dataclass, field
from math import fsum, sqrt
from time import monotonic

from turnhall_planet_blue._bot.belief import Belief, belief_of, chances, sensible_moves
from turnhall_planet_blue._bot.evaluation import win_chance
from turnhall_planet_blue._moves import Move
from turnhall_planet_blue._state import State

_POSITIONS_A_SECOND = 1200
"""Effort is counted in positions, so that the same knowledge always gives the same move. A slow
core manages a few times this many, which leaves the clock as only a backstop."""

_SHARE_OF_TIME = 0.9
"""The clock is read between steps, so leave room for the last one."""

_CURIOSITY = 0.1
"""How far behind the best, in chance of a win, an untried move may be and still get a look."""

_CERTAIN = 1 - 1e-9


@dataclass(slots=True)
class _Position:
    belief: Belief
    value: float
    solved: bool
    """Whether `value` is exact, because the lines that matter have been followed to their ends."""
    options: list["_Option"] = field(default_factory=list)
    visits: int = 0


@dataclass(slots=True)
class _Option:
    move: Move
    results: list[tuple[float, _Position]]
    value: float = 0.0
    solved: bool = False
    visits: int = 0

    def update(self) -> None:
        self.value = fsum(odds * result.value for odds, result in self.results)
        self.solved = all(result.solved for _, result in self.results)


def best_move(state: State, seconds: float) -> Move:
    """Return the move most likely to win, judging only by what the player has seen."""
    deadline = monotonic() + seconds * _SHARE_OF_TIME
    belief = belief_of(state)
    moves = sensible_moves(belief.state)
    if len(moves) == 1:
        return moves[0]
    root = _Position(belief, 0.0, solved=False)
    effort = _grow(root)
    while effort < seconds * _POSITIONS_A_SECOND and not root.solved and monotonic() < deadline:
        effort += _grow(root)
    return max(root.options, key=lambda option: option.value).move


def _grow(position: _Position) -> int:
    """Follow the most promising line one move further, and return the positions that it added."""
    if position.options:
        option = max(
            (option for option in position.options if not option.solved),
            key=lambda option: option.value + _CURIOSITY / sqrt(1 + option.visits),
        )
        _, result = max(
            ((odds, result) for odds, result in option.results if not result.solved),
            key=lambda pair: pair[0] / (1 + pair[1].visits),
        )
        added = _grow(result)
        option.visits += 1
        option.update()
    else:
        belief = position.belief
        position.options = [_option(belief, move) for move in sensible_moves(belief.state)]
        added = sum(len(option.results) for option in position.options)
    position.visits += 1
    position.value = max(option.value for option in position.options)
    position.solved = all(option.solved for option in position.options) or any(
        option.solved and option.value > _CERTAIN for option in position.options
    )
    return added


def _option(belief: Belief, move: Move) -> _Option:
    results = [
        (odds, _Position(result, win_chance(result), solved=result.state.ending is not None))
        for odds, result in chances(belief, move)
    ]
    option = _Option(move, results)
    option.update()
    return option
