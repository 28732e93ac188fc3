"""`turnhall rules`."""

from pathlib import Path

import click

from turnhall_service.cli.plugins import plugin_option
from turnhall_service.cli.terminal.pages import show_choices, show_rules
from turnhall_service.cli.terminal.screen import Screen
from turnhall_service.cli.terminal.server import (
    available_rulesets,
    find_ruleset,
    server_option,
    tls_option,
)


@click.command()
@click.argument("game")
@server_option
@tls_option
@plugin_option
def command(game: str, server: str | None, tls: bool, plugins: tuple[Path, ...]) -> None:
    """Show a game's rules, options and bots."""
    ruleset = find_ruleset(available_rulesets(server, tls, plugins), game)
    screen = Screen()
    show_rules(screen, ruleset)
    show_choices(screen, ruleset)
