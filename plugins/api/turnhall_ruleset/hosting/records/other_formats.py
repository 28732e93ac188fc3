"""Recognises the game files that people most often take for a record."""

import re

_RULESET_HEADER = re.compile(r"(?:^|[\r\n])[^\w\r\n]*+ruleset\s*+:", re.IGNORECASE)
# Each format's name, what gives it away, and the start of a record of the same game.
_FORMATS = (
    (
        "an SGF file",
        re.compile(r"\(\s*;\s*[A-Z]{1,2}\s*\["),
        '"ruleset: openspiel-go", and then one move a line, such as "d4"',
    ),
    (
        "a PGN file",
        re.compile(r'\[\w+\s+"[^"\r\n]*"\s*\]|\b1\.\s*N?[a-h][34]\s+N?[a-h][56]\b'),
        '"ruleset: openspiel-chess", and then the moves, such as "e4", one a line with no tags',
    ),
)


def explain_other_format(text: str) -> str | None:
    """Say what a file that is no record is, and what a record needs, if its format is known."""
    if _RULESET_HEADER.search(text):
        return None
    for name, pattern, needs in _FORMATS:
        if pattern.search(text):
            return f"this is {name}, not a Turnhall record; a record needs a header such as {needs}"
    return None
