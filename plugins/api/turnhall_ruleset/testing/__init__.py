"""The test kit: `check(MyGame())` plays seeded random games, and raises at the first fault."""

from turnhall_ruleset.testing._check import check
from turnhall_ruleset.testing._results import CheckFailed, NotChecked, Report

__all__ = ["CheckFailed", "NotChecked", "Report", "check"]
