"""Writes a record that `read_record` gives back unchanged."""

import json
import re

from turnhall_ruleset.hosting.records.model import FORMAT, Record, RecordLine

_BARE_VALUE = re.compile(r"[\w.:/+-]+", re.ASCII)
# What the reader would take for a comment, act, seat, number, header or quotation, or would trim.
_AWKWARD_MOVE = re.compile(r'^[#!@＠"\s\ufeff]|\s[#\s]|\s$|^\d+[.)．]|^\w+\s*[:：]')


def write_record(record: Record) -> str:
    headers = {
        "format": FORMAT,
        "ruleset": record.ruleset,
        "version": record.version,
        "seats": record.seats,
        "options": " ".join(f"{name}={_value(text)}" for name, text in record.options.items()),
        "seed": record.seed and _value(record.seed),
    }
    head = [f"{name}: {value}" for name, value in headers.items() if value]
    return "\n".join([*head, "", *map(_line, record.lines)]) + "\n"


def _value(text: str) -> str:
    return text if _BARE_VALUE.fullmatch(text) else json.dumps(text, ensure_ascii=False)


def _line(line: RecordLine) -> str:
    if line.act:
        return f"!{line.text}"
    awkward = _AWKWARD_MOVE.search(line.text)
    move = json.dumps(line.text, ensure_ascii=False) if awkward else line.text
    return move if line.seat is None else f"@{line.seat} {move}"
