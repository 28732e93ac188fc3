"""Fills in forms at the edges of each field. `play` may refuse those, but must not crash."""

from collections.abc import Iterator, Sequence

from turnhall_ruleset import Choice, Dice, Filled, Flag, Form, Number, Pick, Text
from turnhall_ruleset._forms import Field, filled_at_random, most_picks
from turnhall_ruleset.hosting import Game, RulesetFault, quoted
from turnhall_ruleset.hosting.forms import LONGEST_TEXT, write_form
from turnhall_ruleset.testing._results import Flaw
from turnhall_ruleset.testing._steps import Transition, some, try_step

# Any player may type these. Each trips up rules that format, split, convert or index their text.
_AWKWARD_TEXTS = (
    "",
    "  ",
    "{0} {name} %s %(x)d",
    '"a" \\ b=c, [d] # e',
    "<b>&amp;</b> (*",
    "-1",
    "é ß 漢字 שלום 🎲",
    "x" * LONGEST_TEXT,
)
_TRIES_FOR_A_BASE = 10
_EDGES_AT_FIRST = 60
_EDGES_LATER = 4


class FormFiller:
    """Tries a form thoroughly until `play` has taken it once, and from then on a little."""

    def __init__(self) -> None:
        self._taken: dict[str, bool] = {}

    def never_taken(self) -> list[str]:
        return [name for name, taken in self._taken.items() if not taken]

    def fillings(self, game: Game, seat: int, luck: Dice) -> dict[str, Transition | None]:
        """Return the notations of some, each with its step, or with `None` if it is refused."""
        tried: dict[str, Transition | None] = {}
        for name, form in game.legal(seat).forms.items():
            most = _EDGES_LATER if self._taken.get(name) else _EDGES_AT_FIRST
            base = _base(game, seat, form, luck)
            texts = map(write_form, [base, *some(_varied(form, base), most, luck)])
            steps = {text: _sent(game, seat, text) for text in texts}
            self._taken[name] = self._taken.get(name, False) or any(steps.values())
            tried |= steps
        return tried


def any_filling(game: Game, seat: int, dice: Dice) -> str | None:
    """Return the notation of one of the seat's forms, filled in at random, if `play` takes it."""
    [form] = some(game.legal(seat).forms.values(), 1, dice)
    text = write_form(filled_at_random(form, dice))
    return text if _sent(game, seat, text) else None


def _base(game: Game, seat: int, form: Form, luck: Dice) -> Filled:
    """Look for a legal filling, so that an edge is not refused for the sake of another field."""
    own = game.sample(seat, luck)
    if (sampled := game.filled(seat, own)) and sampled.name == form.name:
        return sampled
    for _ in range(_TRIES_FOR_A_BASE):
        if _sent(game, seat, write_form(filled := filled_at_random(form, luck))):
            break
    return filled


def _varied(form: Form, base: Filled) -> Iterator[Filled]:
    for field in form.fields:
        for value in _edges(field):
            yield Filled(form.name, {**base.values, field.name: value})


def _edges(field: Field) -> Sequence[object]:
    match field:
        case Flag():
            return [False, True]
        case Number():
            return [field.low, field.high]
        case Choice():
            return field.choices
        case Text():
            return [field.default, *field.examples, *_AWKWARD_TEXTS]
        case Pick():
            among, counts = tuple(field.among), (field.least, most_picks(field))
            return [items[:count] for items in (among, among[::-1]) for count in counts]


def _sent(game: Game, seat: int, text: str) -> Transition | None:
    try:
        if step := try_step(game, seat, text):
            step.after.sight(None)
            step.after.sight(seat)
    except (Flaw, RulesetFault) as fault:
        raise Flaw(
            "forms",
            f"Seat {seat} sent {quoted(text)}, which the form's fields allow. Play it, or raise "
            f"IllegalMove. Instead, {fault}",
            (seat, text),
        ) from fault.__cause__
    return step
