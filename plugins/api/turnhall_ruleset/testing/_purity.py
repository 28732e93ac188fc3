"""Checks that no method changes a state in place."""

import pickle
from collections.abc import Iterator
from contextlib import contextmanager

from turnhall_ruleset.hosting import Game, RulesetFault
from turnhall_ruleset.testing._anatomy import anatomy, pickled
from turnhall_ruleset.testing._results import Flaw
from turnhall_ruleset.testing._steps import Action
from turnhall_ruleset.testing._traces import position

_ADVICE = (
    "The service keeps old states, so build a new one. (A cache inside a state must be a "
    "`cached_property`, or a dataclass field with `compare=False`.)"
)


class Purity:
    """Watches over the state of one position."""

    def __init__(self, game: Game, skipped: bool) -> None:
        self._game = game
        self._skipped = skipped
        self._pickle = pickled(game.state)
        self._anatomy = anatomy(game.state) if self._pickle is None else None

    @contextmanager
    def during(self, methods: str, *actions: Action) -> Iterator[None]:
        """Blame these methods for any change. That explains other failures, so it goes first."""
        try:
            yield
        except (Flaw, RulesetFault):
            self._verify(methods, actions)
            raise
        self._verify(methods, actions)

    def _verify(self, methods: str, actions: tuple[Action, ...]) -> None:
        if not self._skipped and self._changed():
            raise Flaw(
                "purity", f"{methods} changed a state in place. {_ADVICE}", *actions
            ) from None

    def _changed(self) -> bool:
        now = pickled(self._game.state)
        if self._pickle and now:
            # A pickle also holds caches, so one that differs needs a closer look.
            before, self._pickle = self._pickle, now
            return now != before and _differ(before, now)
        if self._anatomy and self._anatomy != anatomy(self._game.state):
            return True
        if self._anatomy and self._anatomy.whole:
            return False
        return position(self._game) != position(self._game.afresh())


def _differ(before: bytes, after: bytes) -> bool:
    try:
        return anatomy(pickle.loads(before)) != anatomy(pickle.loads(after))
    except Exception:
        return True  # With no way to excuse it as a cache, a change is a change.
