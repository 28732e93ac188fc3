"""What the kit notes of a game as it plays."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from turnhall_ruleset import Info
from turnhall_ruleset.hosting.records import Record, RecordLine, write_record
from turnhall_ruleset.testing._setups import Setup


@dataclass(frozen=True)
class Transcript:
    """A game's set-up, its seats and moves, and the checksums of each position."""

    setup: Setup
    seed: str
    moves: list[tuple[int, str]] = field(default_factory=list)
    checksums: list[list[int]] = field(default_factory=list)

    def record(self, info: Info, moves: Sequence[tuple[int, str]]) -> str:
        """Write these moves, from this set-up, for `turnhall replay`."""
        return write_record(
            Record(
                ruleset=info.id,
                seats=self.setup.seats,
                options=dict(self.setup.options),
                version=info.version,
                seed=self.seed,
                lines=tuple(RecordLine(text, seat) for seat, text in moves),
            )
        )
