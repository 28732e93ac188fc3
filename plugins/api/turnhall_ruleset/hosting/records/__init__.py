"""The text form of a game: headers, and then one move a line. It knows no rules."""

from turnhall_ruleset.hosting.records.model import LARGEST_RECORD, BadRecord, Record, RecordLine
from turnhall_ruleset.hosting.records.reading import read_by_lines, read_record
from turnhall_ruleset.hosting.records.writing import write_record

__all__ = [
    "LARGEST_RECORD",
    "BadRecord",
    "Record",
    "RecordLine",
    "read_by_lines",
    "read_record",
    "write_record",
]
