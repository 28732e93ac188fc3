"""The one way in which a bot comes by a state."""

from typing import Any

from turnhall_ruleset import Dice
from turnhall_ruleset.hosting import AnyRuleset, implements


def can_be_fair(ruleset: AnyRuleset) -> bool:
    """Whether this game has states that a bot may be shown."""
    return not ruleset.info.hidden or implements(ruleset, "redeal")


def fair_state(ruleset: AnyRuleset, state: Any, seat: int, dice: Dice) -> Any:
    """Return a state that tells the seat nothing new."""
    return ruleset.redeal(state, seat, dice) if ruleset.info.hidden else state
