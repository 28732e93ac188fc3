"""Runs rulesets for the service and the test kit. It is internal, and may change in any release."""

from turnhall_ruleset._dice import DICE_VERSION
from turnhall_ruleset._text import is_printable, listed, printable, quoted
from turnhall_ruleset.hosting.catalog import (
    Catalog,
    Plugin,
    RulesetIndex,
    UnknownRuleset,
    find_plugins,
    load_catalog,
)
from turnhall_ruleset.hosting.game import Game, Sight
from turnhall_ruleset.hosting.guard import AnyRuleset, RulesetFault, implements
from turnhall_ruleset.hosting.packing import Packed, Told
from turnhall_ruleset.hosting.setup import BadSeats, check_seats, option_text, resolve_options

__all__ = [
    "DICE_VERSION",
    "AnyRuleset",
    "BadSeats",
    "Catalog",
    "Game",
    "Packed",
    "Plugin",
    "RulesetFault",
    "RulesetIndex",
    "Sight",
    "Told",
    "UnknownRuleset",
    "check_seats",
    "find_plugins",
    "implements",
    "is_printable",
    "listed",
    "load_catalog",
    "option_text",
    "printable",
    "quoted",
    "resolve_options",
]
