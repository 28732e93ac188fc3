"""The flag by which every subcommand takes a game's options."""

from collections.abc import Callable, Sequence
from typing import Any

import click

from turnhall_ruleset.hosting import quoted
from turnhall_service.cli.terminal.arguments import PrintableText


def game_options(meaning: str = "Set one of the game's options.") -> Callable[[Any], Any]:
    return click.option(
        "-o",
        "--option",
        "options",
        metavar="NAME=VALUE",
        multiple=True,
        type=PrintableText(),
        callback=lambda _, __, pairs: _read(pairs),
        help=f"{meaning} A name alone means true. May be repeated.",
    )


def _read(pairs: Sequence[str]) -> dict[str, str]:
    options: dict[str, str] = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        if (name := name.strip()) in options:
            raise click.BadParameter(f"the option {quoted(name)} is given twice")
        options[name] = value if equals else "true"
    return options
