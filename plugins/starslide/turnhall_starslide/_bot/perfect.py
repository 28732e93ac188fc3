"""Perfect play of the basic game for two, from the solved table."""

from collections.abc import Sequence

from turnhall_starslide._bot.table import preference, value_of_move
from turnhall_starslide._moves import Move
from turnhall_starslide._rules import Position, after, is_at_limit, open_moves


def perfect_move(position: Position, moves: Sequence[Move]) -> Move:
    """Take the shortest win, the trickiest draw or the longest defence. The first wins a tie."""
    return max(moves, key=lambda move: _merit(position, move))


def _merit(position: Position, move: Move) -> tuple[float, float, int]:
    if value := _value_in_time(position, move):
        return preference(value), 0, 0
    reached = after(position, move)
    if is_at_limit(reached):
        return 0, 0, 0
    replies = open_moves(reached)
    blunders = sum(_value_in_time(reached, reply) < 0 for reply in replies)
    return 0, blunders / len(replies), blunders


def _value_in_time(position: Position, move: Move) -> int:
    """A win that needs more moves than remain is a draw. One that needs just as many is not."""
    value = value_of_move(position, move)
    return value if abs(value) <= position.moves_left else 0
