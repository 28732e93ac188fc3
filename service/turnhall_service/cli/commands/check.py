"""`turnhall check`: the test kit, from the command line."""

import traceback
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click
from rich.console import Console
from rich.progress import Progress

from turnhall_ruleset import BadOptions
from turnhall_ruleset.hosting import AnyRuleset, Catalog, UnknownRuleset, printable
from turnhall_ruleset.hosting.time_limit import tracing_crashes
from turnhall_ruleset.testing import CheckFailed, NotChecked, Report, check
from turnhall_ruleset.testing._results import CHECKS
from turnhall_service.cli.game_options import game_options
from turnhall_service.cli.plugins import HOW_TO_ADD, installed, plugin_option, rules_timeout_option


@click.command(context_settings={"show_default": True})
@click.argument("names", metavar="[GAME]...", nargs=-1)
@click.option("--all", "every", is_flag=True, help="Check every game that is installed.")
@click.option(
    "--games",
    type=click.IntRange(min=1),
    default=20,
    help="Games to play; more, if it takes more to reach every seat count and option.",
)
@click.option("--seed", default="kit", help="Another seed plays other games.")
@click.option("--seats", type=int, help="Play with this many seats only.")
@game_options("Hold an option at one value.")
@click.option(
    "--most-moves",
    type=click.IntRange(min=1),
    default=10_000,
    help="A game must end within this many moves.",
)
@click.option("--quick", is_flag=True, help="Play fewer games, and check fewer of their moves.")
@click.option(
    "--skip",
    type=click.Choice(CHECKS),
    metavar="NAME",
    multiple=True,
    help=f"Leave out a check: {', '.join(CHECKS)}. May be repeated.",
)
@rules_timeout_option
@plugin_option
def command(names: Sequence[str], every: bool, plugins: Sequence[Path], **settings: Any) -> None:
    """Test a game's rules for faults and leaks.

    Plays seeded random games of every version of each GAME. The exit status is 1 if one fails,
    and 2 if the command line is wrong.
    """
    if bool(names) == every:
        raise click.UsageError("name the games to check, or give --all")
    with tracing_crashes():
        catalog = installed(plugins)
        passed = [_check_and_print(ruleset, settings) for ruleset in _chosen(catalog, names)]
    if len(passed) > 1:
        click.echo(f"{sum(passed)} of {len(passed)} passed.")
    # A plugin that does not load has games that would be passed over, or checked in an old copy.
    asked_for = ("",) if every else tuple(f"the plugin {path} " for path in plugins)
    if not all(passed) or any(problem.startswith(asked_for) for problem in catalog.problems):
        raise SystemExit(1)


def _chosen(catalog: Catalog, names: Sequence[str]) -> list[AnyRuleset]:
    try:
        ids = [catalog.find(name).info.id for name in names] or [game.info.id for game in catalog]
    except UnknownRuleset as error:
        raise click.UsageError(f"{error}; {HOW_TO_ADD}") from None
    return [version for game in dict.fromkeys(ids) for version in catalog.versions(game)]


def _check_and_print(ruleset: AnyRuleset, settings: dict[str, Any]) -> bool:
    name = f"{ruleset.info.id} version {ruleset.info.version}"
    try:
        _print(str(_check_with_bar(name, ruleset, settings)))
    except BadOptions as error:
        raise click.UsageError(printable(str(error))) from None
    except CheckFailed as failure:
        _print(f"{name} FAILED: {failure}\n")
        for each in failure, *failure.others:
            if each.__cause__:
                _print("".join(traceback.format_exception(each.__cause__)))
        return False
    return True


def _check_with_bar(name: str, ruleset: AnyRuleset, settings: dict[str, Any]) -> Report:
    console = Console(stderr=True)
    bar = Progress(console=console, transient=True, disable=not console.is_terminal)
    # The report says the same as the warnings.
    with bar, warnings.catch_warnings(action="ignore", category=NotChecked):
        task = bar.add_task(name, total=None)
        return check(
            ruleset,
            progress=lambda done, total: bar.update(task, completed=done, total=total),
            **settings,
        )


def _print(text: str) -> None:
    click.echo(printable(text, keep="\n"))
