"""What a finished match does to its players' ratings, by OpenSkill's Plackett-Luce model."""

from collections.abc import Sequence

from openskill.models import PlackettLuce

from turnhall_service.core.log import Outcome, Stored
from turnhall_service.core.results import ranks_of

PROVISIONAL_GAMES = 10

_MODEL = PlackettLuce()


class Skill(Stored, frozen=True):
    """The model's estimate, and how unsure it is. The defaults are a newcomer's."""

    mu: float = 25.0
    sigma: float = 25 / 3

    @property
    def rating(self) -> float:
        """Only the estimate is shown, so that a win never lowers it and a loss never raises it."""
        return round(1500 + 40 * (self.mu - 25), 6)


class Result(Stored, frozen=True):
    """One user's part in a match that counted: a rated one, or a try at a daily deal."""

    time: int
    rank: int
    before: Skill = Skill()
    after: Skill = Skill()


def skills_after(outcome: Outcome, skills: Sequence[Skill]) -> list[Skill]:
    """Return each seat's. One who has forfeited ranks below their team, and is rated apart."""
    ranks = ranks_of(outcome)
    sides: dict[tuple[int, int], list[int]] = {}
    for seat, team in enumerate(outcome.teams or range(len(ranks))):
        sides.setdefault((team, ranks[seat]), []).append(seat)
    if len(sides) < 2:
        return list(skills)
    rated = _MODEL.rate(
        [[_MODEL.rating(skills[n].mu, skills[n].sigma) for n in side] for side in sides.values()],
        ranks=[float(rank) for _, rank in sides],
    )
    after = {
        seat: Skill(each.mu, each.sigma)
        for side, ratings in zip(sides.values(), rated, strict=True)
        for seat, each in zip(side, ratings, strict=True)
    }
    return [after[seat] for seat in range(len(skills))]
