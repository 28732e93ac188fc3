"""The search for two seats: negamax with alpha-beta pruning."""

from collections.abc import Hashable

from turnhall_starslide._bot.search import OutOfTime, Search, bring_forward, freedom, identity
from turnhall_starslide._moves import Move
from turnhall_starslide._rules import Position, after, is_at_limit, open_moves, winner_of

_WON = 1_000_000
"""Less the number of the last move, so that the winner hurries and the loser delays."""
_DECIDED = _WON // 2


class AlphaBeta(Search):
    def __init__(self, root: Position, moves: list[Move]) -> None:
        super().__init__(root, moves)
        self._favourites: dict[Hashable, Move] = {}
        """Each position's best move when last seen. Trying it first prunes the most."""
        self._bounds: dict[Hashable, tuple[int, int]] = {}
        """The lowest and highest score that each position may have at the depth in hand."""

    def deepen(self, depth: int) -> None:
        self._bounds.clear()
        best = -_WON
        for move in self.moves.copy():
            score = -self._score(after(self.root, move), depth - 1, -_WON, -best)
            if score > best:
                best = score
                bring_forward(self.moves, move)
        self.settled = abs(best) > _DECIDED

    def _score(self, position: Position, depth: int, alpha: int, beta: int) -> int:
        """Score a position for the seat to move. Outside `alpha` to `beta` it is only a bound."""
        seat = position.turn
        if (winner := winner_of(position)) is not None:
            return (_WON - position.moves_made) * (1 if winner == seat else -1)
        if is_at_limit(position):
            return 0
        if not depth:
            return freedom(position, seat) - freedom(position, 1 - seat)
        if self.time_is_up():
            raise OutOfTime

        key = identity(position)
        low, high = self._bounds.get(key, (-_WON, _WON))
        if low >= beta or low == high:
            return low
        if high <= alpha:
            return high

        moves = open_moves(position)
        if favourite := self._favourites.get(key):
            bring_forward(moves, favourite)
        best = -_WON
        for move in moves:
            score = -self._score(after(position, move), depth - 1, -beta, -max(alpha, best))
            if score > best:
                best, self._favourites[key] = score, move
                if best >= beta:
                    break
        self._bounds[key] = (best if best > alpha else low, best if best < beta else high)
        return best
