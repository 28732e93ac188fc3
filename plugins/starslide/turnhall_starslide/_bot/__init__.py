"""The game's own bot: a solved table where there is one, and a search everywhere else."""

import time
from collections.abc import Callable
from contextlib import suppress

from turnhall_ruleset import Dice
from turnhall_starslide._bot import table
from turnhall_starslide._bot.alpha_beta import AlphaBeta
from turnhall_starslide._bot.max_n import MaxN
from turnhall_starslide._bot.perfect import perfect_move
from turnhall_starslide._bot.search import OutOfTime
from turnhall_starslide._moves import Move
from turnhall_starslide._rules import Position, open_moves

# The rest is for the position in hand when time runs out, and for freeing what was remembered.
_SHARE_OF_TIME = 0.93

# A line of forced moves is quick to search, and would otherwise run into the recursion limit.
_GREATEST_DEPTH = 100

_FEW_MOVES = 16


def best_move(
    position: Position, dice: Dice, seconds: float, clock: Callable[[], float] = time.monotonic
) -> Move:
    deadline = clock() + seconds * _SHARE_OF_TIME
    moves = dice.shuffled(open_moves(position))  # The first of equals is played.
    if len(moves) == 1:
        return moves[0]
    if table.covers(position.variant):
        return perfect_move(position, moves)

    search = (AlphaBeta if position.variant.seats == 2 else MaxN)(position, moves)
    # However late it is, look at each move and, on a crowded board, at each reply.
    assured_depth = 2 if len(moves) <= _FEW_MOVES else 1
    with suppress(OutOfTime):
        for depth in range(1, min(position.moves_left, _GREATEST_DEPTH) + 1):
            if depth > assured_depth:
                search.time_is_up = lambda: clock() >= deadline
            search.deepen(depth)
            if search.settled:
                break
    return search.moves[0]
