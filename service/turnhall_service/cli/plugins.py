"""What the subcommands that run rulesets themselves have in common."""

from collections.abc import Sequence
from pathlib import Path

import click

from turnhall_ruleset.hosting import Catalog, load_catalog, printable

plugin_option = click.option(
    "--plugin",
    "plugins",
    metavar="FILE.py",
    multiple=True,
    envvar="TURNHALL_PLUGIN",
    show_envvar=True,
    type=click.Path(exists=True, dir_okay=False, resolve_path=True, path_type=Path),
    help="Load a plugin from this file too. May be repeated.",
)


HOW_TO_ADD = "to add one, install its package or pass --plugin FILE.py"


def installed(plugins: Sequence[Path]) -> Catalog:
    """Load the rulesets, with a warning for each plugin that is broken."""
    catalog = load_catalog(plugins)
    for problem in catalog.problems:
        click.echo(f"Warning: {printable(problem)}", err=True)
    return catalog
