"""The `turnhall` command."""

import importlib

import click

_COMMANDS = (
    "arena",
    "backup",
    "check",
    "migrate",
    "new",
    "play",
    "replay",
    "rules",
    "rulesets",
    "serve",
    "verify",
)
"""Each has a module of its name in `commands`."""


class _Commands(click.Group):
    """Imports a subcommand only when it is run, so that each starts quickly."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"{__name__}.commands.{cmd_name}").command
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="turnhall")
def main() -> None:
    """Host, play and write turn-based games."""
