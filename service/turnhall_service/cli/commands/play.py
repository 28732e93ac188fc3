"""`turnhall play`."""

import asyncio
import signal
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from turnhall import AsyncClient, Clock, Settings
from turnhall_ruleset.hosting import printable
from turnhall_service.cli.game_options import game_options
from turnhall_service.cli.plugins import plugin_option
from turnhall_service.cli.terminal import seating
from turnhall_service.cli.terminal.arguments import Line, read_clock, read_players
from turnhall_service.cli.terminal.keyboard import Keyboard, Piped
from turnhall_service.cli.terminal.screen import Screen
from turnhall_service.cli.terminal.sitting import Sitting
from turnhall_service.cli.terminal.venue import (
    Venue,
    find_ruleset,
    open_venue,
    server_option,
    tls_option,
)

_ALWAYS = {"game", "server", "tls", "store", "plugins"}
# Each way to a place, other than a new match, and the parameters that go with it.
_WAYS = {
    "join": {"name", "invite"},
    "quick": {"name", "seats", "options", "clock"},
    "resume": set(),
    "watch": set(),
}
_INTERRUPTED = 130


@dataclass(frozen=True, kw_only=True)
class _Wishes:
    game: str
    players: Sequence[str]
    seats: int | None
    name: str
    options: Mapping[str, str]
    seed: str
    clock: Clock | None
    listed: bool
    invite_only: bool
    no_spectators: bool
    no_hints: bool
    join: str | None
    invite: str
    quick: str | None
    resume: str | None
    watch: str | None


@click.command()
@click.argument("game", default="", type=Line())
@click.argument("players", nargs=-1, type=Line())
@click.option("--seats", type=click.IntRange(1, 64), metavar="N", help="How many play.")
@click.option("--name", default="", type=Line(), metavar="NAME", help="Your name.")
@game_options()
@click.option("--seed", default="", type=Line(), help="Choose the deal and every roll.")
@click.option(
    "--clock",
    metavar="TIME",
    callback=lambda _, __, text: read_clock(text),
    help="Play on a clock, such as 10m, 5m+3s or 30s/move.",
)
@click.option("--listed", is_flag=True, help="Show the match in the server's lobby.")
@click.option("--invite-only", is_flag=True, help="Give each open seat an invite code.")
@click.option("--no-spectators", is_flag=True, help="Let nobody watch.")
@click.option("--no-hints", is_flag=True, help="Forbid hints.")
@click.option("--join", type=Line(), metavar="MATCH", help="Take an open seat.")
@click.option("--invite", default="", type=Line(), metavar="CODE", help="The code for --join.")
@click.option("--quick", type=Line(), metavar="POOL", help="Play whoever else names this pool.")
@click.option(
    "--resume",
    type=Line(),
    metavar="MATCH",
    help=f"Go back to a seat. Its token is asked for, or read from {seating.TOKEN_VARIABLE}.",
)
@click.option("--watch", type=Line(), metavar="MATCH", help="Watch as a spectator.")
@server_option
@tls_option
@click.option(
    "--store",
    type=click.Path(dir_okay=False, resolve_path=True, path_type=Path),
    help="With no server: keep matches in this file, to resume them later.",
)
@plugin_option
@click.pass_context
def command(
    context: click.Context,
    /,
    server: str | None,
    tls: bool,
    store: Path | None,
    plugins: tuple[Path, ...],
    **wished: Any,
) -> None:
    """Play a game in the terminal.

    Each of PLAYERS takes a seat: a name for a person at this keyboard, "bot" or "bot:NAME" for
    the computer, or "open" for somebody at another terminal. People at this keyboard fill any
    other seats. With no server, one runs for as long as you play.

    \b
      turnhall play GAME
      turnhall play GAME Ann Bo
      turnhall play GAME Ann bot --clock 5m+3s
      turnhall play GAME Ann open
    """
    _check_together(context)
    try:
        with open_venue(server, tls, plugins, store) as venue:
            asyncio.run(_play(venue, _Wishes(**wished)))
    except (KeyboardInterrupt, asyncio.CancelledError):
        context.exit(_INTERRUPTED)


def _check_together(context: click.Context) -> None:
    """Refuse an argument that would otherwise be ignored."""
    given = {
        str(each.name): each.opts[-1] if isinstance(each, click.Option) else each.opts[0].upper()
        for each in context.command.params
        if context.get_parameter_source(str(each.name)) is ParameterSource.COMMANDLINE
    }
    server = context.params["server"]
    for local in ("store", "plugins"):
        if server and local in given:
            raise click.UsageError(f"{given[local]} is for playing without a server")
    way = next((way for way in _WAYS if way in given), None)
    if "invite" in given and way != "join":
        raise click.UsageError("--invite goes with --join; --invite-only makes the codes")
    if way is None:
        return
    if extra := sorted(given.keys() - _ALWAYS - _WAYS[way] - {way}):
        raise click.UsageError(f"{given[extra[0]]} does not go with --{way}")
    if not server and "store" not in given:
        raise click.UsageError(f"--{way} needs --server, to say where the match is")


async def _play(venue: Venue, wishes: _Wishes) -> None:
    _leave_on_signals()
    screen, keyboard = Screen(), _keyboard()
    async with AsyncClient(venue.address, credentials=venue.credentials) as hall:
        place = await _find_a_place(hall, venue, wishes, keyboard)
    await Sitting(venue, place, screen, keyboard).run()


def _leave_on_signals() -> None:
    """Leave as for Ctrl-C, so that the terminal is restored and nobody waits for this seat."""
    if sys.platform != "win32" and (task := asyncio.current_task()):
        for each in (signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(each) is signal.SIG_DFL:
                asyncio.get_running_loop().add_signal_handler(each, task.cancel)


def _keyboard() -> Keyboard:
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        return Piped()
    from turnhall_service.cli.terminal.line_editor import LineEditor

    return LineEditor()


async def _find_a_place(
    hall: AsyncClient, venue: Venue, wishes: _Wishes, keyboard: Keyboard
) -> seating.Place:
    name, seats = wishes.name or "Guest", wishes.seats or 0
    if wishes.join is not None:
        return await seating.join(hall, wishes.join, name, wishes.invite)
    if wishes.resume is not None:
        return await seating.resume(hall, wishes.resume, keyboard)
    if wishes.watch is not None:
        return await seating.watch(hall, wishes.watch)
    if not wishes.game:
        known = printable(", ".join(ruleset.id for ruleset in venue.rulesets))
        raise click.UsageError(f"say which GAME to play: {known}")
    ruleset = find_ruleset(venue.rulesets, wishes.game)
    if wishes.quick is not None:
        return await seating.quick(
            hall, wishes.quick, ruleset.id, name, seats, wishes.options, wishes.clock
        )
    players = read_players(ruleset, wishes.players, seats, wishes.name)
    settings = Settings(
        listed=wishes.listed,
        invite_only=wishes.invite_only,
        no_spectators=wishes.no_spectators,
        no_hints=wishes.no_hints,
    )
    return await seating.create(
        hall, ruleset.id, players, wishes.options, wishes.seed, wishes.clock, settings
    )
