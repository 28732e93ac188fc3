"""The `turnhall` command."""

import importlib
import os

import click

_COMMANDS = (
    "arena",
    "backup",
    "check",
    "dev",
    "matches",
    "migrate",
    "new",
    "play",
    "replay",
    "rules",
    "rulesets",
    "serve",
    "users",
    "verify",
)
"""Each has a module of its name in `commands`."""
_UNIX_ONLY = ("backup", "dev", "migrate", "replay", "serve", "verify")
"""These fork workers or keep a server's store, and need modules that Windows lacks."""


class _Commands(click.Group):
    """Imports a subcommand only when it is run, so that each starts quickly."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        if cmd_name in _UNIX_ONLY and not hasattr(os, "fork"):
            return _unavailable(cmd_name)
        command: click.Command = importlib.import_module(f"{__name__}.commands.{cmd_name}").command
        return command


def _unavailable(name: str) -> click.Command:
    @click.command(name, add_help_option=False, context_settings={"ignore_unknown_options": True})
    @click.argument("arguments", nargs=-1)
    def refuse(arguments: tuple[str, ...]) -> None:
        """Needs Linux or macOS."""
        raise click.ClickException(
            f"turnhall {name} needs Linux or macOS; on Windows, run it in WSL or a container"
        )

    return refuse


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="turnhall")
def main() -> None:
    """Host, play and write turn-based games."""
