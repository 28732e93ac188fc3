"""Monte Carlo tree search over redealt states.

Each playout starts from a fresh deal. Decisions are told apart only by what their own seat sees,
so no seat in the search answers a sealed move or plans on a hidden card. Where nothing is hidden
and no dice are rolled, results are proven as well as averaged.

Only seats that are waited for move in a search. Where there is none, the timer runs out.
"""

import math
import time
from collections.abc import Callable, Hashable, Sequence
from itertools import count
from typing import Any

from google.protobuf.message import Message

from turnhall_ruleset import Dice, Form, Outcome, PartialMoves, Turn
from turnhall_ruleset.hosting import AnyRuleset
from turnhall_ruleset.hosting.sampling import notation_of, sample_move
from turnhall_service.bots.fairness import fair_state
from turnhall_service.bots.tree import Branch, Decision, Payoffs, payoffs

_LONGEST_PLAYOUT = 1000
# The rest is for the move in hand when time runs out, and for freeing the tree.
_SHARE_OF_TIME = 0.95


def search(
    ruleset: AnyRuleset,
    state: Any,
    seat: int,
    dice: Dice,
    seconds: float,
    *,
    playouts: int,
    clock: Callable[[], float] = time.monotonic,
) -> Any:
    """Return the move that does best, after `playouts` or `seconds`, whichever ends first."""
    deadline = clock() + seconds * _SHARE_OF_TIME
    moves = _listed(ruleset, state, seat)
    if len(moves) == 1 and not isinstance(moves, PartialMoves):
        return moves[0]
    thinking = _Search(ruleset, dice, lambda: clock() >= deadline)
    root = thinking.new_decision(state, seat, moves)
    thinking.prove_last_moves(root, state, moves)
    for _ in range(playouts):
        if root.proven or thinking.out_of_time():
            break
        thinking.explore(root, fair_state(ruleset, state, seat, dice))
    if not root.visits and not root.proven:
        return sample_move(ruleset, state, seat, dice)
    return _candidates(root, moves)[root.favourite()]


def _listed(ruleset: AnyRuleset, state: Any, seat: int) -> Sequence[Any]:
    """A form stands for moves that are too many to list."""
    moves = ruleset.legal_moves(state, seat)
    if Form in map(type, moves):
        return PartialMoves(move for move in moves if not isinstance(move, Form))
    return moves


def _waited_for(ruleset: AnyRuleset, state: Any) -> Sequence[int]:
    turn = ruleset.to_move(state)
    return turn.waited_for if isinstance(turn, Turn) else turn


def _candidates(decision: Decision, listed: Sequence[Any]) -> Sequence[Any]:
    return listed if decision.sampled is None else list(decision.sampled.values())


