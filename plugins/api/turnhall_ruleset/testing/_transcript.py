"""What the kit notes of a game as it plays."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from turnhall_ruleset import Info
from turnhall_ruleset.hosting import NOBODY
from turnhall_ruleset.hosting.records import Record, RecordLine, write_record
from turnhall_ruleset.testing._setups import Setup
from turnhall_ruleset.testing._steps import Action


@dataclass(frozen=True)
class Transcript:
    """A game's set-up, its steps, and the checksums of its positions from the first on."""

    setup: Setup
    seed: str
    actions: list[Action] = field(default_factory=list)
    checksums: list[list[int]] = field(default_factory=list)

    def record(self, info: Info, actions: Sequence[Action]) -> str:
        """Write these steps, from this set-up, for `turnhall replay`."""
        return write_record(
            Record(
                ruleset=info.id,
                seats=self.setup.seats,
                options=dict(self.setup.options),
                version=info.version,
                seed=self.seed,
                lines=tuple(_line(*action) for action in actions),
            )
        )


def _line(seat: int, text: str) -> RecordLine:
    return RecordLine(text, act=True) if seat == NOBODY else RecordLine(text, seat)
