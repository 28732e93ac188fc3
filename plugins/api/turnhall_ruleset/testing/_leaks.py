"""Checks a game for leaks against its own `redeal`, and `redeal` against the game.

`redeal` says what is secret. Two states are *alike* to an observer if the same dice redeal them
to the same state, and then nothing that the observer is sent may differ between them.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from turnhall_ruleset import Dice
from turnhall_ruleset.hosting import Game, quoted
from turnhall_ruleset.hosting.guard import Guard
from turnhall_ruleset.testing._anatomy import anatomy
from turnhall_ruleset.testing._refusals import Attempt, answer
from turnhall_ruleset.testing._results import Flaw
from turnhall_ruleset.testing._telling import told_apart
from turnhall_ruleset.testing._traces import (
    Observer,
    difference,
    future,
    heard,
    position,
    shown,
    who,
)
from turnhall_ruleset.testing._turn import Turn, take_turn

_TWINS = 2
_LOOK_AHEAD = 12
_SAME_DICE = "alike"


@dataclass
class Spy:
    """Tries to learn a secret, from the place of one observer."""

    observer: Observer
    luck: Dice
    saw_change: bool = False
    """Whether `redeal` has changed any state for this observer."""
    _known: dict[Game, object] = field(default_factory=dict)

    def glance(self, game: Game) -> None:
        """Make the cheapest check: that one redealt twin looks the same."""
        self._compare_sights(game, self._twin(game), ())

    def check_position(self, game: Game, attempts: Sequence[Attempt]) -> list[Game]:
        """Compare a position with a few redealt twins, and return those that differ from it."""
        # A game may show all at its end, and no bot asks for a redeal then.
        if game.outcome:
            return []
        twins = [self._twin(game) for _ in range(_TWINS)]
        original = _identity(game)
        twins = [twin for twin in twins if _identity(twin) != original]
        self.saw_change |= bool(twins)
        for twin in twins:
            self._compare_sights(game, twin, attempts if twin is twins[0] else ())
            if self._knowledge(twin) != self._knowledge(game):
                raise Flaw(
                    "redeal",
                    f"`redeal` for {who(self.observer)} gives different results, with the same "
                    "dice, for a state and for one redealt from it. So it depends on what is "
                    "hidden: sort before you shuffle, and take all chance from `dice`.",
                )
        return twins

    def check_twin_turn(self, turn: Turn, twin: Game) -> None:
        """Make the move in a redealt twin too or, if it cannot be made there, another."""
        same = answer(twin, *turn.move) is None
        text = turn.text if same else twin.sample(turn.seat, self.luck)
        other = take_turn(twin, turn.seat, text).after
        cause = "with the secrets dealt otherwise" + ("" if same else f" and {quoted(text)} played")
        self.check_steps(turn.after, [other], cause, may_know=not same)
        if same and turn.may_be_taken_back and self.observer is not None:
            self._check_undoable(turn, other)

    def check_steps(
        self, game: Game, others: Iterable[Game], cause: str, *, may_know: bool = False
    ) -> None:
        """Compare the step that led to `game` with others that differ from it by one `cause`.

        With `may_know`, `redeal` may keep a difference that the observer is not shown.
        """
        for other in others:
            # Events cannot give away a secret if the two steps leave the very same state.
            if game.outcome or other.outcome or _identity(game) == _identity(other):
                continue
            if self._knowledge(game) == self._knowledge(other):
                self._compare_sights(game, other, ())
                self._compare_events(game, other, cause)
            elif not may_know and self._received(game) == self._received(other):
                raise Flaw(
                    "redeal",
                    f"`redeal` keeps something that {who(self.observer)} has not been shown. The "
                    f"last step looks the same to that observer {cause}, yet the same dice redeal "
                    "the two states differently. Deal anew all that is hidden, sealed moves too, "
                    "and sort before you shuffle.",
                )

    def _compare_sights(self, game: Game, twin: Game, attempts: Sequence[Attempt]) -> None:
        for watcher in self._guises():
            if found := told_apart(game, twin, watcher, attempts):
                raise Flaw(
                    "leaks",
                    f"{self._subject(watcher)} can tell apart two states that differ only in what "
                    "`redeal` hides from it. Either a secret shows, or `redeal` changes something "
                    f"that is known. See {found}",
                )

    def _compare_events(self, game: Game, other: Game, cause: str) -> None:
        for watcher in self._guises():
            if found := difference(heard(game, watcher), heard(other, watcher)):
                raise Flaw(
                    "leaks",
                    f"{self._subject(watcher)} hears something else {cause}, though the states "
                    "differ only in what `redeal` hides from it. Either an event tells a secret, "
                    f"or it tells something public that the state must keep. See {found}",
                )

    def _check_undoable(self, turn: Turn, other: Game) -> None:
        for watcher in self._guises():
            ends = [shown(game, watcher) | heard(game, watcher) for game in (turn.after, other)]
            if found := difference(*ends):
                raise Flaw(
                    "undo",
                    f"{quoted(turn.text)} is marked undoable, but it shows {who(self.observer)} "
                    f"something that was hidden. See {found}",
                )

    def _guises(self) -> list[Observer]:
        """A player who leaves its token out is a spectator, so it learns all that one does."""
        return [None] if self.observer is None else [self.observer, None]

    def _subject(self, watcher: Observer) -> str:
        guise = "" if watcher == self.observer else ", by watching as a spectator,"
        return who(self.observer).capitalize() + guise

    def _received(self, game: Game) -> object:
        return [(shown(game, watcher), heard(game, watcher)) for watcher in self._guises()]

    def _knowledge(self, game: Game) -> object:
        if game not in self._known:
            self._known[game] = _identity(self._redealt(game, _SAME_DICE))
        return self._known[game]

    def _twin(self, game: Game) -> Game:
        return self._redealt(game, str(self.luck.below(2**64)))

    def _redealt(self, game: Game, seed: str) -> Game:
        with Guard(game.ruleset, "redeal"):
            return game.with_state(game.ruleset.redeal(game.state, self.observer, Dice(seed)))


def _identity(game: Game) -> object:
    """Return a value that is equal for equal states: their contents, or else how they behave."""
    inside = anatomy(game.state)
    return inside if inside.whole else (inside, position(game), future(game, _LOOK_AHEAD))
