"""All that a game's author imports. `turnhall_ruleset.testing` adds the test kit."""

from turnhall_ruleset._dice import Dice
from turnhall_ruleset._errors import AmbiguousMove, BadOptions, IllegalMove, UnreadableMove
from turnhall_ruleset._events import EVERYONE, Audience, Event, all_but, only
from turnhall_ruleset._forms import Filled, Form, Pick
from turnhall_ruleset._hook import hookimpl
from turnhall_ruleset._info import Info, Messages
from turnhall_ruleset._names import player
from turnhall_ruleset._options import Choice, Flag, Number, Option, Options, Text
from turnhall_ruleset._ruleset import Outcome, PartialMoves, Ruleset, Step, View
from turnhall_ruleset._scene import Item, Link, Place, Scene, Tap, Zone, grid
from turnhall_ruleset._turn import Timer, Turn

__all__ = [
    "EVERYONE",
    "AmbiguousMove",
    "Audience",
    "BadOptions",
    "Choice",
    "Dice",
    "Event",
    "Filled",
    "Flag",
    "Form",
    "IllegalMove",
    "Info",
    "Item",
    "Link",
    "Messages",
    "Number",
    "Option",
    "Options",
    "Outcome",
    "PartialMoves",
    "Pick",
    "Place",
    "Ruleset",
    "Scene",
    "Step",
    "Tap",
    "Text",
    "Timer",
    "Turn",
    "UnreadableMove",
    "View",
    "Zone",
    "all_but",
    "grid",
    "hookimpl",
    "only",
    "player",
]
