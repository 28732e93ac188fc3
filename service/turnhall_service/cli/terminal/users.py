"""Playing as a user: getting a credential, and listing one's own matches and challenges."""

import os
import re
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import click

from turnhall import Client, MatchStatus, TurnhallError, Unauthenticated, User
from turnhall.v1.match_pb2 import MatchSummary
from turnhall_ruleset.hosting import printable
from turnhall_service.cli.terminal import wording
from turnhall_service.cli.terminal.screen import Screen, isolated, plain
from turnhall_service.cli.terminal.server import ServerInfo, is_unknown_call

CREDENTIAL_VARIABLE = "TURNHALL_CREDENTIAL"
NEEDS_CREDENTIAL = f"needs a credential in {CREDENTIAL_VARIABLE}, which --guest NAME makes"
_NO_USERS = "this server is too old to have users"
_FINISHED_SHOWN = 5


@dataclass(frozen=True)
class SignedIn:
    """A user whose credential the server has accepted."""

    user: User
    credential: str = field(repr=False)


def sign_in(server: ServerInfo) -> SignedIn | None:
    """Return the user that the environment names, if the server is one that could know them."""
    credential = os.environ.get(CREDENTIAL_VARIABLE, "").strip()
    if not credential or server.embedded:
        return None
    with _client(server, credential) as client:
        try:
            return SignedIn(client.get_user().user, credential)
        except TurnhallError as error:
            if is_unknown_call(error):
                click.echo(f"{CREDENTIAL_VARIABLE} is not used: {_NO_USERS}.", err=True)
                return None
            if isinstance(error, Unauthenticated):
                problem = f"{CREDENTIAL_VARIABLE} was refused: {error}"
                raise click.ClickException(printable(problem)) from None
            raise


def become_guest(server: ServerInfo, name: str, operator_key: str) -> None:
    with _client(server, operator_key=operator_key) as client, _needing_users():
        made = client.create_guest(name)
    _print_credential(made.user, made.key)


def redeem_link(server: ServerInfo) -> None:
    """A link is a secret, so it never comes as an argument."""
    if sys.stdin.isatty():
        link = click.prompt("Your link", hide_input=True, err=True)
    else:
        link = sys.stdin.readline()
    if not (code := re.split("[#/=]", link.strip())[-1]):
        raise click.ClickException("--link needs a link or its code, typed or on standard input")
    with _client(server) as client, _needing_users():
        redeemed = client.redeem_link(printable(code))
    _print_credential(redeemed.user, redeemed.key)


def decline(server: ServerInfo, me: SignedIn, match_id: str, screen: Screen) -> None:
    with _client(server, me.credential) as client:
        for event in client.leave_match(match_id).events:
            screen.say(event.text)


def show_matches(server: ServerInfo, me: SignedIn, screen: Screen) -> None:
    """List all that are unfinished and the newest of the rest, with the commands that open them."""
    with _client(server, me.credential) as client:
        matches = [
            *_every_match(client, MatchStatus.MATCH_STATUS_WAITING),
            *_every_match(client, MatchStatus.MATCH_STATUS_PLAYING),
            *client.list_matches(
                mine=True, status=MatchStatus.MATCH_STATUS_FINISHED, page_size=_FINISHED_SHOWN
            ).matches,
        ]
    screen.say(_who(me.user))
    if not matches:
        screen.say("You have no matches.")
    for match in matches:
        rivals = [
            wording.name(match, seat) + (f" (user:{player.user_id})" if player.user_id else "")
            for seat, player in enumerate(match.players)
            if seat != match.seat
        ]
        title = f"{match.ruleset} with {', '.join(rivals)}" if rivals else match.ruleset
        screen.gap()
        screen.say(f"{title}: {_standing(match)}", "bold")
        for flag in ("--join", "--decline") if _is_challenged(match) else ("--resume",):
            screen.verbatim(plain(f"  {server.play_command(flag, match.id)}", "cyan"))


def _every_match(client: Client, status: MatchStatus.ValueType) -> Iterator[MatchSummary]:
    page_token = ""
    while True:
        page = client.list_matches(mine=True, status=status, page_token=page_token)
        yield from page.matches
        if not (page_token := page.next_page_token):
            return


def _is_challenged(match: MatchSummary) -> bool:
    waiting = match.status == MatchStatus.MATCH_STATUS_WAITING
    return waiting and match.HasField("seat") and match.players[match.seat].reserved


def _standing(match: MatchSummary) -> str:
    if match.status == MatchStatus.MATCH_STATUS_FINISHED:
        return wording.with_names_isolated(match.outcome.text, [p.name for p in match.players])
    if _is_challenged(match):
        return "You are challenged."
    if match.status == MatchStatus.MATCH_STATUS_WAITING:
        return "It has not started."
    return "It is your turn." if match.seat in match.to_move else "It is not your turn."


def _who(user: User) -> str:
    return f"You are {isolated(user.name)}. Others can challenge you as user:{user.id}"


def _print_credential(user: User, key: str) -> None:
    """Only the line for the shell goes to standard output, so that `eval` can take it."""
    click.echo(f"export {CREDENTIAL_VARIABLE}={shlex.quote(printable(key))}")
    click.echo(plain(_who(user)).plain, err=True)
    click.echo(f"Keep {CREDENTIAL_VARIABLE} safe and secret: whoever has it is you.", err=True)


def _client(server: ServerInfo, credential: str = "", operator_key: str = "") -> Client:
    return Client(
        server.address,
        credentials=server.credentials,
        user_credential=credential,
        operator_key=operator_key,
    )


@contextmanager
def _needing_users() -> Iterator[None]:
    try:
        yield
    except TurnhallError as error:
        if is_unknown_call(error):
            raise click.ClickException(_NO_USERS) from None
        raise
