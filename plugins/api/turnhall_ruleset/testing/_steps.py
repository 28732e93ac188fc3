"""One step of a game, and the ways in which it might have gone otherwise.

A step is a move, a timer that runs out, or a forfeit. The kit treats the three alike.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Self, TypeAlias, TypeVar

from msgspec.structs import replace

from turnhall_ruleset import BadOptions, Dice, Form, IllegalMove, Step, Text, UnreadableMove
from turnhall_ruleset.hosting import NOBODY, TIMER, Game, RulesetFault, quoted
from turnhall_ruleset.hosting.forms import form_named_in
from turnhall_ruleset.hosting.guard import Guard
from turnhall_ruleset.hosting.packing import checked_event
from turnhall_ruleset.testing._results import Flaw

T = TypeVar("T")

Action: TypeAlias = tuple[int, str]
"""A seat and its move; or `NOBODY` and the notation of a timer or a forfeit."""

TIME_IS_UP: Action = NOBODY, TIMER
REFUSALS = (IllegalMove, UnreadableMove)


@dataclass(frozen=True)
class Transition:
    """A step, between two positions."""

    before: Game
    seat: int
    text: str
    after: Game

    @classmethod
    def opening(cls, game: Game) -> Self:
        """Stand for the start of a game, which has no position before it."""
        return cls(game, NOBODY, "", game)

    @property
    def action(self) -> Action:
        return self.seat, self.text

    @property
    def is_move(self) -> bool:
        return self.seat != NOBODY

    @property
    def form(self) -> Form | None:
        return form_of(self.before, *self.action) if self.is_move else None

    @property
    def is_talk(self) -> bool:
        """Whether a seat only sent free text. It may be public, in any kind of turn."""
        has_text = self.form and any(isinstance(field, Text) for field in self.form.fields)
        return bool(has_text) and self.before.turn == self.after.turn

    @property
    def may_be_taken_back(self) -> bool:
        return self.after.undoable and not self.after.outcome

    @property
    def starts_timer(self) -> bool:
        old, new = self.before.turn.timer, self.after.turn.timer
        return new is not None and (self.action == TIME_IS_UP or not old or old.name != new.name)

    def raw_step(self, dice: Dice | None = None) -> Step[Any] | None:
        """Make the step again with none of the service's packing, by default with its own dice."""
        game, dice = self.before, dice or Dice(self.before.seed, self.after.moves_made)
        if not self.is_move:
            with Guard(game.ruleset, method_of(self.action)):
                return game.raw_act(self.text, dice)
        moves = game.legal(self.seat).moves
        with Guard(game.ruleset, "play"):
            move = moves[self.text] if self.text in moves else game.read(*self.action)
            return game.ruleset.play(game.state, self.seat, move, dice)


def method_of(action: Action) -> str:
    return "on_timer" if action == TIME_IS_UP else "on_forfeit" if action[0] == NOBODY else "play"


def form_of(game: Game, seat: int, text: str) -> Form | None:
    """Return the form of which this text is a filling, if it is no listed move."""
    legal = game.legal(seat)
    return None if text in legal.moves else form_named_in(text, legal.forms)


def can_move(game: Game, seat: int | None) -> bool:
    """A seat that is not waited for may be free to move, and yet have no move."""
    if seat is None or seat not in game.movers:
        return False
    legal = game.legal(seat)
    return bool(legal.moves or legal.forms or legal.partial)


def take_step(game: Game, seat: int, text: str) -> Transition:
    """Make a step that the ruleset has offered."""
    try:
        return _stepped(game, seat, text)
    except REFUSALS as refusal:
        reason = f"Seat {seat} is offered {quoted(text)}, and then refused it: {refusal}"
        raise Flaw("moves", reason, (seat, text)) from None


def try_step(game: Game, seat: int, text: str) -> Transition | None:
    """Make a step if it can be made here. A forfeit that is left to the service is no step."""
    if game.outcome or not (seat == NOBODY or seat in game.movers):
        return None
    try:
        return _stepped(game, seat, text)
    except REFUSALS:
        return None


def _stepped(game: Game, seat: int, text: str) -> Transition:
    try:
        after = game.replay(seat, text) if seat == NOBODY else game.play(seat, text)
    except RulesetFault as fault:
        raise Flaw("errors", str(fault), (seat, text)) from fault.__cause__
    return Transition(game, seat, text, after)


def other_moves(step: Transition, most: int, luck: Dice) -> list[Transition]:
    """Return a few of the other listed moves that the seat could have made."""
    others = [text for text in step.before.legal(step.seat).moves if text != step.text]
    return [take_step(step.before, step.seat, text) for text in some(others, most, luck)]


def rerolls(
    step: Transition, redo: Callable[[Dice], Step[Any] | None], most: int, luck: Dice
) -> Iterator[Transition]:
    """Yield a step again, each time with just one of its rolls changed.

    A new seed would change an observer's own cards too, and leave nothing to compare.
    """
    game = step.after
    if not game.rolled:
        return
    counter = _LoadedDice(game, loaded=-1, luck=luck)
    redo(counter)
    for roll in some(range(counter.rolls), most, luck):
        try:
            made = redo(_LoadedDice(game, roll, luck))
        except BadOptions:
            continue
        if made is None:
            continue
        with Guard(game.ruleset, "play" if game.moves_made else "start"):
            events = [checked_event(event, game.ruleset.info, game.seats) for event in made.events]
        after = replace(game.with_state(made.state), notation=game.notation, events=tuple(events))
        yield Transition(step.before if game.moves_made else after, *step.action, after)


def some(items: Iterable[T], most: int, luck: Dice) -> list[T]:
    """Return all of the items or, if there are more than `most`, a random sample."""
    pile = list(items)
    return pile if len(pile) <= most else [pile.pop(luck.below(len(pile))) for _ in range(most)]


class _LoadedDice(Dice):
    """The dice of the step that led to a position, except for one roll."""

    def __init__(self, game: Game, loaded: int, luck: Dice) -> None:
        super().__init__(game.seed, game.moves_made)
        self.rolls = 0
        self._loaded = loaded
        self._luck = luck

    def below(self, bound: int) -> int:
        value = super().below(bound)
        if self.rolls == self._loaded and bound > 1:
            value = (value + 1 + self._luck.below(bound - 1)) % bound
        self.rolls += 1
        return value
