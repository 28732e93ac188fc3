"""Hearts, Werewolf and Caravan, as a Turnhall plugin."""

from turnhall_ruleset import hookimpl
from turnhall_tabletop.caravan import Caravan
from turnhall_tabletop.hearts import Hearts
from turnhall_tabletop.werewolf import Werewolf

__all__ = ["Caravan", "Hearts", "Werewolf"]


@hookimpl
def turnhall_rulesets() -> list[Caravan | Hearts | Werewolf]:
    return [Caravan(), Hearts(), Werewolf()]
