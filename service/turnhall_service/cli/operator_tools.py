"""What `turnhall matches` and `turnhall users` share: their options, connection and output."""

import functools
import json
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import click
from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message
from rich.cells import cell_len

from turnhall import Client, TurnhallError
from turnhall_ruleset.hosting import printable
from turnhall_service.cli.terminal.arguments import PrintableText
from turnhall_service.cli.terminal.operator_key import accepted_key, operator_key_option
from turnhall_service.cli.terminal.screen import Screen, plain
from turnhall_service.cli.terminal.server import is_unknown_call, open_server, tls_option


class Identifier(PrintableText):
    """An id. An empty one, as from a script's unset variable, must not come to mean "any"."""

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        if not value.strip():
            self.fail("it is empty", param, ctx)
        return super().convert(value, param, ctx)


yes_option = click.option("--yes", "-y", is_flag=True, help="Do not ask first at a terminal.")


@dataclass(frozen=True)
class Operator:
    """A client whose key the server has accepted, and where its answers are printed."""

    client: Client
    screen: Screen
    wants_json: bool

    def report(self, sentence: str, fields: object) -> None:
        """Say what has been done."""
        if self.wants_json:
            print_json(fields)
        else:
            self.screen.say(sentence)


def as_operator(tool: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options that reach a server, and an `Operator` as its first argument."""

    @click.option(
        "--server",
        metavar="HOST:PORT",
        envvar="TURNHALL_SERVER",
        show_envvar=True,
        help="The running server's gRPC port.",
    )
    @tls_option
    @operator_key_option
    @click.option("--json", "wants_json", is_flag=True, help="Print JSON.")
    @functools.wraps(tool)
    def run(
        server: str | None, tls: bool, operator_keys: list[str], wants_json: bool, **given: Any
    ) -> None:
        if not server:
            raise click.ClickException("name the running server in TURNHALL_SERVER or --server")
        with open_server(server, tls) as opened:
            key = accepted_key(opened, operator_keys)
            with Client(server, credentials=opened.credentials, operator_key=key) as client:
                try:
                    tool(Operator(client, Screen(), wants_json), **given)
                except TurnhallError as error:
                    if is_unknown_call(error):
                        raise click.ClickException("this server is too old for that") from None
                    raise

    return run


def confirm(question: str, yes: bool) -> None:
    """Only a person at a terminal is asked, so that a script never hangs."""
    if not yes and sys.stdin and sys.stdin.isatty():
        click.confirm(printable(question), abort=True, err=True)


def fields_of(message: Message) -> dict[str, Any]:
    """A message as the HTTP API spells it, with its empty fields too."""
    return MessageToDict(message, always_print_fields_with_no_presence=True)


def print_json(value: object) -> None:
    # Only ASCII is printed, so no name can control a terminal.
    click.echo(json.dumps(value, indent=2, ensure_ascii=True))


def print_table(screen: Screen, rows: Sequence[Sequence[str]]) -> None:
    """Each row is one line, however narrow the terminal, so that an id can be copied or found."""
    cells = [[plain(each).plain for each in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = (
            each + " " * (width - cell_len(each)) for each, width in zip(row, widths, strict=True)
        )
        screen.verbatim(plain("  ".join(padded).rstrip()))
