"""The boundary around a plugin's code: a refusal passes, and all else becomes a fault."""

from types import TracebackType
from typing import Any, TypeAlias

from turnhall_ruleset._ruleset import Ruleset
from turnhall_ruleset.hosting.time_limit import TimedOut, TimeLimit

AnyRuleset: TypeAlias = Ruleset[Any, Any]


class RulesetFault(Exception):
    """A ruleset raised or returned nonsense. The text may hold secrets: it is for the log."""


_PASSING = RulesetFault, TimedOut, KeyboardInterrupt


class Guard:
    """A `with` block that turns whatever a ruleset raises, but for `allowed`, into a fault."""

    __slots__ = ("_allowed", "_method", "_ruleset")

    def __init__(self, ruleset: AnyRuleset, method: str, *allowed: type[Exception]) -> None:
        self._ruleset = ruleset
        self._method = method
        self._allowed = allowed

    def __enter__(self) -> None:
        TimeLimit.calls += 1

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        # `sys.exit()` in a plugin is a fault like any other.
        if error is None or isinstance(error, (*_PASSING, *self._allowed)):
            return
        where = f"{self._ruleset.info.id}.{self._method}"
        raise RulesetFault(f"{where} failed: {type(error).__name__}: {error}") from error


def implements(ruleset: AnyRuleset, method: str) -> bool:
    """Whether a ruleset has written one of the optional methods."""
    return getattr(type(ruleset), method) is not getattr(Ruleset, method)
