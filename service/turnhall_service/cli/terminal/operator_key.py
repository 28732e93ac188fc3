"""The operator key, for every command that can send one."""

from collections.abc import Sequence

import click

from turnhall import Client, TurnhallError
from turnhall_ruleset.hosting import printable
from turnhall_service.cli.terminal.server import ServerInfo

KEY_VARIABLE = "TURNHALL_OPERATOR_KEY"

operator_key_option = click.option(
    "--operator-key",
    "operator_keys",
    metavar="KEY",
    default="",
    envvar=KEY_VARIABLE,
    show_envvar=True,
    callback=lambda _, __, text: [key for part in text.split(",") if (key := part.strip())],
    help="The server's operator key, or two with a comma between them. Prefer the variable.",
)


def accepted_key(server: ServerInfo, keys: Sequence[str]) -> str:
    """Return the first key that the server takes. While keys rotate, it may know only one."""
    problem = f"this needs the server's operator key, in {KEY_VARIABLE} or --operator-key"
    for key in keys:
        with Client(server.address, credentials=server.credentials, operator_key=key) as client:
            try:
                client.list_matches(page_size=1)
            except TurnhallError as error:
                if error.reason != "OPERATOR_KEY_INVALID":
                    raise
                problem = str(error)
            else:
                return key
    raise click.ClickException(printable(problem))


def lobby_key(server: ServerInfo, keys: Sequence[str], credential: str = "") -> str:
    """Return the key that opens a closed lobby. A server that does not ask for one gets none."""
    if server.embedded or not keys:
        return ""
    with Client(
        server.address, credentials=server.credentials, user_credential=credential
    ) as client:
        try:
            client.list_matches(page_size=1)
        except TurnhallError as error:
            if error.reason != "OPERATOR_KEY_MISSING":
                raise
            return accepted_key(server, keys)
    return ""
