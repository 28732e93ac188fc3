"""The test kit: `check(MyGame())` plays seeded random games, and raises if it finds a fault."""

from turnhall_ruleset.testing._check import check
from turnhall_ruleset.testing._loading import load_record
from turnhall_ruleset.testing._results import CheckFailed, NotChecked, Report

__all__ = ["CheckFailed", "NotChecked", "Report", "check", "load_record"]
