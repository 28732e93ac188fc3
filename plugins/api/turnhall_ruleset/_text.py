"""Other people's text, made safe to show."""

import re
from collections.abc import Sequence

from turnhall_ruleset._names import NAME_MARKS

# Control codes, line separators, lone surrogates, and the marks that reorder a line or name a seat.
_UNSAFE = re.compile(f"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff{NAME_MARKS}]")


def is_printable(text: str) -> bool:
    """Whether a terminal would show all of this text, on one line, and obey none of it."""
    return _UNSAFE.search(text) is None


def printable(text: str, keep: str = "") -> str:
    """Spell out as an escape each character that a terminal would obey, except those in `keep`."""
    # Nearly all text passes this far quicker test.
    if (text.replace("\n", "") if "\n" in keep else text).isprintable():
        return text
    return _UNSAFE.sub(lambda found: found[0] if found[0] in keep else ascii(found[0])[1:-1], text)


def games_text(text: str, keep: str = "") -> str:
    """Make a game's own text printable, and keep what stands for players' names in it."""
    return printable(text, keep + NAME_MARKS)


def quoted(text: str, most: int = 48) -> str:
    """Quote a caller's text for a sentence: printable, and cut short if it is long."""
    return f'"{printable(text[:most])}{"…" if len(text) > most else ""}"'


def listed(items: Sequence[str], most: int = 8) -> str:
    """Join the first few items for a sentence."""
    rest = f" and {len(items) - most} more" if len(items) > most else ""
    return ", ".join(items[:most]) + rest
