"""What a game's own outcome comes to, once forfeits are counted."""

from collections.abc import Sequence

from msgspec.structs import replace

from turnhall_service.core.log import Outcome
from turnhall_service.core.match import Match


def outcome_of(
    ended: Outcome | None, match: Match, leaving: tuple[int, ...] = ()
) -> Outcome | None:
    """A seat that has forfeited gains nothing by what came after, and never wins.

    `leaving` are those whose forfeit is this very step. What the rules give them stands, so that
    to run out of time against a lone king is a draw for both.
    """
    if ended is None:
        return None
    outcome = replace(ended, text=match.with_names(ended.text))
    earlier = [seat for seat in match.forfeited if seat not in leaving]
    if not (gone := tuple(sorted({*earlier, *leaving}))):
        return outcome
    struck = [seat for seat in ended.winners if seat in gone]
    worst, penalised = _worst_score(ended), {*earlier, *struck}
    outcome = replace(
        outcome,
        scores=tuple(
            worst if seat in penalised else score for seat, score in enumerate(ended.scores)
        ),
        winners=tuple(seat for seat in ended.winners if seat not in gone),
        forfeited=gone,
    )
    if struck:
        outcome = _without_winners(struck, outcome, ended, match)
    if ended.ranks or (ended.draw and leaving):
        return replace(outcome, ranks=_ranks(outcome, last=earlier if ended.draw else gone))
    return outcome


def _worst_score(ended: Outcome) -> float:
    """Only a game's ranks can show that a low score is the better one, as in Hearts."""
    by_rank = [score for _, score in sorted(zip(ended.ranks, ended.scores, strict=False))]
    low_is_best = len(set(ended.ranks)) > 1 and by_rank[0] < by_rank[-1]
    return max(ended.scores) if low_is_best else min(0.0, *ended.scores)


def _without_winners(struck: list[int], outcome: Outcome, ended: Outcome, match: Match) -> Outcome:
    names = " and ".join(map(match.own_name, struck))
    text = f"{outcome.text} {names} forfeited earlier, and cannot win."
    if outcome.winners or len(outcome.forfeited) == len(outcome.scores):
        return replace(outcome, text=text)
    if best := _best_of_the_rest(ended, outcome.forfeited):
        wins = "wins" if len(best) == 1 else "win"
        return replace(outcome, winners=best, text=f"{text} {match.names_of(best)} {wins} instead.")
    return replace(outcome, draw=True, text=f"{text} The others are level, and draw.")


def _best_of_the_rest(ended: Outcome, gone: tuple[int, ...]) -> tuple[int, ...]:
    """Return nobody if all are level. The winners' score shows whether high or low is good."""
    marks = ended.ranks or ended.scores
    rest = {seat: mark for seat, mark in enumerate(marks) if seat not in gone}
    low, high = min(rest.values()), max(rest.values())
    best = low if marks[ended.winners[0]] <= low else high
    return () if low == high else tuple(seat for seat in rest if rest[seat] == best)


def ranks_of(outcome: Outcome) -> tuple[int, ...]:
    """Return each seat's place, for any ending."""
    return outcome.ranks or _ranks(outcome, last=outcome.forfeited)


def _ranks(outcome: Outcome, last: Sequence[int]) -> tuple[int, ...]:
    """Where all have lost, as in a solitaire, nobody is first."""
    level = outcome.draw or outcome.reason == "aborted"
    given = outcome.ranks or (0,) * len(outcome.scores)
    merits = [
        (2, 0) if seat in last else (0, 0) if seat in outcome.winners else (1, rank)
        for seat, rank in enumerate(given)
    ]
    order = sorted(set(merits))
    return tuple(order.index(merit) + (1 if outcome.winners or level else 2) for merit in merits)
