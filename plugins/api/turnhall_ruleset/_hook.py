"""The one hook, through which a plugin hands over its rulesets."""

from collections.abc import Iterable
from typing import Any

import pluggy

from turnhall_ruleset._ruleset import Ruleset

PROJECT = "turnhall"

hookimpl = pluggy.HookimplMarker(PROJECT)
_hookspec = pluggy.HookspecMarker(PROJECT)


@_hookspec
def turnhall_rulesets() -> Iterable[Ruleset[Any, Any]]:
    """Return this plugin's rulesets: an instance for each game, and for each of its versions."""
    raise NotImplementedError
