"""`turnhall replay`."""

from collections import deque
from pathlib import Path
from typing import BinaryIO

import click

from turnhall_ruleset.hosting import RulesetFault, UnknownRuleset, printable
from turnhall_ruleset.hosting.records import LARGEST_RECORD, BadRecord, read_record
from turnhall_service.cli.plugins import HOW_TO_ADD, installed, plugin_option
from turnhall_service.core.creation import Luck
from turnhall_service.core.log import Moment
from turnhall_service.core.match import Match
from turnhall_service.core.recording import plan_of, play_record


@click.command("replay")
@click.argument("file", type=click.File("rb"))
@click.option(
    "--seat",
    type=click.IntRange(0),
    help="Show this seat's board. By default it is a solitaire player's, or else a spectator's.",
)
@plugin_option
def command(file: BinaryIO, seat: int | None, plugins: tuple[Path, ...]) -> None:
    """Play a game record without a server, and print the last board and the outcome."""
    try:
        record = read_record(file.read(LARGEST_RECORD + 1))
        plan = plan_of(record, installed(plugins))
        [match] = deque(play_record(record, plan, Luck(), Moment(0)), maxlen=1)
    except BadRecord as error:
        raise click.ClickException(printable(f"{error}{_advice(error.__context__)}")) from None
    if seat is not None and seat >= len(match.seats):
        raise click.BadParameter(f"the last seat is {len(match.seats) - 1}", param_hint="--seat")
    click.echo(match.position.sight(0 if len(match.seats) == 1 else seat).board)
    click.echo()
    click.echo(_standing(match))


def _advice(cause: BaseException | None) -> str:
    if isinstance(cause, RulesetFault):
        return f" ({cause})"
    return f"; {HOW_TO_ADD}" if isinstance(cause, UnknownRuleset) else ""


def _standing(match: Match) -> str:
    moves = f"Moves: {len(match.moves)}"
    if (outcome := match.outcome) is None:
        return f"The game is not over: {match.names_of(match.to_move)} to move.\n{moves}"
    winners = ", ".join(f"seat {seat}" for seat in outcome.winners)
    return "\n".join(
        [
            outcome.text,
            moves,
            f"Reason: {outcome.reason}",
            f"Winners: {winners or ('none, a draw' if outcome.draw else 'none')}",
            f"Scores: {', '.join(f'{score:g}' for score in outcome.scores)}",
        ]
    )
