"""What the kit says when it has finished."""

from dataclasses import dataclass

CHECKS = (
    "errors",
    "options",
    "moves",
    "forms",
    "refusals",
    "notation",
    "messages",
    "symbols",
    "purity",
    "packing",
    "scenes",
    "replay",
    "time",
    "ending",
    "openness",
    "leaks",
    "redeal",
    "undo",
)


class CheckFailed(AssertionError):
    """A ruleset failed a check. Its fields tell of the first, and `others` of any more."""

    def __init__(self, check: str, reason: str, record: str = "") -> None:
        super().__init__(check, reason, record)
        self.check = check
        """The name of the check, such as `leaks`."""
        self.reason = reason
        self.record = record
        """A game that leads to the fault, for `turnhall replay`; empty if no one game shows it."""
        self.others: tuple[CheckFailed, ...] = ()
        """One failure for each other check that failed."""

    def __str__(self) -> str:
        shown = f"\n\nThis record leads to it:\n\n{self.record}" if self.record else ""
        own = f"[{self.check}] {self.reason}{shown}".rstrip()
        return "\n\n".join([own, *(f"Also failed: {other}" for other in self.others)])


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
    skipped: tuple[str, ...] = ()
    """The names of the checks that the caller left out."""
    quick: bool = False

    def __str__(self) -> str:
        games = f"{self.games:,} game{'s' * (self.games != 1)}"
        moves = f"{self.moves:,} move{'s' * (self.moves != 1)}"
        lines = [f"{self.ruleset} version {self.version} passed: {games}, {moves}."]
        lines += [f"  Refused to start with {refusal}" for refusal in self.refused]
        lines += [f"  {sentence}" for sentence in self.unchecked]
        lines += [f"  Skipped: {', '.join(self.skipped)}."] if self.skipped else []
        lines += ["  This was a quick check, which can miss a rare fault."] * self.quick
        return "\n".join(lines)


class Flaw(Exception):
    """A failure on its way up from a check, which does not know the game that led there."""

    def __init__(self, check: str, reason: str, *actions: tuple[int, str]) -> None:
        super().__init__(reason)
        self.check = check
        self.reason = reason
        self.actions = actions
        """The steps that lead on from the position under test to the fault."""
