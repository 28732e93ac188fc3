"""`turnhall serve`."""

import asyncio
import signal
from collections.abc import Callable
from typing import Any, TypeVar

import click
import structlog

from turnhall_service.api.fields import SHORTEST_SECRET
from turnhall_service.cli.plugins import plugin_option
from turnhall_service.cli.stores import store_option
from turnhall_service.config import Config, default_bot_workers
from turnhall_service.logs import configure_logs
from turnhall_service.server import running
from turnhall_service.store.base import CannotOpen
from turnhall_service.transports.address import Address, CannotListen

F = TypeVar("F", bound=Callable[..., Any])

logger = structlog.get_logger()


def _flag(flag: str, *names: str, **settings: Any) -> Callable[[F], F]:
    """Declare a flag together with its variable."""
    variable = "TURNHALL_" + flag.removeprefix("--").upper().replace("-", "_")
    return click.option(
        flag, *names, envvar=variable, show_envvar=True, show_default=True, **settings
    )


def _address_or_off(text: str) -> Address | None:
    return None if text.strip().lower() == "off" else Address.parse(text)


def _split(
    context: click.Context, flag: click.Parameter, given: tuple[str, ...]
) -> tuple[str, ...]:
    return tuple(word for text in given for word in text.replace(",", " ").split())


def _keys(context: click.Context, flag: click.Parameter, given: tuple[str, ...]) -> tuple[str, ...]:
    keys = _split(context, flag, given)
    short = any(len(key) < SHORTEST_SECRET or not key.isascii() for key in keys)
    if short or (given and not keys):
        raise click.BadParameter(f"a key must be at least {SHORTEST_SECRET} ASCII characters long")
    return keys


@click.command("serve")
@_flag(
    "--listen",
    metavar="HOST:PORT",
    type=Address.parse,
    default="127.0.0.1:50051",
    help="The gRPC port.",
)
@_flag(
    "--http",
    metavar="HOST:PORT",
    type=_address_or_off,
    default="127.0.0.1:8080",
    help='The port for Connect, gRPC-Web, JSON and the web page, or "off".',
)
@store_option
@plugin_option
@_flag(
    "--allow-origin",
    "allowed_origins",
    metavar="ORIGIN",
    multiple=True,
    callback=_split,
    help='Let pages of this origin, or of any for "*", call the HTTP port. May be repeated.',
)
@_flag(
    "--operator-key",
    "operator_keys",
    metavar="KEY",
    multiple=True,
    callback=_keys,
    help="A secret that acts as any host or seat. Give two to rotate. Prefer the variable.",
)
@_flag("--open-lobby", is_flag=True, help="Let anyone create and list matches, despite a key.")
@_flag(
    "--bot-workers",
    type=click.IntRange(1, 256),
    default=default_bot_workers(),
    help="How many processes bots think in.",
)
@_flag(
    "--bot-queue",
    type=click.IntRange(0),
    default=Config.bot_queue,
    help="How many hints may wait for a worker.",
)
@_flag(
    "--log-level",
    type=click.Choice(["debug", "info", "warning", "error"], case_sensitive=False),
    default="info",
    help="The least that is logged. Debug adds each refusal.",
)
def command(log_level: str, **settings: Any) -> None:
    """Run the service until it gets SIGTERM or Ctrl-C."""
    configure_logs(log_level)
    try:
        asyncio.run(_serve(Config(**settings)))
    except (CannotOpen, CannotListen) as error:
        raise click.ClickException(str(error)) from None


async def _serve(config: Config) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with running(config) as server:
        logger.info(
            "serving",
            grpc=str(server.grpc),
            http=server.http and f"http://{server.http}",
            rulesets=[ruleset.info.id for ruleset in server.hall.catalog],
        )
        await stop.wait()
        logger.info("stopping")
    logger.info("stopped")
