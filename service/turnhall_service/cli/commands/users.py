"""`turnhall users`."""

from collections.abc import Callable, Iterator

import click

from turnhall import Client
from turnhall.v1.ranking_pb2 import Ranking
from turnhall_ruleset.hosting import quoted
from turnhall_service.cli.operator_tools import (
    Identifier,
    Operator,
    as_operator,
    confirm,
    fields_of,
    print_json,
    print_table,
    yes_option,
)
from turnhall_service.cli.terminal.screen import isolated


@click.group()
def command() -> None:
    """Show, ban or forget a running server's users."""


def names_a_user(tool: Callable[..., None]) -> Callable[..., None]:
    by_external_id = click.option(
        "--external-id",
        type=Identifier(),
        metavar="ID",
        help="Name the user by your app's id for them, in place of USER.",
    )
    by_id = click.argument("user_id", metavar="[USER]", type=Identifier(), required=False)
    return by_id(by_external_id(tool))


@command.command()
@names_a_user
@as_operator
def show(operator: Operator, user_id: str | None, external_id: str | None) -> None:
    """Show a user and their ratings."""
    _check_one_id(user_id, external_id)
    user = operator.client.get_user(user_id or "", external_id=external_id or "").user
    rankings = list(_rankings(operator.client, user.id)) if user.id else []
    if operator.wants_json:
        print_json({"user": fields_of(user), "rankings": [fields_of(each) for each in rankings]})
        return
    facts = [
        ["User", user.id or "none"],
        ["Name", isolated(user.name)],
        ["External id", isolated(user.external_id) or "none (a guest)"],
        ["Banned", "yes" if user.banned else "no"],
    ]
    print_table(operator.screen, facts)
    operator.screen.gap()
    if rankings:
        headings = ["Game", "Rating", "Place", "Matches"]
        print_table(operator.screen, [headings, *map(_row, rankings)])
    else:
        operator.screen.say("This user has no ratings.")


@command.command()
@names_a_user
@click.option("--undo", is_flag=True, help="Lift the ban.")
@as_operator
def ban(operator: Operator, user_id: str | None, external_id: str | None, undo: bool) -> None:
    """Refuse a user's credentials, and end their seat tokens."""
    _check_one_id(user_id, external_id)
    call = operator.client.unban_user if undo else operator.client.ban_user
    call(user_id or "", external_id=external_id or "")
    operator.report(
        f"The {_who(user_id, external_id)} is {'not banned' if undo else 'banned'}.",
        _ids(user_id, external_id) | {"banned": not undo},
    )


@command.command()
@names_a_user
@yes_option
@as_operator
def forget(operator: Operator, user_id: str | None, external_id: str | None, yes: bool) -> None:
    """Forfeit a user's running matches, and erase their names, ids and messages for good."""
    _check_one_id(user_id, external_id)
    who = _who(user_id, external_id)
    confirm(f"Forfeit the running matches of the {who}, and forget them for good?", yes)
    operator.client.forget_user(user_id or "", external_id=external_id or "")
    operator.report(f"The {who} is forgotten.", _ids(user_id, external_id) | {"forgotten": True})


def _check_one_id(user_id: str | None, external_id: str | None) -> None:
    if bool(user_id) == bool(external_id):
        raise click.UsageError("name one user, either by their id or by --external-id")


def _who(user_id: str | None, external_id: str | None) -> str:
    return f"user with the external id {quoted(external_id)}" if external_id else f"user {user_id}"


def _ids(user_id: str | None, external_id: str | None) -> dict[str, object]:
    return {"externalId": external_id} if external_id else {"id": user_id}


def _rankings(client: Client, user_id: str) -> Iterator[Ranking]:
    page_token = ""
    while True:
        page = client.list_rankings(user_id=user_id, page_token=page_token)
        yield from page.rankings
        if not (page_token := page.next_page_token):
            return


def _row(ranking: Ranking) -> list[str]:
    rating = f"{ranking.rating:.0f}" + " (provisional)" * ranking.provisional
    return [ranking.ruleset, rating, str(ranking.place), str(ranking.games)]
