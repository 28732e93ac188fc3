"""What a game record holds."""

from collections.abc import Mapping
from dataclasses import dataclass, field

FORMAT = "1"
HEADERS = ("format", "ruleset", "version", "seats", "options", "seed")
LARGEST_RECORD = 512 * 1024


class BadRecord(Exception):
    """A record cannot be read or played. `line` counts from 1, and is 0 for the whole."""

    def __init__(self, line: int, why: str) -> None:
        super().__init__(f"line {line}: {why}" if line else why)
        self.line = line


@dataclass(frozen=True, slots=True)
class RecordLine:
    """A move, or with `act` one of the service's acts, such as `resign 1`."""

    text: str
    seat: int | None = None
    act: bool = False
    number: int = field(default=0, compare=False)


@dataclass(frozen=True, kw_only=True)
class Record:
    ruleset: str
    seats: int | None = None
    options: Mapping[str, str] = field(default_factory=dict)
    version: str = ""
    seed: str = ""
    lines: tuple[RecordLine, ...] = ()
    header_lines: Mapping[str, int] = field(default_factory=dict, compare=False)
    """Where each header stood, for a refusal to point at."""
