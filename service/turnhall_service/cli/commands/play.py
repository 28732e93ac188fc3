"""`turnhall play`."""

import asyncio
import signal
import sys
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from turnhall_service.cli.game_options import game_options
from turnhall_service.cli.plugins import plugin_option
from turnhall_service.cli.terminal import users
from turnhall_service.cli.terminal.arguments import PlayerName, PrintableText, read_clock
from turnhall_service.cli.terminal.game_loop import GameLoop, SeatLost
from turnhall_service.cli.terminal.joining import TOKEN_VARIABLE, MatchArguments, enter_match
from turnhall_service.cli.terminal.keyboard import Keyboard, PipedInput
from turnhall_service.cli.terminal.operator_key import lobby_key, operator_key_option
from turnhall_service.cli.terminal.screen import Screen
from turnhall_service.cli.terminal.server import ServerInfo, open_server, server_option, tls_option

_COMMON_PARAMETERS = {"game", "server", "tls", "store", "plugins"}
# Each way into a match, other than creating it, and the parameters that go with it.
_MODES = {
    "join": {"name", "invite", "options"},
    "quick": {"name", "seats", "options", "clock", "rated", "operator_keys"},
    "daily": {"operator_keys"},
    "resume": set(),
    "watch": set(),
}
# What can be done instead of playing. Each takes only the parameters that reach the server.
_USER_ACTIONS = ("guest", "link", "mine", "decline")
_INTERRUPTED = 130
_TEXT = PrintableText()


@click.command()
@click.argument("game", default="", type=_TEXT)
@click.argument("players", nargs=-1, type=PlayerName())
@click.option("--seats", type=click.IntRange(1, 64), metavar="N", help="How many play.")
@click.option("--name", default="", type=PlayerName(), metavar="NAME", help="Your name.")
@game_options(
    "Set an option of the game or of your seat. WHO:NAME=VALUE is for that player's seat."
)
@click.option("--seed", default="", type=_TEXT, help="Choose the deal and every roll.")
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
@click.option("--rated", is_flag=True, help="Play for your user's rating.")
@click.option("--daily", is_flag=True, help="Play your user's one try at today's deal.")
@click.option(
    "--join", type=_TEXT, metavar="MATCH", help="Take an open seat, or accept a challenge."
)
@click.option("--invite", default="", type=_TEXT, metavar="CODE", help="The code for --join.")
@click.option("--quick", type=_TEXT, metavar="POOL", help="Play whoever else names this pool.")
@click.option(
    "--resume",
    type=_TEXT,
    metavar="MATCH",
    help=f"Go back to a seat. Unless it is your user's, its token is asked for, or read from "
    f"{TOKEN_VARIABLE}.",
)
@click.option("--watch", type=_TEXT, metavar="MATCH", help="Watch as a spectator.")
@click.option("--guest", type=PlayerName(), metavar="NAME", help="Get a new user's credential.")
@click.option("--link", is_flag=True, help="Get a credential by a link from the web page.")
@click.option("--mine", is_flag=True, help="List your user's matches and challenges.")
@click.option("--decline", type=_TEXT, metavar="MATCH", help="Decline a challenge.")
@server_option
@tls_option
@operator_key_option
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
    *,
    guest: str | None,
    link: bool,
    mine: bool,
    decline: str | None,
    server: str | None,
    tls: bool,
    operator_keys: list[str],
    store: Path | None,
    plugins: tuple[Path, ...],
    **arguments: Any,
) -> None:
    """Play a game in the terminal.

    Each of PLAYERS takes a seat: a name for a person at this keyboard, "bot" or "bot:NAME" for
    the computer, or "open" for somebody at another terminal. People at this keyboard fill any
    other seats. With no server, one runs for as long as you play.

    With a server and a credential in TURNHALL_CREDENTIAL you play as that user, and "user:ID"
    among PLAYERS challenges another. The operator key is sent only to a server whose lobby is
    closed, and only to create a match or a guest there.

    \b
      turnhall play GAME
      turnhall play GAME Ann Bo
      turnhall play GAME Ann bot --clock 5m+3s
      turnhall play GAME Ann open
    """
    _check_combination(context)
    try:
        with open_server(server, tls, plugins, store) as opened:
            if guest is not None:
                users.become_guest(opened, guest, lobby_key(opened, operator_keys))
            elif link:
                users.redeem_link(opened)
            elif mine:
                users.show_matches(opened, _user_for("--mine", opened), Screen())
            elif decline is not None:
                users.decline(opened, _user_for("--decline", opened), decline, Screen())
            else:
                given = MatchArguments(**arguments)
                flag = "--rated" if given.rated else "--daily" if given.daily else None
                me = _user_for(flag, opened) if flag else users.sign_in(opened)
                keys = operator_keys if given.uses_lobby else []
                key = lobby_key(opened, keys, me.credential if me else "")
                asyncio.run(_play(opened, given, me, key))
    except (KeyboardInterrupt, asyncio.CancelledError):
        context.exit(_INTERRUPTED)


def _user_for(flag: str, server: ServerInfo) -> users.SignedIn:
    if not (me := users.sign_in(server)):
        raise click.ClickException(f"{flag} {users.NEEDS_CREDENTIAL}")
    return me


def _check_combination(context: click.Context) -> None:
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
    for remote in ("operator_keys", "rated", "daily"):
        if not server and remote in given:
            raise click.UsageError(f"{given[remote]} needs --server")
    if action := next((action for action in _USER_ACTIONS if action in given), None):
        lobby = {"operator_keys"} if action == "guest" else set()
        if extra := sorted(given.keys() - {"server", "tls", action} - lobby):
            raise click.UsageError(f"{given[extra[0]]} does not go with --{action}")
        if not server:
            raise click.UsageError(f"--{action} needs --server, to say where the user is")
    mode = next((mode for mode in _MODES if mode in given), None)
    if "invite" in given and mode != "join":
        raise click.UsageError("--invite goes with --join; --invite-only makes the codes")
    if mode is None:
        return
    if extra := sorted(given.keys() - _COMMON_PARAMETERS - _MODES[mode] - {mode}):
        raise click.UsageError(f"{given[extra[0]]} does not go with --{mode}")
    if not server and "store" not in given:
        raise click.UsageError(f"--{mode} needs --server, to say where the match is")


async def _play(
    server: ServerInfo, arguments: MatchArguments, me: users.SignedIn | None, operator_key: str
) -> None:
    _leave_on_signals()
    screen, keyboard = Screen(), _keyboard()
    while True:
        access = await enter_match(server, arguments, keyboard, me, operator_key)
        try:
            await GameLoop(server, access, screen, keyboard).run()
            return
        except SeatLost:
            screen.say("Your seat was given up while you were away. Asking for another…", "yellow")


def _leave_on_signals() -> None:
    """Leave as for Ctrl-C, so that the terminal is restored and nobody waits for this seat."""
    if sys.platform != "win32" and (task := asyncio.current_task()):
        for each in (signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(each) is signal.SIG_DFL:
                asyncio.get_running_loop().add_signal_handler(each, task.cancel)


def _keyboard() -> Keyboard:
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        return PipedInput()
    from turnhall_service.cli.terminal.line_editor import LineEditor

    return LineEditor()
