"""`turnhall arena`: bots against bots, or one bot over many deals."""

import math
import secrets
from collections.abc import Sequence
from pathlib import Path

import click
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from turnhall_ruleset import BadOptions
from turnhall_ruleset.hosting import AnyRuleset, UnknownRuleset, is_printable, printable, quoted
from turnhall_ruleset.hosting.setup import check_seats, resolve_options
from turnhall_service.arena.contest import Contest, GameFailed
from turnhall_service.arena.report import report
from turnhall_service.arena.series import play_series
from turnhall_service.bots.roster import bots_for
from turnhall_service.cli.game_options import game_options
from turnhall_service.cli.plugins import installed, plugin_option

_COUNT = click.IntRange(min=1)


@click.command(context_settings={"show_default": True})
@click.argument("game")
@click.argument("bots", metavar="[BOT]...", nargs=-1)
@click.option("-n", "--games", type=_COUNT, default=100, help="How many games to play.")
@click.option("--seats", type=_COUNT, help="Seats at the table. The last bot fills those left.")
@game_options()
@click.option("--seed", help="Play these deals again. Without it, they are new.")
@click.option(
    "--seconds",
    type=click.FloatRange(min=0, min_open=True),
    help="Give every bot this long for a move, in place of its own time.",
)
@click.option("-j", "--jobs", type=click.IntRange(1, 256), default=1, help="Games to play at once.")
@click.option("--most-moves", type=_COUNT, default=10_000, help="Call a longer game a draw.")
@plugin_option
def command(
    game: str,
    bots: tuple[str, ...],
    games: int,
    seats: int | None,
    options: dict[str, str],
    seed: str | None,
    seconds: float | None,
    jobs: int,
    most_moves: int,
    plugins: tuple[Path, ...],
) -> None:
    """Measure bots, or a game's balance, over many games.

    Name a BOT for each seat, or one for all of them; the default is best. The bots move round one
    seat after each game.
    """
    if seconds is not None and not math.isfinite(seconds):
        raise click.BadParameter("it must be a finite number", param_hint="--seconds")
    if seed and not is_printable(seed):
        raise click.BadParameter("it must be text with no control codes", param_hint="--seed")
    try:
        ruleset = installed(plugins).find(game)
        entrants = _entrants(ruleset, bots or ["best"], seats)
        resolve_options(ruleset.info, options, len(entrants))
        contest = Contest(
            ruleset=ruleset.info.id,
            options=options,
            entrants=entrants,
            games=games,
            seed=seed or secrets.token_hex(4),
            seconds=seconds,
            most_moves=most_moves,
        )
        with _progress_bar() as bar:
            series = play_series(ruleset, contest, plugins, jobs)
            results = list(bar.track(series, total=games, description="Playing"))
    except (UnknownRuleset, BadOptions) as error:
        raise click.UsageError(printable(str(error))) from None
    except GameFailed as error:
        raise click.ClickException(printable(str(error))) from None
    click.echo(report(ruleset.info, contest, results))


def _entrants(ruleset: AnyRuleset, typed: Sequence[str], seats: int | None) -> tuple[str, ...]:
    info, known = ruleset.info, bots_for(ruleset)
    names = [name.strip().casefold() for name in typed]
    for name in names:
        if name not in known:
            raise click.UsageError(
                f"{info.id} has no bot {quoted(name)}; its bots are {', '.join(known)}"
            )
    seats = seats or max(len(names), info.min_seats)
    check_seats(info, seats)
    if len(names) > seats:
        raise click.UsageError(f"{len(names)} bots are too many for --seats {seats}")
    return (*names, *names[-1:] * (seats - len(names)))


def _progress_bar() -> Progress:
    console = Console(stderr=True)
    return Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=console,
        transient=True,
        refresh_per_second=2,  # Drawing takes time from a bot in the same process.
        disable=not console.is_terminal,
    )
