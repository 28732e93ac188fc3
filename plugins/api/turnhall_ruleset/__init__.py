"""All that a game's author imports. `turnhall_ruleset.testing` adds the test kit."""

from turnhall_ruleset._dice import Dice
from turnhall_ruleset._errors import AmbiguousMove, BadOptions, IllegalMove, UnreadableMove
from turnhall_ruleset._events import EVERYONE, Audience, Event, all_but, only
from turnhall_ruleset._hook import hookimpl
from turnhall_ruleset._info import Info, Messages
from turnhall_ruleset._options import Choice, Flag, Number, Option, Options, Text
from turnhall_ruleset._ruleset import Outcome, PartialMoves, Ruleset, Step, View

__all__ = [
    "EVERYONE",
    "AmbiguousMove",
    "Audience",
    "BadOptions",
    "Choice",
    "Dice",
    "Event",
    "Flag",
    "IllegalMove",
    "Info",
    "Messages",
    "Number",
    "Option",
    "Options",
    "Outcome",
    "PartialMoves",
    "Ruleset",
    "Step",
    "Text",
    "UnreadableMove",
    "View",
    "all_but",
    "hookimpl",
    "only",
]
