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
from turnhall_ruleset.testing._refusals import Attempt
from turnhall_ruleset.testing._results import Flaw
from turnhall_ruleset.testing._steps import (
    TIME_IS_UP,
    Transition,
    can_move,
    some,
    take_step,
    try_step,
)
from turnhall_ruleset.testing._telling import told_apart
from turnhall_ruleset.testing._traces import (
    Observer,
    difference,
    future,
    heard,
    position,
    received,
    shown,
    timer_heard,
    turn_shown,
    who,
)

_TWINS = 2
_TWINS_OF_AN_ANNOUNCEMENT = 40
_LOOK_AHEAD = 12
_SAME_DICE = "alike"
_ANSWERS_TRIED = 4
_POSITIONS_FOLLOWED = 16


@dataclass
class Spy:
    """Tries to learn a secret, from the place of one observer."""

    observer: Observer
    luck: Dice
    identities: dict[Game, object]
    """A cache, which the spies of one step share."""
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
        twins = [twin for twin in twins if not self._is_same(game, twin)]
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

    def check_announcement(self, step: Transition) -> None:
        """Make a step in many twins, since few may come to the same end by another's doing."""
        for _ in range(_TWINS_OF_AN_ANNOUNCEMENT):
            if other := self.step_in_twin(step, self._twin(step.before)):
                self.check_steps(step, [other], "with the secrets dealt otherwise", may_know=True)

    def step_in_twin(self, step: Transition, twin: Game) -> Transition | None:
        """Make the step in a redealt twin too or, if it is a move that cannot be made, another."""
        if same := try_step(twin, *step.action):
            return same
        if not step.is_move:
            raise Flaw(
                "leaks",
                f"`on_forfeit` answers {quoted(step.text)} with a Step or with None, depending on "
                f"what `redeal` hides from {who(self.observer)}. Everybody sees which it did.",
            )
        # In a secret turn, the twin may have other movers.
        seats = [seat for seat in twin.movers if seat != self.observer and can_move(twin, seat)]
        seats = seats if twin.turn.secret and self.observer != step.seat else [step.seat]
        for seat in seats if not step.is_talk else ():
            if other := try_step(twin, seat, step.text):
                return other
        for seat in some((seat for seat in seats if can_move(twin, seat)), 1, self.luck):
            if not (other := take_step(twin, seat, twin.sample(seat, self.luck))).is_talk:
                return other
        return None

    def check_twin_step(self, step: Transition, other: Transition) -> None:
        cause = "with the secrets dealt otherwise"
        if other.action != step.action:
            self.check_steps(step, [other], f"{cause}, where {instead(other, step)}", may_know=True)
        else:
            self.check_steps(step, [other], cause)
            self._check_turn_that_follows(step, other)

    def check_steps(
        self, step: Transition, others: Iterable[Transition], cause: str, *, may_know: bool = False
    ) -> None:
        """Compare a step with others that differ from it by one `cause`.

        With `may_know`, `redeal` may keep a difference that the observer is not shown.
        """
        game = step.after
        for other in others:
            # Events cannot give away a secret if the two steps leave the very same state.
            if game.outcome or other.after.outcome or self._is_same(game, other.after):
                continue
            if self._knowledge(game) == self._knowledge(other.after):
                self._compare_sights(game, other.after, ())
                self._compare_events(step, other, cause)
            elif not may_know and self._received(step) == self._received(other):
                raise Flaw(
                    "redeal",
                    f"`redeal` keeps something that {who(self.observer)} has not been shown. The "
                    f"last step looks the same to that observer {cause}, yet the same dice redeal "
                    "the two states differently. Deal anew all that is hidden, sealed moves too, "
                    "and sort before you shuffle.",
                )

    def check_undoable(self, step: Transition, other: Transition) -> None:
        """`other` is a step in a twin."""
        if self.observer is None or other.action != step.action or not step.may_be_taken_back:
            return
        # Where `redeal` still hides it, what shows is a leak, whether or not it can be undone.
        if not other.after.outcome and self._differ_in_secrets(step.after, other.after):
            return
        for watcher in self._guises():
            if found := difference(received(step, watcher), received(other, watcher)):
                raise Flaw(
                    "undo",
                    f"{quoted(step.text)} is marked undoable, but it shows {who(self.observer)} "
                    f"something that was hidden. See {found}",
                )

    def _check_turn_that_follows(self, step: Transition, other: Transition) -> None:
        """A secret may decide who moves next, but then the observer must be meant to learn it.

        So where the turns differ, let those who were singled out answer. If both games can come
        together again, as after a declined reaction, then only the turn has told the secret.
        """
        # Everybody sees when a secret turn ends, which depends on moves that `redeal` hides.
        if step.before.turn.secret or step.after.outcome or other.after.outcome:
            return
        turns = [turn_shown(one.after, self.observer) | timer_heard(one) for one in (step, other)]
        if not (found := difference(*turns)):
            return
        ours, theirs = _answered(step, other, self.luck), _answered(other, step, self.luck)
        if (
            any(self._differ_in_secrets(here, there) for here in ours for there in theirs)
            or self._is_silent_detour(step, ours[1:], other)
            or self._is_silent_detour(other, theirs[1:], step)
        ):
            raise Flaw(
                "leaks",
                f"The turn after the last step tells {who(self.observer)} something that `redeal` "
                "hides from it. Give the same turn whatever is hidden: ask every seat that might "
                f"hold a card, or open a secret turn whether or not one does. See {found}",
            )

    def _is_silent_detour(self, step: Transition, ends: list[Game], other: Transition) -> bool:
        """Whether no event announced a detour, and it can end in the other game's very sight.

        The states need not be alike then: they may have counted the extra steps.
        """
        told = [event for event in step.after.events if event.to.includes(self.observer)]
        sight = shown(other.after, self.observer)
        silent = all(event in other.after.events for event in told)
        return silent and any(shown(end, self.observer) == sight for end in ends)

    def _compare_sights(self, game: Game, twin: Game, attempts: Sequence[Attempt]) -> None:
        for watcher in self._guises():
            if found := told_apart(game, twin, watcher, attempts):
                raise Flaw(
                    "leaks",
                    f"{self._subject(watcher)} can tell apart two states that differ only in what "
                    "`redeal` hides from it. Either a secret shows, or `redeal` changes something "
                    f"that is known. See {found}",
                )

    def _compare_events(self, step: Transition, other: Transition, cause: str) -> None:
        for watcher in self._guises():
            if found := difference(heard(step, watcher), heard(other, watcher)):
                raise Flaw(
                    "leaks",
                    f"{self._subject(watcher)} hears something else {cause}, though the states "
                    "differ only in what `redeal` hides from it. Either an event tells a secret, "
                    f"or it tells something public that the state must keep. See {found}",
                )

    def _guises(self) -> list[Observer]:
        """A player who leaves its token out is a spectator, so it learns all that one does."""
        return [None] if self.observer is None else [self.observer, None]

    def _subject(self, watcher: Observer) -> str:
        guise = "" if watcher == self.observer else ", by watching as a spectator,"
        return who(self.observer).capitalize() + guise

    def _received(self, step: Transition) -> object:
        return [received(step, watcher) for watcher in self._guises()]

    def _differ_in_secrets(self, game: Game, other: Game) -> bool:
        return self._knowledge(game) == self._knowledge(other) and not self._is_same(game, other)

    def _is_same(self, game: Game, other: Game) -> bool:
        for each in game, other:
            if each not in self.identities:
                self.identities[each] = _identity(each)
        return self.identities[game] == self.identities[other]

    def _knowledge(self, game: Game) -> object:
        if game not in self._known:
            self._known[game] = _identity(self._redealt(game, _SAME_DICE))
        return self._known[game]

    def _twin(self, game: Game) -> Game:
        return self._redealt(game, str(self.luck.below(2**64)))

    def _redealt(self, game: Game, seed: str) -> Game:
        with Guard(game.ruleset, "redeal"):
            return game.with_state(game.ruleset.redeal(game.state, self.observer, Dice(seed)))


