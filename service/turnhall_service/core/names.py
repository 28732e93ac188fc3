"""Reads people's names, in any script."""

import re
import unicodedata

from turnhall_ruleset.hosting import is_printable

LONGEST_NAME = 64
LONGEST_ID = 128

_DIRECTION_CONTROLS = re.compile("[\u202a-\u202c\u2066-\u2069]")
# Spaces and format characters aside, these too are drawn as nothing: fillers, blanks, variation
# selectors, and the code points that Unicode keeps for more of their kind.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\ufff0-\ufffc\U00013441\U00013442\U0001d159\U000e0000-\U000e0fff]"
)


def without_direction_controls(name: str) -> str:
    """Phones and address books wrap a name in these. Left open, one would reorder a whole line.

    The two overrides are not among them. They reverse letters, so they stay, and are refused.
    """
    return _DIRECTION_CONTROLS.sub("", name)


def is_visible(name: str) -> bool:
    return any(unicodedata.category(each) not in ("Cf", "Zs") for each in _BLANK.sub("", name))


def tidied_name(given: str) -> str:
    """Make what can be made of a name that cannot be refused, which may be nothing."""
    kept = "".join(filter(is_printable, without_direction_controls(given[: 4 * LONGEST_NAME])))
    name = kept.strip(" ")[:LONGEST_NAME].strip(" ")
    return name if is_visible(name) else ""
