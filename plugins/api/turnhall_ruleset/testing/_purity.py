"""Checks that no method changes a state in place."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from turnhall_ruleset.hosting import Game, RulesetFault
from turnhall_ruleset.testing._anatomy import anatomy
from turnhall_ruleset.testing._results import Flaw
from turnhall_ruleset.testing._traces import difference, position

_ADVICE = (
    "The service keeps old states, so build a new one. (A cache inside a state must be a "
    "`cached_property`, or a dataclass field with `compare=False`.)"
)


class Purity:
    """Watches over the state of one position."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._anatomy = anatomy(game.state)

    @contextmanager
    def during(self, methods: str, *moves: tuple[int, str]) -> Iterator[None]:
        """Blame these methods for any change. That explains other failures, so it goes first."""
        try:
            yield
        except (Flaw, RulesetFault):
            self._verify(methods, moves)
            raise
        self._verify(methods, moves)

    def _verify(self, methods: str, moves: tuple[tuple[int, str], ...]) -> None:
        changed = anatomy(self._game.state) != self._anatomy
        if not (changed or self._anatomy.whole):
            changed = bool(difference(position(self._game), position(replace(self._game))))
        if changed:
            raise Flaw("purity", f"{methods} changed a state in place. {_ADVICE}", *moves) from None
