"""`turnhall rulesets`."""

from pathlib import Path

import click

from turnhall_service.cli.plugins import plugin_option
from turnhall_service.cli.terminal.pages import show_rulesets
from turnhall_service.cli.terminal.screen import Screen
from turnhall_service.cli.terminal.server import available_rulesets, server_option, tls_option


@click.command()
@server_option
@tls_option
@plugin_option
def command(server: str | None, tls: bool, plugins: tuple[Path, ...]) -> None:
    """List the games."""
    show_rulesets(Screen(), available_rulesets(server, tls, plugins))
