"""Cuts steps out of a game that failed, for as long as it still fails the same check."""

from turnhall_ruleset.testing._results import Flaw
from turnhall_ruleset.testing._trial import Trial

_MOST_TRIES = 60


def shortened(trial: Trial, flaw: Flaw) -> tuple[Trial, Flaw]:
    """Try cuts of all the moves, then of halves, and so on down to single moves."""
    size, start = len(trial.transcript.actions), 0
    for _ in range(_MOST_TRIES):
        moves = trial.transcript.actions
        if start >= len(moves):
            size, start = size // 2, 0
        if not (size and moves):
            break
        retry = trial.afresh()
        try:
            retry.rehearse([*moves[:start], *moves[start + size :]], trial.latest)
        except Flaw as sooner:
            if sooner.check == flaw.check:
                trial, flaw = retry, sooner
                continue
        start += size
    return trial, flaw
