"""Every way in which an observer might tell two positions apart, short of making a move."""

from collections.abc import Sequence

from turnhall_ruleset import Dice
from turnhall_ruleset.hosting import Game
from turnhall_ruleset.testing._refusals import Attempt, answer, described
from turnhall_ruleset.testing._scenes import scene_shown
from turnhall_ruleset.testing._steps import can_move
from turnhall_ruleset.testing._traces import Observer, Trace, difference, shown


def told_apart(
    one: Game, other: Game, observer: Observer, attempts: Sequence[Attempt] = ()
) -> str | None:
    """Say what differs for this observer, if anything does."""
    found = difference(shown(one, observer), shown(other, observer))
    if found or observer is None or not can_move(one, observer):
        return found
    return difference(_probed(one, observer, attempts), _probed(other, observer, attempts))


def _probed(game: Game, seat: int, attempts: Sequence[Attempt]) -> Trace:
    hints = [game.sample(seat, Dice("hint", number)) for number in range(2)]
    trace: Trace = {f"what `sample_move` suggests to seat {seat}": hints}
    for attempt in attempts:
        refusal = answer(game, seat, attempt)
        trace[f"the refusal when seat {seat} sends {described(attempt)}"] = (
            "accepted" if refusal is None else f"{type(refusal).__name__}: {refusal}"
        )
    return trace | scene_shown(game, seat)
