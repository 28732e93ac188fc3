"""What a search has learnt so far, and which move that makes worth trying next."""

import math
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from turnhall_ruleset import Outcome

Payoffs: TypeAlias = tuple[float, ...]
"""What an ending is worth to each seat."""

_WON = 0.5
_EXPLORATION = 0.8


def payoffs(outcome: Outcome, seats: int) -> Payoffs:
    """Value an ending: about 1 for a win, 0 for a draw and -1 for a loss."""
    if outcome.ranks and (last := max(outcome.ranks)) > 1:
        places = [*outcome.ranks] + [last] * (seats - len(outcome.ranks))
        # Only first place may count as a sure win.
        return tuple(1.0 if place == 1 else -(place - 1) / (last - 1) for place in places)
    scores = [*outcome.scores] + [0.0] * (seats - len(outcome.scores))
    if any(scores) and abs(sum(scores)) < 1e-9:
        # Scores that cancel out are stakes, as in poker, where a small loss is often right.
        return tuple(scores)
    results = [0 if outcome.draw else 1 if seat in outcome.winners else -1 for seat in range(seats)]
    # A score never outweighs a result, but it is all the guidance there is where wins are rare.
    return tuple(
        result + 0.25 * score / (abs(score) + 20)
        for result, score in zip(results, scores, strict=True)
    )


@dataclass(slots=True, eq=False)
class Branch:
    """One move of a decision."""

    visits: int = 0
    total: float = 0
    leads_to: "Decision | None" = None
    """Set only where nothing is hidden and no dice are rolled on the way."""
    proven: Payoffs | None = None

    @property
    def mean(self) -> float:
        return self.total / self.visits if self.visits else -math.inf


@dataclass(slots=True, eq=False)
class Decision:
    """A seat's choice, in all the states that it cannot tell apart."""

    seat: int
    branches: list[Branch] = field(default_factory=list)
    untried: list[int] = field(default_factory=list)
    sampled: dict[str, Any] | None = None
    """The moves considered so far, by notation, where the game does not list them all."""
    visits: int = 0
    proven: Payoffs | None = None

    def grow(self) -> None:
        self.untried.append(len(self.branches))
        self.branches.append(Branch())

    def most_promising(self, spread: float) -> int:
        """Return the branch with the highest upper confidence bound (UCB1)."""
        reach = _EXPLORATION * spread * math.sqrt(math.log(self.visits + 1))
        bounds = [
            branch.proven[self.seat]
            if branch.proven
            else branch.total / branch.visits + reach / math.sqrt(branch.visits)
            for branch in self.branches
        ]
        return bounds.index(max(bounds))

    def settle(self) -> None:
        """Mark this decision proven, if one move surely wins or every move's result is sure."""
        known = [branch.proven for branch in self.branches if branch.proven]
        best = max(known, key=lambda result: result[self.seat])
        if best[self.seat] > _WON or (self.sampled is None and len(known) == len(self.branches)):
            self.proven = best

    def favourite(self) -> int:
        """Return the branch to play: the most tried, unless another is proven to be better."""
        indices = range(len(self.branches))
        proven = [index for index in indices if self.branches[index].proven]
        unproven = [index for index in indices if not self.branches[index].proven]
        if self.proven or not unproven:
            return max(proven, key=self._worth)
        most_tried = max(
            unproven, key=lambda index: (self.branches[index].visits, self._worth(index))
        )
        # A tie goes to the first, and so to the move that still has hope.
        return max([most_tried, *proven], key=lambda index: self._worth(index)[0])

    def _worth(self, index: int) -> tuple[float, float]:
        # Among equal proofs, the better average is the one where a rival can most easily slip.
        branch = self.branches[index]
        return branch.proven[self.seat] if branch.proven else branch.mean, branch.mean
