"""Chooses the seats and options of the games to play."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from turnhall_ruleset import BadOptions, Choice, Dice, Flag, Info, Number, Option, Step, Text
from turnhall_ruleset.hosting import (
    AnyRuleset,
    Game,
    option_text,
    resolve_options,
    seat_option_name,
)
from turnhall_ruleset.hosting.guard import Guard


@dataclass(frozen=True)
class Setup:
    """A number of seats, and the options that are not left at their defaults."""

    seats: int
    options: Mapping[str, str]

    def start(self, ruleset: AnyRuleset, seed: str) -> Game:
        options = resolve_options(ruleset.info, self.options, self.seats)
        return Game.start(ruleset, self.seats, options, seed)

    def raw_start(self, ruleset: AnyRuleset, dice: Dice) -> Step[Any]:
        """Start with these dice, and none of the service's packing."""
        options = resolve_options(ruleset.info, self.options, self.seats)
        with Guard(ruleset, "start", BadOptions):
            return ruleset.start(self.seats, options, dice)

    def changed(self, name: str, value: str) -> "Setup":
        return Setup(self.seats, {**self.options, name: value})

    @property
    def has_seat_options(self) -> bool:
        return any("@" in name for name in self.options)

    def __str__(self) -> str:
        options = [f"{name}={value}" for name, value in self.options.items()]
        return ", ".join([f"{self.seats} seat{'s' * (self.seats != 1)}", *options])


def options_of(info: Info, seats: Iterable[int]) -> dict[str, Option]:
    """Return the options of the table and of these seats, by their names in a record."""
    of_seats = {
        seat_option_name(each.name, seat): each for seat in seats for each in info.seat_options
    }
    return {option.name: option for option in info.options} | of_seats


def covering(
    info: Info, counts: Sequence[int], fixed: Mapping[str, str], quick: bool
) -> list[Setup]:
    """Return each seat count, and each edge of each option with the fewest and the most seats.

    A quick check leaves out the counts between, and plays the edges with the fewest seats only.
    """
    ends = sorted({counts[0], counts[-1]})
    setups = [Setup(seats, fixed) for seats in (ends if quick else counts)]
    for seats in ends[:1] if quick else ends:
        setups += nearby(info, Setup(seats, fixed))
    return setups


def mixed(
    info: Info, counts: Sequence[int], fixed: Mapping[str, str], dice: Dice
) -> Iterator[Setup]:
    """Yield, for ever, the defaults and a random mix of options by turns."""
    while True:
        yield Setup(counts[dice.below(len(counts))], fixed)
        seats = counts[dice.below(len(counts))]
        # If every seat chose, most mixes would clash in a game that gives each choice out once.
        choosers = [seat for seat in range(seats) if dice.below(2)]
        options = options_of(info, choosers).items()
        chosen = {name: _any_value(option, dice) for name, option in options if name not in fixed}
        yield Setup(seats, {**fixed, **chosen})


def nearby(info: Info, setup: Setup) -> Iterator[Setup]:
    """Yield a set-up with each edge, in turn, of each option that it leaves at its default.

    The last seat stands for all seats.
    """
    for name, option in options_of(info, [setup.seats - 1]).items():
        for value in _edges(option) if name not in setup.options else ():
            if value != option_text(option.default):
                yield setup.changed(name, value)


def with_other_secrets(
    ruleset: AnyRuleset, setup: Setup, seed: str
) -> Iterator[tuple[int | None, Game]]:
    """Yield the start with each edge of each secret option, and the seat whose option it is."""
    for name, option in options_of(ruleset.info, range(setup.seats)).items():
        owner = name.partition("@")[2]
        for value in _edges(option) if option.secret else ():
            with suppress(BadOptions):
                yield int(owner) if owner else None, setup.changed(name, value).start(ruleset, seed)


def _edges(option: Option) -> list[str]:
    match option:
        case Flag():
            return ["false", "true"]
        case Number():
            return [str(end) for end in sorted({option.low, option.high})]
        case Choice():
            return list(option.choices)
        case Text():
            return [option.default, *option.examples]


def _any_value(option: Option, dice: Dice) -> str:
    if isinstance(option, Number):
        return str(option.low + dice.below(option.high - option.low + 1))
    values = _edges(option)
    return values[dice.below(len(values))]
