"""Other people's text, made safe to show."""

import re
from collections.abc import Sequence
from functools import cache

# Control codes, line separators, lone surrogates, and the marks that reorder a line.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def is_printable(text: str) -> bool:
    """Whether a terminal would show all of this text, on one line, and obey none of it."""
    return _UNSAFE.search(text) is None


def printable(text: str, keep: str = "") -> str:
    """Spell out as an escape each character that a terminal would obey, except those in `keep`."""
    return _unsafe_but(keep).sub(_escape, text)


@cache
def _unsafe_but(keep: str) -> re.Pattern[str]:
    return re.compile(f"{_UNSAFE.pattern}(?<![{keep}])") if keep else _UNSAFE


def _escape(found: re.Match[str]) -> str:
    return ascii(found[0])[1:-1]


def quoted(text: str, most: int = 48) -> str:
    """Quote a caller's text for a sentence: printable, and cut short if it is long."""
    return f'"{printable(text[:most])}{"…" if len(text) > most else ""}"'


def listed(items: Sequence[str], most: int = 8) -> str:
    """Join the first few items for a sentence."""
    rest = f" and {len(items) - most} more" if len(items) > most else ""
    return ", ".join(items[:most]) + rest