class _Search:
    def __init__(self, ruleset: AnyRuleset, dice: Dice, out_of_time: Callable[[], bool]) -> None:
        self.out_of_time = out_of_time
        self._ruleset = ruleset
        self._dice = dice
        self._seed = str(dice.below(2**128))
        self._steps = count()
        self._decisions: dict[Hashable, Decision] = {}
        self._lowest, self._highest = math.inf, -math.inf

    def new_decision(self, state: Any, seat: int, moves: Sequence[Any]) -> Decision:
        decision = Decision(seat)
        if isinstance(moves, PartialMoves):
            decision.sampled = {self._ruleset.notation(state, seat, move): move for move in moves}
        for _ in moves:
            decision.grow()
        return decision

    def prove_last_moves(self, root: Decision, state: Any, moves: Sequence[Any]) -> None:
        """Find a win in one, even in a game too slow for a playout after every move."""
        if self._ruleset.info.hidden:
            return
        for branch, move in zip(root.branches, moves, strict=True):
            if root.proven or self.out_of_time():
                return
            after, certain = self._play(state, root.seat, move)
            if certain and (outcome := self._ruleset.outcome(after)):
                branch.proven = self._payoffs(outcome)
                root.settle()

    def explore(self, decision: Decision, state: Any) -> None:
        """Follow the most promising moves to an untried one, play on at random, and learn."""
        ruleset = self._ruleset
        path: list[tuple[Decision, Branch]] = []
        moves = _listed(ruleset, state, decision.seat)
        while True:
            index = self._pick(decision, state)
            branch = decision.branches[index]
            path.append((decision, branch))
            if result := branch.proven:
                break
            state, certain = self._play(state, decision.seat, _candidates(decision, moves)[index])
            if outcome := ruleset.outcome(state):
                result = self._payoffs(outcome)
                branch.proven = result if certain else None
                break
            if not (branch.visits and (seats := _waited_for(ruleset, state))):
                result = self._playout(state)
                break
            seat = min(seats)
            moves = _listed(ruleset, state, seat)
            if certain:
                decision = branch.leads_to or self.new_decision(state, seat, moves)
                branch.leads_to = decision
            else:
                decision = self._decision_seen(state, seat, moves, len(path))
        if result:
            self._learn(path, result)

    def _pick(self, decision: Decision, state: Any) -> int:
        sampled = decision.sampled
        # Progressive widening: moves too many to list are taken up as the visits grow.
        if sampled is not None and not decision.untried and self._wants_more(decision):
            move = sample_move(self._ruleset, state, decision.seat, self._dice)
            sampled.setdefault(notation_of(self._ruleset, state, decision.seat, move), move)
            if len(sampled) > len(decision.branches):
                decision.grow()
        if decision.untried:
            return decision.untried.pop(self._dice.below(len(decision.untried)))
        return decision.most_promising(self._highest - self._lowest or 1)

    @staticmethod
    def _wants_more(decision: Decision) -> bool:
        root = math.isqrt(decision.visits)
        return len(decision.branches) < 3 * root or root**2 == decision.visits

    def _play(self, state: Any, seat: int, move: Any) -> tuple[Any, bool]:
        """Return the next state, and whether the move would always lead to it."""
        dice = Dice(self._seed, next(self._steps))
        after = self._ruleset.play(state, seat, move, dice).state
        return after, not (dice.used or self._ruleset.info.hidden)

    def _decision_seen(self, state: Any, seat: int, moves: Sequence[Any], depth: int) -> Decision:
        view = self._ruleset.view(state, seat)
        seen = (
            view.SerializeToString(deterministic=True) if isinstance(view, Message) else repr(view)
        )
        key = seat, depth, seen, len(moves)
        if key not in self._decisions:
            self._decisions[key] = self.new_decision(state, seat, moves)
        return self._decisions[key]

    def _playout(self, state: Any) -> Payoffs | None:
        """Play at random to the end. A game that drags on is a draw; `None` means time is up."""
        ruleset, dice = self._ruleset, self._dice
        for _ in range(_LONGEST_PLAYOUT):
            if self.out_of_time():
                return None
            if seats := _waited_for(ruleset, state):
                seat = min(seats) if len(seats) == 1 else sorted(seats)[dice.below(len(seats))]
                state = ruleset.play(
                    state, seat, sample_move(ruleset, state, seat, dice), dice
                ).state
            else:
                state = ruleset.on_timer(state, dice).state
            if outcome := ruleset.outcome(state):
                return self._payoffs(outcome)
        return self._payoffs(Outcome(reason="unfinished", draw=True))

    def _payoffs(self, outcome: Outcome) -> Payoffs:
        return payoffs(outcome, self._ruleset.info.max_seats)

    def _learn(self, path: list[tuple[Decision, Branch]], result: Payoffs) -> None:
        for decision, branch in reversed(path):
            worth = result[decision.seat]
            self._lowest, self._highest = min(self._lowest, worth), max(self._highest, worth)
            decision.visits += 1
            branch.visits += 1
            branch.total += worth
            if branch.leads_to and branch.leads_to.proven:
                branch.proven = branch.leads_to.proven
            if branch.proven:
                decision.settle()
