"""Runs rulesets for the service and the test kit. It is internal, and may change in any release."""

from turnhall_ruleset._dice import DICE_VERSION
from turnhall_ruleset._names import names_a_player, with_names
from turnhall_ruleset._text import games_text, is_printable, listed, printable, quoted
from turnhall_ruleset.hosting.catalog import (
    Catalog,
    Plugin,
    RulesetIndex,
    UnknownRuleset,
    files_first,
    find_plugins,
    load_catalog,
)
from turnhall_ruleset.hosting.forms import FormValues
from turnhall_ruleset.hosting.game import NOBODY, TIMER, Game, Sight, forfeit_notation
from turnhall_ruleset.hosting.guard import AnyRuleset, RulesetFault, implements
from turnhall_ruleset.hosting.packing import Packed, PackedField, PackedForm, Told
from turnhall_ruleset.hosting.setup import (
    BadSeats,
    check_seats,
    option_text,
    resolve_options,
    resolve_seat_options,
    seat_option_name,
    split_options,
)

__all__ = [
    "DICE_VERSION",
    "NOBODY",
    "TIMER",
    "AnyRuleset",
    "BadSeats",
    "Catalog",
    "FormValues",
    "Game",
    "Packed",
    "PackedField",
    "PackedForm",
    "Plugin",
    "RulesetFault",
    "RulesetIndex",
    "Sight",
    "Told",
    "UnknownRuleset",
    "check_seats",
    "files_first",
    "find_plugins",
    "forfeit_notation",
    "games_text",
    "implements",
    "is_printable",
    "listed",
    "load_catalog",
    "names_a_player",
    "option_text",
    "printable",
    "quoted",
    "resolve_options",
    "resolve_seat_options",
    "seat_option_name",
    "split_options",
    "with_names",
]
