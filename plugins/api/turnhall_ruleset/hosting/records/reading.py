"""Reads a record's headers and moves. Only a title and comments are passed over."""

import difflib
import json
import re
import unicodedata
from collections.abc import Iterator

from turnhall_ruleset._text import quoted
from turnhall_ruleset.hosting.records import decoding
from turnhall_ruleset.hosting.records.decoding import QUOTATION
from turnhall_ruleset.hosting.records.model import FORMAT, HEADERS, BadRecord, Record, RecordLine
from turnhall_ruleset.hosting.records.other_formats import explain_other_format

_LONGEST_LINE = 10_000

_HEADER = re.compile(r"(\w++)[\s\udca0]*+[:：]\s*+(.*)", re.DOTALL)
_OPTION = re.compile(rf"([^\s=]++)\s*+=\s*+({QUOTATION}|\S*+)\s*+")
_MOVE = re.compile(
    r"(?:\d++[.)．]++(?:\s++|(?=[^\W\d]|[@!])))?(?:[@＠](?P<seat>\d{1,4})\s++)?(?P<text>.+)",
    re.DOTALL,
)


def read_record(source: bytes | str) -> Record:
    """Read a record from a file's bytes or from text; or raise `BadRecord`."""
    return next(filter(None, read_by_lines(source)))


def read_by_lines(source: bytes | str) -> Iterator[Record | None]:
    """Yield `None` for each line and then the record, so that a server can pause between."""
    try:
        yield from _read(source)
    except BadRecord:
        if explanation := explain_other_format(decoding.beginning(source)):
            raise BadRecord(0, explanation) from None
        raise


def _read(source: bytes | str) -> Iterator[Record | None]:
    headers: dict[str, str] = {}
    where: dict[str, int] = {}
    lines: list[RecordLine] = []
    for number, text in decoding.numbered_lines(source):
        yield None
        if not text:
            continue
        if len(text) > _LONGEST_LINE:
            raise BadRecord(number, f"a line is at most {_LONGEST_LINE} characters long")
        if (header := _header(number, text, among_moves=bool(lines))) is not None:
            name, value = header
            if name in headers:
                raise BadRecord(number, f"the header {name} already stands on line {where[name]}")
            if name == "format" and value != FORMAT:
                raise BadRecord(number, f"this release reads format {FORMAT}, not {quoted(value)}")
            headers[name], where[name] = value, number
        elif headers:
            lines.append(_line(number, decoding.as_western(text).strip()))
    if not headers.get("ruleset"):
        raise BadRecord(1, 'a record needs a header such as "ruleset: starslide" above its moves')
    yield Record(
        ruleset=headers["ruleset"],
        seats=_seats(where["seats"], headers["seats"]) if "seats" in headers else None,
        options=_options(where.get("options", 0), headers.get("options", "")),
        version=headers.get("version", ""),
        seed=_unquoted(where.get("seed", 0), headers.get("seed", "")),
        lines=tuple(lines),
        header_lines=where,
    )


def _header(number: int, text: str, among_moves: bool) -> tuple[str, str] | None:
    found = _HEADER.fullmatch(text.lstrip("\udca0"))
    if found is None:
        return None
    name = unicodedata.normalize("NFKC", found[1]).casefold()
    value = found[2].strip("\udca0 ")
    if name not in HEADERS:
        # Taken for a title, a misspelt header would silently give another game.
        if not among_moves and (meant := difflib.get_close_matches(name, HEADERS, 1, 0.8)):
            raise BadRecord(number, f"there is no header {quoted(name)}; is it {meant[0]}?")
        return None
    if among_moves:
        raise BadRecord(number, f"the header {name} must stand above the first move")
    if name == "seed" and decoding.has_stray_bytes(value):
        raise BadRecord(number, "the seed must be exact, so save the record as UTF-8")
    value = decoding.as_western(value).strip()
    return name, value if name in ("seed", "options") else unicodedata.normalize("NFKC", value)


def _seats(number: int, text: str) -> int:
    if not (text.isdecimal() and len(text) <= 4):
        raise BadRecord(number, f"seats must be a whole number, not {quoted(text)}")
    return int(text)


def _options(number: int, text: str) -> dict[str, str]:
    options: dict[str, str] = {}
    while text:
        found = _OPTION.match(text)
        if found is None:
            raise BadRecord(number, f"an option is written name=value, not {quoted(text)}")
        if found[1] in options:
            raise BadRecord(number, f"the option {quoted(found[1])} is given twice")
        options[found[1]] = _unquoted(number, found[2])
        text = text[found.end() :]
    return options


def _line(number: int, text: str) -> RecordLine:
    found = _MOVE.fullmatch(text)
    assert found is not None
    seat = None if found["seat"] is None else int(found["seat"])
    if seat is None and found["text"].startswith("!"):
        return RecordLine(" ".join(found["text"][1:].casefold().split()), act=True, number=number)
    return RecordLine(_unquoted(number, found["text"]), seat, number=number)


def _unquoted(number: int, text: str) -> str:
    if not text.startswith('"'):
        return text
    try:
        return str(json.loads(text))
    except ValueError:
        raise BadRecord(number, "text in quotation marks must be one JSON string") from None
