"""Offers OpenSpiel's games where the `openspiel` extra is installed."""

from importlib import metadata
from typing import Any

from turnhall_openspiel.entry import FIRST_VERSION, NEWEST_VERSION, RELEASE
from turnhall_openspiel.rules import ruleset_for
from turnhall_openspiel.table import ENTRIES
from turnhall_ruleset import Ruleset, hookimpl


@hookimpl
def turnhall_rulesets() -> list[Ruleset[Any, Any]]:
    try:
        installed = metadata.version("open_spiel")
    except metadata.PackageNotFoundError:
        return []
    if installed != RELEASE:
        raise ImportError(
            f"it needs open_spiel {RELEASE}, whose notation stored matches hold, not {installed}"
        )
    return [
        ruleset_for(entry, version)
        for version in (FIRST_VERSION, NEWEST_VERSION)
        for entry in ENTRIES
    ]
