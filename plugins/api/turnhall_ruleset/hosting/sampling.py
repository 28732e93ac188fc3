"""Picks moves at random, for the bots and the kit. Not every way to fill a form need be legal."""

from typing import Any

from turnhall_ruleset._dice import Dice
from turnhall_ruleset._errors import IllegalMove, UnreadableMove
from turnhall_ruleset._forms import Filled, Form, filled_at_random
from turnhall_ruleset.hosting.forms import write_form
from turnhall_ruleset.hosting.guard import AnyRuleset

_TRIES = 200


def notation_of(ruleset: AnyRuleset, state: Any, seat: int, move: Any) -> str:
    return write_form(move) if isinstance(move, Filled) else ruleset.notation(state, seat, move)


def sample_move(ruleset: AnyRuleset, state: Any, seat: int, dice: Dice) -> Any:
    """Ask the game for a random move until it gives one that is no form, or that `play` takes."""
    for _ in range(_TRIES):
        move = ruleset.sample_move(state, seat, dice)
        if isinstance(move, Form):
            move = filled_at_random(move, dice)
        if not isinstance(move, Filled):
            return move
        try:
            ruleset.play(state, seat, move, Dice(""))
        except (IllegalMove, UnreadableMove) as error:
            refusal = error
        else:
            return move
    raise ValueError(
        f"`play` refused {_TRIES} forms that were filled at random ({refusal}); narrow the "
        "fields, give a Text `examples`, or write a `sample_move` that returns a legal Filled"
    )
