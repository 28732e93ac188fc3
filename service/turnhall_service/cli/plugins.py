"""What the subcommands that run rulesets themselves have in common."""

from collections.abc import Sequence
from pathlib import Path

import click

from turnhall_ruleset.hosting import Catalog, files_first, printable
from turnhall_ruleset.hosting.time_limit import SECONDS_TO_IMPORT, USUAL_SECONDS, TimeLimit

_LONGEST_TIMEOUT = 86_400


def _seconds(text: str) -> float:
    seconds = float(text)
    if not 0 < seconds <= _LONGEST_TIMEOUT:
        raise ValueError(f"it must be more than 0 seconds, and at most {_LONGEST_TIMEOUT:,}")
    return seconds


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

rules_timeout_option = click.option(
    "--rules-timeout",
    metavar="SECONDS",
    type=_seconds,
    default=f"{USUAL_SECONDS:g}",
    show_default=True,
    envvar="TURNHALL_RULES_TIMEOUT",
    show_envvar=True,
    help="How long one call into a game's rules may take.",
)

HOW_TO_ADD = "to add one, install its package or pass --plugin FILE.py"


def installed(plugins: Sequence[Path]) -> Catalog:
    """Load the rulesets into this process, with a warning for each plugin that is broken."""
    catalog = Catalog()
    with TimeLimit(SECONDS_TO_IMPORT).installed() as limit:
        for plugin in files_first(plugins):
            with limit:
                catalog.load(plugin)
    for problem in catalog.problems:
        warn_left_out(problem, catalog.tracebacks.get(problem, ""))
    return catalog


def warn_left_out(problem: str, traceback: str) -> None:
    click.echo(f"Warning: {printable(problem)}", err=True)
    print_traceback(traceback)


def print_traceback(traceback: str) -> None:
    if traceback:
        click.echo(printable(traceback.rstrip(), keep="\n"), err=True)
