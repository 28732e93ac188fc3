"""Chooses the seats and options of the games to play."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from turnhall_ruleset import BadOptions, Choice, Dice, Flag, Info, Number, Option, Text
from turnhall_ruleset.hosting import AnyRuleset, Game, option_text, resolve_options


@dataclass(frozen=True)
class Setup:
    """A number of seats, and the options that are not left at their defaults."""

    seats: int
    options: Mapping[str, str]

    def start(self, ruleset: AnyRuleset, seed: str) -> Game:
        return Game.start(ruleset, self.seats, resolve_options(ruleset.info, self.options), seed)

    def __str__(self) -> str:
        options = [f"{name}={value}" for name, value in self.options.items()]
        return ", ".join([f"{self.seats} seat{'s' * (self.seats != 1)}", *options])


def covering(info: Info, counts: Sequence[int], fixed: Mapping[str, str]) -> list[Setup]:
    """Return each seat count, and each edge of each option with the fewest and the most seats."""
    setups = [Setup(seats, fixed) for seats in counts]
    for seats in sorted({counts[0], counts[-1]}):
        setups += nearby(info, Setup(seats, fixed))
    return setups


def mixed(
    info: Info, counts: Sequence[int], fixed: Mapping[str, str], dice: Dice
) -> Iterator[Setup]:
    """Yield, for ever, the defaults and a random mix of options by turns."""
    while True:
        yield Setup(counts[dice.below(len(counts))], fixed)
        options = {option.name: _any_value(option, dice) for option in _free(info, fixed)}
        yield Setup(counts[dice.below(len(counts))], {**fixed, **options})


def nearby(info: Info, setup: Setup) -> Iterator[Setup]:
    """Yield a set-up with each edge, in turn, of each option that it leaves at its default."""
    for option in _free(info, setup.options):
        for value in _edges(option):
            if value != option_text(option.default):
                yield Setup(setup.seats, {**setup.options, option.name: value})


def with_other_secrets(ruleset: AnyRuleset, setup: Setup, seed: str) -> Iterator[Game]:
    """Yield the start of a game with each edge, in turn, of each secret option."""
    for option in ruleset.info.options:
        for value in _edges(option) if option.secret else ():
            with suppress(BadOptions):
                yield Setup(setup.seats, {**setup.options, option.name: value}).start(ruleset, seed)


def _free(info: Info, fixed: Mapping[str, str]) -> list[Option]:
    return [option for option in info.options if option.name not in fixed]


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