def instead(other: Transition, step: Transition) -> str:
    mover = "" if other.seat == step.seat else f" by seat {step.seat}, whose moving is a secret too"
    return f"seat {other.seat} plays {quoted(other.text)} instead of {quoted(step.text)}{mover}"


def _answered(step: Transition, other: Transition, luck: Dice) -> list[Game]:
    """Return where a step leads, and then its timer and the seats that `other` treats otherwise."""
    games = [step.after]
    for game in games:
        if len(games) >= _POSITIONS_FOLLOWED:
            break
        timer = game.turn.timer
        actions = [TIME_IS_UP] if timer and timer == step.after.turn.timer else []
        for seat in game.movers:
            # A mover who must try again is part of many a game of hidden pieces.
            singled_out = seat != step.seat and _part(game, seat) != _part(other.after, seat)
            if singled_out and can_move(game, seat):
                texts = list(game.legal(seat).moves) or [game.sample(seat, luck)]
                actions += [(seat, text) for text in some(texts, _ANSWERS_TRIED, luck)]
                break
        answers = [try_step(game, *action) for action in actions]
        games += [answer.after for answer in answers if answer and not answer.after.outcome]
    return games


def _part(game: Game, seat: int) -> tuple[bool, bool]:
    return seat in game.turn.waited_for, seat in game.turn.optional


def _identity(game: Game) -> object:
    """Return a value that is equal for equal states: their contents, or else how they behave."""
    inside = anatomy(game.state)
    return inside if inside.whole else (inside, position(game), future(game, _LOOK_AHEAD))
