"""Goofspiel, a game of sealed bids, as a Turnhall plugin."""

from turnhall_goofspiel._rules import Goofspiel
from turnhall_goofspiel._version_1 import Goofspiel1
from turnhall_ruleset import hookimpl

__all__ = ["Goofspiel"]


@hookimpl
def turnhall_rulesets() -> list[Goofspiel]:
    return [Goofspiel1(), Goofspiel()]
