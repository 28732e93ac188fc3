"""Plays one random game, and decides how closely each of its steps is checked."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from turnhall_ruleset import Dice
from turnhall_ruleset.hosting import NOBODY, AnyRuleset, Game, forfeit_notation, implements
from turnhall_ruleset.testing._elsewhere import checksums
from turnhall_ruleset.testing._forms import any_filling
from turnhall_ruleset.testing._inspection import Experience, Inspector, as_flaws
from turnhall_ruleset.testing._moves import pick_move
from turnhall_ruleset.testing._purity import Purity
from turnhall_ruleset.testing._steps import (
    TIME_IS_UP,
    Action,
    Transition,
    can_move,
    method_of,
    take_step,
    try_step,
)
from turnhall_ruleset.testing._transcript import Transcript

# Step n is studied with a chance of this in n, so a long game costs little more than a short one.
_STUDIED = 6
_QUICKLY_STUDIED = 3
# So are this many steps in a game that are the first of their kind, as a rare card's would be,
_NOVELTIES = 6
# and the first few steps that lead from each sort of turn to each other sort.
_STUDIES_OF_A_SHAPE = 4
# A quick check makes even the cheap checks only on this many steps of a game, and on those studied.
_QUICKLY_WATCHED = 60
# Against 1 for an optional seat or the timer. Rounds then often finish, and often run out of time.
_WEIGHT_OF_A_WAITED_SEAT = 3
# The chance of a forfeit falls as a game goes on, so that most games have one or two.
_FORFEIT_RARITY = 2
_FILLING_RARITY = 4


@dataclass
class Series:
    """What the games of one check share."""

    ruleset: AnyRuleset
    quick: bool
    experience: Experience
    kinds_studied: set[tuple[str, ...]] = field(default_factory=set)
    shapes_studied: Counter[tuple[object, ...]] = field(default_factory=Counter)


class Trial:
    """One game. Every step gets the cheap checks, and a sample of them is studied."""

    def __init__(self, series: Series, transcript: Transcript) -> None:
        self.transcript = transcript
        self.latest: Action | None = None
        """The step that was last put to the test."""
        self.under_way: Action | None = None
        """That step, until it is in the transcript."""
        self._series = series
        self._player = Dice(f"{transcript.seed} moves")
        self._luck = Dice(f"{transcript.seed} checks")
        self._inspector = Inspector(series.ruleset, series.experience, self._luck)
        self._forfeited: set[int] = set()
        self._novelties = 0

    def run(self, most_steps: int) -> bool:
        """Return whether the game ended; or raise `Flaw`, or `BadOptions` if it cannot start."""
        with as_flaws():
            game = self._start()
            self._inspector.look_at(game)
            self.transcript.checksums.append(checksums(game))
            self._inspector.study_start(game, self.transcript.setup)
            while not game.outcome and game.moves_made < most_steps:
                game = self._advance(game)
        return game.outcome is not None

    def afresh(self) -> "Trial":
        return Trial(self._series, Transcript(self.transcript.setup, self.transcript.seed))

    def rehearse(self, actions: Sequence[Action], last: Action | None) -> None:
        """Make those of the steps that can be made, and then study `last` or another."""
        with as_flaws():
            game = self._start()
            for action in actions:
                if step := self._fitted(game, *action):
                    game = self._note(step)
            if not game.outcome:
                purity = self._inspector.purity(game)
                step = (last and self._attempt(game, purity, last)) or self._choose(game, purity)
                self.latest = step.action
                self._study(step, purity)
                self._inspector.watch_announcement(step)

    def _start(self) -> Game:
        return self.transcript.setup.start(self._series.ruleset, self.transcript.seed)

    def _advance(self, game: Game) -> Game:
        purity = self._inspector.purity(game)
        studied = _QUICKLY_STUDIED if self._series.quick else _STUDIED
        sampled = self._luck.below(game.moves_made + 1) < studied
        if sampled:
            self._study_interruption(game, purity)
        step = self._choose(game, purity)
        watched = not self._series.quick or game.moves_made < _QUICKLY_WATCHED
        if step.after.outcome or (sampled and game.moves_made < studied) or self._is_novel(step):
            self._study(step, purity)
        elif sampled:
            self._study(step, purity, routine=True)
        elif watched:
            self._inspector.look_at(step.after, step.action)
            self._inspector.glance(step, purity)
        self._inspector.watch_announcement(step)
        if watched:
            self.transcript.checksums.append(checksums(step.after))
        return self._note(step)

    def _choose(self, game: Game, purity: Purity) -> Transition:
        """Let a seat that is waited for move, or one that is free to, or the timer run out.

        Now and then a seat forfeits instead, unless that would leave the rest of the game unplayed.
        """
        if forfeit := self._any_forfeit(game, _FORFEIT_RARITY * (game.moves_made + 3)):
            step = self._attempt(game, purity, forfeit)
            if step and not step.after.outcome:
                return step
        turn = game.turn
        free = [seat for seat in turn.optional if seat not in self._forfeited]
        others = [seat for seat in free if can_move(game, seat)] + ([NOBODY] if turn.timer else [])
        actors = [*game.to_move * _WEIGHT_OF_A_WAITED_SEAT, *others]
        action = TIME_IS_UP
        if (seat := actors[self._player.below(len(actors))]) != NOBODY:
            action = seat, self._pick(game, seat, purity)
        self.latest = self.under_way = action
        with purity.during(f"`{method_of(action)}`", action):
            return take_step(game, *action)

    def _pick(self, game: Game, seat: int, purity: Purity) -> str:
        """A game's `sample_move` may avoid a form, as one that keeps its bots from talking does."""
        has_forms = game.legal(seat).forms and "forms" not in self._series.experience.passed_over
        if has_forms and not self._player.below(_FILLING_RARITY):
            with purity.during("`play`"):
                if text := any_filling(game, seat, self._player):
                    return text
        with purity.during("`sample_move`"):
            return pick_move(game, seat, self._player)

    def _study_interruption(self, game: Game, purity: Purity) -> None:
        """Study a timer or a forfeit, which may come at any moment, and then leave it aside."""
        action = self._any_forfeit(game, rarity=2) or (TIME_IS_UP if game.turn.timer else None)
        if action and (step := self._attempt(game, purity, action)):
            self._study(step, purity, routine=not self._is_rare(step))
        self.under_way = None

    def _any_forfeit(self, game: Game, rarity: int) -> Action | None:
        if not implements(game.ruleset, "on_forfeit") or self._player.below(rarity):
            return None
        seats = [seat for seat in range(game.seats) if seat not in self._forfeited]
        seat = seats[self._player.below(len(seats))]
        return NOBODY, forfeit_notation([seat], timed_out=bool(self._player.below(2)))

    def _attempt(self, game: Game, purity: Purity, action: Action) -> Transition | None:
        self.latest = self.under_way = action
        with purity.during(f"`{method_of(action)}`", action):
            return self._fitted(game, *action)

    def _fitted(self, game: Game, seat: int, text: str) -> Transition | None:
        """Make a step if the service would allow it here, if need be as another seat's move."""
        if seat == NOBODY:
            leaving = _leaving(seat, text)
            step = None if leaving & self._forfeited else try_step(game, seat, text)
            anybody_left = len(self._forfeited | leaving) < game.seats
            return step if step and (anybody_left or step.after.outcome) else None
        for mover in sorted(game.movers, key=lambda other: other != seat):
            legal = game.legal(mover)
            if text in legal.moves:
                return take_step(game, mover, text)
            if (legal.partial or legal.forms) and (step := try_step(game, mover, text)):
                return step
        return None

    def _note(self, step: Transition) -> Game:
        self.transcript.actions.append(step.action)
        self._forfeited |= _leaving(*step.action)
        self.under_way = None
        return step.after

    def _study(self, step: Transition, purity: Purity, routine: bool = False) -> None:
        self._inspector.look_at(step.after, step.action)
        self._inspector.study(step, purity, routine)
        self._series.kinds_studied.add(_kind(step))
        self._series.shapes_studied[_shape(step)] += 1

    def _is_rare(self, step: Transition) -> bool:
        return self._series.shapes_studied[_shape(step)] < _STUDIES_OF_A_SHAPE

    def _is_novel(self, step: Transition) -> bool:
        if self._is_rare(step):
            return True
        if self._novelties >= _NOVELTIES or _kind(step) in self._series.kinds_studied:
            return False
        self._novelties += 1
        return True


def _leaving(seat: int, text: str) -> set[int]:
    return set(map(int, text.split()[1:])) if seat == NOBODY else set()


def _kind(step: Transition) -> tuple[str, ...]:
    """What sort of step this is: its notation and events, less every word with a digit."""
    texts = [step.form.name if step.form else step.text]
    texts += [] if step.is_talk else [event.text for event in step.after.events]
    return tuple(re.sub(r"\S*\d\S*", "", text) for text in texts)


def _shape(step: Transition) -> tuple[object, ...]:
    """Who made a step, with what forms on offer, and between what sorts of turn."""
    turns = [
        (min(len(turn.waited_for), 2), bool(turn.optional), turn.secret, bool(turn.timer))
        for turn in (step.before.turn, step.after.turn)
    ]
    if not step.is_move:
        return step.action == TIME_IS_UP, *turns
    forms = tuple(step.before.legal(step.seat).forms), step.is_talk
    return step.seat in step.before.to_move, forms, step.starts_timer, *turns
