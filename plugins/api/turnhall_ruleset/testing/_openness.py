"""Holds a game to its word that it hides nothing. Bots and takebacks rely on it."""

from collections.abc import Iterable

from turnhall_ruleset.hosting import Game
from turnhall_ruleset.testing._anatomy import anatomy
from turnhall_ruleset.testing._results import Flaw
from turnhall_ruleset.testing._steps import Transition
from turnhall_ruleset.testing._traces import Observer, Trace, difference, future, heard, position

_CLAIM = "The game says `hidden=False`, but"
_LOOK_AHEAD = 40


def check_open(game: Game) -> None:
    if game.turn.sealed and len(game.to_move) > 1:
        raise Flaw(
            "openness",
            f"{_CLAIM} several seats move at once, and a sealed move is hidden. If they move in "
            "the open, return `Turn(seats, sealed=False)`.",
        )
    for seat in range(game.seats):
        if found := difference(_received(game, None), _received(game, seat)):
            raise Flaw("openness", f"{_CLAIM} a spectator and seat {seat} differ in {found}")


def check_nothing_face_down(step: Transition, rerolled: Iterable[Transition]) -> None:
    """A roll that nobody saw must make no difference later, as a shuffled deck would."""
    for again in rerolled:
        game, other = step.after, again.after
        if (position(game), heard(step, None)) != (position(other), heard(again, None)):
            continue
        inside = anatomy(game.state)
        if inside.whole and inside == anatomy(other.state):
            continue
        if future(game, _LOOK_AHEAD) != future(other, _LOOK_AHEAD):
            raise Flaw(
                "openness",
                f"{_CLAIM} its state holds a roll of the dice, such as a shuffled deck, that no "
                "view or event shows and that changes later play.",
            )


def _received(game: Game, observer: Observer) -> Trace:
    events = [event for event in game.events if event.to.includes(observer)]
    return {
        "their views": game.sight(observer).view,
        "their events": [(event.text, event.detail) for event in events],
    }
