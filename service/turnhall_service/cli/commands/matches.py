"""`turnhall matches`."""

import itertools
from collections.abc import Iterator
from typing import Any

import click
from google.protobuf.timestamp_pb2 import Timestamp

from turnhall import Client, Match, MatchStatus
from turnhall.v1.match_pb2 import MatchSummary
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
from turnhall_service.cli.terminal import wording
from turnhall_service.cli.terminal.screen import Screen, coloured, isolated

_LARGEST_PAGE = 200

match_argument = click.argument("match_id", metavar="MATCH", type=Identifier())


@click.group()
def command() -> None:
    """List, show, abort or delete a running server's matches."""


def _read_labels(words: tuple[str, ...]) -> dict[str, str]:
    labels = {}
    for word in words:
        name, equals, value = word.partition("=")
        if not (name and equals):
            raise click.BadParameter(f"{quoted(word)} is not NAME=VALUE")
        if name in labels:
            raise click.BadParameter(f"the label {quoted(name)} is given twice")
        labels[name] = value
    return labels


@command.command("list")
@click.option("--ruleset", type=Identifier(), metavar="GAME", help="Only this game's.")
@click.option(
    "--status",
    type=click.Choice(["waiting", "playing", "finished"]),
    help="Only those with this status.",
)
@click.option("--player", type=Identifier(), metavar="ID", help="Only this external id's.")
@click.option(
    "--player-to-move",
    type=Identifier(),
    metavar="ID",
    help="Only those in which this external id is to move.",
)
@click.option(
    "--label",
    "labels",
    type=Identifier(),
    multiple=True,
    metavar="NAME=VALUE",
    callback=lambda _, __, words: _read_labels(words),
    help="Only those with this label. May be repeated.",
)
@click.option(
    "--limit",
    type=click.IntRange(1, 1_000_000),
    default=50,
    show_default=True,
    metavar="N",
    help="The most to list.",
)
@as_operator
def list_matches(operator: Operator, limit: int, **filters: Any) -> None:
    """List matches, newest first."""
    # One beyond the limit tells whether there are more.
    found = _matches(operator.client, min(limit + 1, _LARGEST_PAGE), filters)
    matches = list(itertools.islice(found, limit))
    if operator.wants_json:
        print_json([fields_of(match) for match in matches])
    elif matches:
        headings = ["Match", "Game", "Status", "Updated (UTC)", "Players"]
        print_table(operator.screen, [headings, *map(_row, matches)])
    else:
        operator.screen.say("There are no such matches.")
    if next(found, None) is not None:
        click.echo(f"There are more than these {limit}. Raise --limit to list them.", err=True)


@command.command()
@match_argument
@as_operator
def show(operator: Operator, match_id: str) -> None:
    """Show a match, its players and a spectator's board."""
    match = operator.client.get_match(match_id).match
    if operator.wants_json:
        print_json(_without_view(match))
    else:
        _print_match(operator.screen, match)


@command.command()
@match_argument
@as_operator
def abort(operator: Operator, match_id: str) -> None:
    """End a match with no winner."""
    match = operator.client.abort_match(match_id).match
    operator.report(f"The match {match.id} is aborted.", _without_view(match))


@command.command()
@match_argument
@yes_option
@as_operator
def delete(operator: Operator, match_id: str, yes: bool) -> None:
    """Erase a match for good."""
    confirm(f"Delete the match {match_id} for good?", yes)
    operator.client.delete_match(match_id)
    operator.report(f"The match {match_id} is deleted.", {"id": match_id, "deleted": True})


def _matches(client: Client, page_size: int, filters: dict[str, Any]) -> Iterator[MatchSummary]:
    given = {name: value for name, value in filters.items() if value}
    page_token = ""
    while True:
        page = client.list_matches(**given, page_size=page_size, page_token=page_token)
        yield from page.matches
        if not (page_token := page.next_page_token):
            return


def _without_view(match: Match) -> dict[str, Any]:
    """A view can be written as JSON only where its game is installed, which need not be here."""
    match.ClearField("view")
    return fields_of(match)


def _row(match: MatchSummary) -> list[str]:
    players = ", ".join(wording.name(match, seat) for seat in range(len(match.players)))
    return [match.id, match.ruleset, _status(match), _time(match.update_time), players]


def _print_match(screen: Screen, match: Match) -> None:
    names = [player.name for player in match.players]
    facts = {
        "Match": match.id,
        "Game": f"{match.ruleset} {match.ruleset_version}",
        "Status": _status(match) + ", rated" * match.settings.rated,
        "Daily deal": match.day,
        "Outcome": wording.with_names_isolated(match.outcome.text, names),
        "Revision": str(match.revision),
        "Created (UTC)": _time(match.create_time),
        "Updated (UTC)": _time(match.update_time),
        "Options": " ".join(f"{k}={v}" for k, v in sorted(match.options.items())),
        "Labels": " ".join(f"{k}={v}" for k, v in sorted(match.labels.items())),
        "Rematch": match.rematch_id,
    }
    print_table(screen, [fact for fact in facts.items() if fact[1]])
    screen.gap()
    seats = [
        [
            str(seat),
            wording.name(match, seat),
            player.user_id or "-",
            isolated(player.external_id) or "-",
            "forfeited" if player.forfeited else "to move" if seat in match.to_move else "-",
        ]
        for seat, player in enumerate(match.players)
    ]
    print_table(screen, [["Seat", "Player", "User", "External id", "State"], *seats])
    if match.board:
        screen.gap()
        screen.verbatim(coloured(match.board, {}))


def _status(match: Match | MatchSummary) -> str:
    return MatchStatus.Name(match.status).removeprefix("MATCH_STATUS_").lower()


def _time(moment: Timestamp) -> str:
    return f"{moment.ToDatetime():%Y-%m-%d %H:%M:%S}"
