"""One move of a random game, and the ways in which it might have gone otherwise."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from msgspec.structs import replace

from turnhall_ruleset import BadOptions, Dice, IllegalMove, Options, Step, UnreadableMove
from turnhall_ruleset.hosting import Game, RulesetFault, quoted
from turnhall_ruleset.hosting.guard import Guard
from turnhall_ruleset.hosting.packing import checked_event
from turnhall_ruleset.testing._results import Flaw

T = TypeVar("T")

REFUSALS = (IllegalMove, UnreadableMove)


@dataclass(frozen=True)
class Turn:
    """A seat's move, between two positions."""

    before: Game
    seat: int
    text: str
    after: Game

    @property
    def move(self) -> tuple[int, str]:
        return self.seat, self.text

    @property
    def may_be_taken_back(self) -> bool:
        return self.after.undoable and not self.after.outcome

    @property
    def kind(self) -> tuple[str, ...]:
        """What sort of move this is: its notation and events, less every word with a digit."""
        texts = [self.text, *(event.text for event in self.after.events)]
        return tuple(re.sub(r"\S*\d\S*", "", text) for text in texts)

    def alternatives(self, most: int, luck: Dice) -> Iterator["Turn"]:
        """Yield a few of the other moves that the seat could have made."""
        others = [text for text in self.before.legal(self.seat).moves if text != self.text]
        for text in some(others, most, luck):
            yield take_turn(self.before, self.seat, text)

    def raw_step(self, dice: Dice) -> Step[Any]:
        """Make the move again, with these dice and none of the service's packing."""
        rules, state = self.before.ruleset, self.before.state
        with Guard(rules, "play"):
            return rules.play(state, self.seat, rules.parse(state, self.seat, self.text), dice)


def take_turn(game: Game, seat: int, text: str) -> Turn:
    """Play a move that the ruleset has offered."""
    try:
        return Turn(game, seat, text, game.play(seat, text))
    except REFUSALS as refusal:
        reason = f"Seat {seat} is offered {quoted(text)}, and then refused it: {refusal}"
        raise Flaw("moves", reason, (seat, text)) from None
    except RulesetFault as fault:
        raise Flaw("errors", str(fault), (seat, text)) from fault.__cause__


def raw_start(game: Game, options: Options, dice: Dice) -> Step[Any]:
    """Start a game again, with these dice and none of the service's packing."""
    with Guard(game.ruleset, "start", BadOptions):
        return game.ruleset.start(game.seats, dict(options), dice)


def rerolls(game: Game, redo: Callable[[Dice], Step[Any]], most: int, luck: Dice) -> Iterator[Game]:
    """Yield the step that led to `game` again, each time with just one of its rolls changed.

    A new seed would change an observer's own cards too, and leave nothing to compare.
    """
    counter = _LoadedDice(game, loaded=-1, luck=luck)
    redo(counter)
    for roll in some(range(counter.rolls), most, luck):
        try:
            made = redo(_LoadedDice(game, roll, luck))
        except BadOptions:
            continue
        with Guard(game.ruleset, "play" if game.moves_made else "start"):
            events = [checked_event(event, game.ruleset.info, game.seats) for event in made.events]
        yield replace(game.with_state(made.state), notation=game.notation, events=tuple(events))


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
