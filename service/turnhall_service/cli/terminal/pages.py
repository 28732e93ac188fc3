"""Describes games: the list of them, and one's rules, options and forms."""

from collections.abc import Iterable, Sequence

from rich.padding import Padding
from rich.table import Table

from turnhall.v1.match_pb2 import Form
from turnhall.v1.ruleset_pb2 import Ruleset
from turnhall_service.cli.terminal import forms
from turnhall_service.cli.terminal.screen import Screen, plain


def show_rulesets(screen: Screen, rulesets: Sequence[Ruleset]) -> None:
    rows = [(each.id, _seats(each), _about(each)) for each in rulesets]
    screen.show(grid(rows, ["Game", "Players", "About"]))


def show_rules(screen: Screen, ruleset: Ruleset) -> None:
    screen.markdown(ruleset.rules or f"# {ruleset.title}\n\n{ruleset.summary}")


def show_choices(screen: Screen, ruleset: Ruleset) -> None:
    """List what `turnhall play` can be told about this game."""
    for kind, options in ("Option", ruleset.options), ("Seat option", ruleset.seat_options):
        rows = [(each.name, forms.allowed(each), each.default_value, each.help) for each in options]
        if rows:
            screen.gap()
            screen.show(grid(rows, [kind, "Values", "Default", "Meaning"]))
    if ruleset.bots:
        screen.gap()
        screen.show(grid([(each.name, each.help) for each in ruleset.bots], ["Bot", "Play"]))


def show_form(screen: Screen, form: Form) -> None:
    """Say how to type a form, and what each of its fields may hold."""
    screen.show(Padding(grid([(forms.usage(form), form.help)]), (0, 0, 0, 2)))
    several = len(form.fields) > 1
    rows = [
        (each.name if several else each.name.upper(), forms.about(each, with_default=several))
        for each in form.fields
    ]
    screen.show(Padding(grid(rows), (0, 0, 0, 4)))


def grid(rows: Iterable[Sequence[str]], headings: Sequence[str] = ()) -> Table:
    """A table with no lines, whose first column stands out and is never cut short."""
    table = Table(*headings, box=None, show_header=bool(headings), pad_edge=False)
    for first, *rest in rows:
        table.add_row(plain(first, "cyan"), *map(plain, rest))
    for place, column in enumerate(table.columns):
        column.overflow, column.no_wrap = "fold", place == 0
    return table


def _about(ruleset: Ruleset) -> str:
    return f"{ruleset.title}: {ruleset.summary}" if ruleset.summary else ruleset.title


def _seats(ruleset: Ruleset) -> str:
    low, high = ruleset.min_seats, ruleset.max_seats
    return str(low) if low == high else f"{low} to {high}"
