"""Families of moves that are too large to list, such as three cards out of thirteen."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, TypeAlias, final

from turnhall_ruleset._dice import Dice
from turnhall_ruleset._options import Choice, Flag, Number, Option, Text


@dataclass(frozen=True)
class Pick:
    """Several items of a list. Players see each as `str(item)`, and `play` gets a tuple of them."""

    name: str
    among: Sequence[Any]
    """An item that stands here twice may be picked twice."""
    least: int = 1
    most: int | None = None
    """Unset for as many as there are."""
    _: KW_ONLY
    help: str = ""
    labels: Sequence[str] = ()
    """What to show for each item in place of its text, such as `player(seat)` for a seat."""


Field: TypeAlias = Option | Pick


@final
@dataclass(frozen=True)
class Form:
    """List this among the legal moves. `play` gets it as a `Filled`, and may still refuse that."""

    name: str
    fields: Sequence[Field]
    _: KW_ONLY
    help: str = ""


@dataclass(frozen=True)
class Filled:
    """A form as a player sent it. Every field has a value that it allows."""

    name: str
    values: Mapping[str, Any]


def most_picks(pick: Pick) -> int:
    return len(pick.among) if pick.most is None else min(pick.most, len(pick.among))


def filled_at_random(form: Form, dice: Dice) -> Filled:
    return Filled(form.name, {field.name: _any_value(field, dice) for field in form.fields})


def _any_value(field: Field, dice: Dice) -> object:
    match field:
        case Flag():
            return bool(dice.below(2))
        case Number():
            return field.low + dice.below(field.high - field.low + 1)
        case Choice():
            return field.choices[dice.below(len(field.choices))]
        case Text():
            texts = field.examples or [field.default]
            return texts[dice.below(len(texts))]
        case Pick():
            left = list(field.among)
            count = field.least + dice.below(most_picks(field) - field.least + 1)
            return tuple([left.pop(dice.below(len(left))) for _ in range(count)])
