"""Which server to use, for every command that can use one."""

import os
import shlex
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import click

# gRPC reads this when it is imported. Its own log would write across the board.
os.environ.setdefault("GRPC_VERBOSITY", "NONE")

import grpc

from turnhall import Client, TurnhallError, Unavailable
from turnhall.v1.ruleset_pb2 import Ruleset
from turnhall_ruleset.hosting import is_printable, printable, quoted
from turnhall_service.api.rulesets import ruleset_message
from turnhall_service.cli.plugins import installed
from turnhall_service.embedded import embedded_server
from turnhall_service.engine.descriptions import describe

server_option = click.option(
    "--server",
    metavar="HOST:PORT",
    envvar="TURNHALL_SERVER",
    show_envvar=True,
    help="Use this server's games instead of those installed here.",
)
tls_option = click.option(
    "--tls",
    is_flag=True,
    envvar="TURNHALL_TLS",
    show_envvar=True,
    help="Reach the server over TLS.",
)


@dataclass(frozen=True)
class ServerInfo:
    """A server that has answered, and its games."""

    address: str
    rulesets: Sequence[Ruleset]
    tls: bool = False
    embedded: bool = False
    store: Path | None = None
    plugins: Sequence[Path] = ()

    @property
    def keeps_matches(self) -> bool:
        """Whether its matches outlive this program."""
        return not self.embedded or self.store is not None

    @property
    def credentials(self) -> grpc.ChannelCredentials | None:
        return _credentials(self.tls)

    def play_command(self, *arguments: str) -> str:
        """The command line that plays here while this program runs."""
        where = ["--server", self.address, *["--tls"] * self.tls]
        return shlex.join(["turnhall", "play", *where, *arguments])

    def later_play_command(self, *arguments: str) -> str:
        """The command line that plays here afterwards, on a server that `keeps_matches`."""
        if not self.embedded:
            return self.play_command(*arguments)
        plugins = [word for path in self.plugins for word in ("--plugin", str(path))]
        return shlex.join(["turnhall", "play", "--store", str(self.store), *plugins, *arguments])


@contextmanager
def open_server(
    server: str | None, tls: bool, plugins: Sequence[Path] = (), store: Path | None = None
) -> Iterator[ServerInfo]:
    """Reach the server, or else run one. A refusal that ends the block becomes a sentence."""
    with ExitStack() as stack:
        try:
            if server:
                yield ServerInfo(server, _rulesets_at(server, tls), tls)
            else:
                address = stack.enter_context(embedded_server(store, plugins))
                rulesets = _rulesets_at(address, tls=False)
                yield ServerInfo(address, rulesets, embedded=True, store=store, plugins=plugins)
        except TurnhallError as error:
            raise click.ClickException(printable(str(error))) from None


def available_rulesets(server: str | None, tls: bool, plugins: Sequence[Path]) -> Sequence[Ruleset]:
    if server:
        return _rulesets_at(server, tls)
    return [ruleset_message(describe(each)) for each in installed(plugins)]


def _rulesets_at(address: str, tls: bool) -> Sequence[Ruleset]:
    if not is_printable(address) or address.startswith(("http://", "https://")):
        raise click.UsageError(f"--server takes HOST:PORT, not {quoted(address)}")
    # A mistyped address should fail soon, so this first call retries for less long than the rest.
    with Client(address, credentials=_credentials(tls), retry_for=1) as client:
        try:
            return client.list_rulesets().rulesets
        except TurnhallError as error:
            problem = str(error)
            if isinstance(error, Unavailable) and not error.reason:
                problem = (
                    f"cannot reach a Turnhall server at {address}. Is it running, is that its "
                    f"gRPC port, and {'does it use TLS' if tls else 'does it need --tls'}?"
                )
            raise click.ClickException(printable(problem)) from None


def find_ruleset(rulesets: Sequence[Ruleset], game: str) -> Ruleset:
    for ruleset in rulesets:
        if ruleset.id == game.strip().casefold():
            return ruleset
    known = printable(", ".join(ruleset.id for ruleset in rulesets)) or "none"
    raise click.ClickException(
        f"there is no ruleset {quoted(game)}; the rulesets are {known}. "
        "For others, pass --server HOST:PORT or --plugin FILE.py."
    )


def is_unknown_call(error: TurnhallError) -> bool:
    """Whether the server is of a release that lacks the call."""
    return error.code is grpc.StatusCode.UNIMPLEMENTED


def _credentials(tls: bool) -> grpc.ChannelCredentials | None:
    return grpc.ssl_channel_credentials() if tls else None
