"""`turnhall dev`."""

import asyncio
import os
import signal
from dataclasses import replace
from pathlib import Path

import click

from turnhall_ruleset.hosting import Plugin, UnknownRuleset, find_plugins, printable, quoted
from turnhall_service.cli.plugins import rules_timeout_option
from turnhall_service.engine.engine import EngineSettings, Isolate, open_engine
from turnhall_service.engine.template import CannotStart
from turnhall_service.transports.address import Address, CannotListen
from turnhall_service.workbench.bench import Workbench
from turnhall_service.workbench.serving import serve

_HOST = "127.0.0.1"


@click.command("dev")
@click.argument("target", metavar="FILE_OR_GAME")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8090,
    show_default=True,
    help="Listen on this port of 127.0.0.1, or with 0 on any free one.",
)
@rules_timeout_option
def command(target: str, port: int, rules_timeout: float) -> None:
    """Try a game in the browser while you write it.

    Shows every seat side by side, and plays the moves again whenever you save. FILE_OR_GAME is a
    plugin's Python file, or the id of an installed game.
    """
    # Python would take a second save of the same length, within a second, for the cached first.
    os.environ["PYTHONDONTWRITEBYTECODE"] = "1"
    settings = EngineSettings(isolate=Isolate.ALL, rules_timeout=rules_timeout, bot_queue=1)
    try:
        if target.endswith(".py"):
            game, plugins = "", [_plugin_in(Path(target))]
        else:
            game = target.strip().casefold()
            plugins = asyncio.run(_plugins_with(game, settings))
        asyncio.run(_serve(Workbench(replace(settings, only=plugins), game), port))
    except (CannotListen, CannotStart) as error:
        advice = "; choose another with --port" if isinstance(error, CannotListen) else ""
        raise click.ClickException(f"{error}{advice}") from None


def _plugin_in(file: Path) -> Plugin:
    if not file.is_file():
        raise click.UsageError(f"there is no file {quoted(str(file))}")
    return Plugin(str(file.resolve()))


async def _plugins_with(game: str, settings: EngineSettings) -> list[Plugin]:
    """Find a game's plugin. If none has the game, it may be in any of those that fail to load."""
    problems: list[str] = []
    async with open_engine(settings, lambda problem, _: problems.append(problem)) as engine:
        try:
            return [engine.origins[engine.rulesets.find(game).info.id].plugin]
        except UnknownRuleset as error:
            if broken := [each for each in find_plugins() if each.name in "\n".join(problems)]:
                return broken
            advice = "install the game's package, or name its FILE.py"
            raise click.UsageError(printable(f"{error}; {advice}")) from None


async def _serve(bench: Workbench, port: int) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    with Address(_HOST, port).bind() as listener:
        click.echo(f"The workbench is at http://{_HOST}:{listener.getsockname()[1]}/")
        await serve(bench, listener, stop)
