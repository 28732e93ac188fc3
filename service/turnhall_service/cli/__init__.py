"""The `turnhall` command."""

import importlib
import pkgutil

import click

from turnhall_service.cli import commands


class _Commands(click.Group):
    """Imports a subcommand only when it is run, so that each starts quickly."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{commands.__name__}.{cmd_name}").command
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="turnhall")
def main() -> None:
    """Host, play and write turn-based games."""
