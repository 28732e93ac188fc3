"""What the kit says when it has finished."""

from dataclasses import dataclass


class CheckFailed(AssertionError):
    """A ruleset failed a check."""

    def __init__(self, check: str, reason: str, record: str = "") -> None:
        super().__init__(check, reason, record)
        self.check = check
        """The name of the check, such as `leaks`."""
        self.reason = reason
        self.record = record
        """A game that leads to the fault, for `turnhall replay`; empty if no one game shows it."""

    def __str__(self) -> str:
        shown = f"\n\nThis record leads to it:\n\n{self.record}" if self.record else ""
        return f"[{self.check}] {self.reason}{shown}".rstrip()


class NotChecked(UserWarning):
    """A ruleset passed, but there was a check that the kit could not make."""


@dataclass(frozen=True, kw_only=True)
class Report:
    """What a ruleset passed."""

    ruleset: str
    version: str
    games: int
    moves: int
    leaks_checked: bool
    """Whether the whole check for leaks ran. A game that hides something needs `redeal` for it."""
    refused: tuple[str, ...]
    """Each set-up for which the game raised `BadOptions`, with its reason."""
    unchecked: tuple[str, ...]
    """A sentence for each check that could not be made."""

    def __str__(self) -> str:
        games = f"{self.games:,} game{'s' * (self.games != 1)}"
        moves = f"{self.moves:,} move{'s' * (self.moves != 1)}"
        lines = [f"{self.ruleset} version {self.version} passed: {games}, {moves}."]
        lines += [f"  Refused to start with {refusal}" for refusal in self.refused]
        lines += [f"  {sentence}" for sentence in self.unchecked]
        return "\n".join(lines)


class Flaw(Exception):
    """A failure on its way up from a check, which does not know the game that led there."""

    def __init__(self, check: str, reason: str, *moves: tuple[int, str]) -> None:
        super().__init__(reason)
        self.check = check
        self.reason = reason
        self.moves = moves
        """The seats and moves that lead on from the position under test to the fault."""
