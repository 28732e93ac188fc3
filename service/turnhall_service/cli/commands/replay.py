"""`turnhall replay`."""

import asyncio
from pathlib import Path
from typing import BinaryIO

import click

from turnhall_ruleset.hosting import UnknownRuleset, files_first, printable
from turnhall_ruleset.hosting.records import LARGEST_RECORD, BadRecord, Record, read_record
from turnhall_service.cli.plugins import (
    HOW_TO_ADD,
    plugin_option,
    print_traceback,
    rules_timeout_option,
    warn_left_out,
)
from turnhall_service.core.log import Moment
from turnhall_service.core.match import Match, Snapshot
from turnhall_service.core.recording import plan_of
from turnhall_service.engine.engine import EngineSettings, RulesFailed, open_engine
from turnhall_service.engine.template import CannotStart
from turnhall_service.hall.importing import play_record


@click.command("replay")
@click.argument("file", type=click.File("rb"))
@click.option(
    "--seat",
    type=click.IntRange(0),
    help="Show this seat's board. By default it is a solitaire player's, or else a spectator's.",
)
@rules_timeout_option
@plugin_option
def command(
    file: BinaryIO, seat: int | None, rules_timeout: float, plugins: tuple[Path, ...]
) -> None:
    """Play a game record without a server, and print the last board and the outcome."""
    settings = EngineSettings(only=files_first(plugins), rules_timeout=rules_timeout)
    try:
        last = asyncio.run(_play(read_record(file.read(LARGEST_RECORD + 1)), settings))
    except (BadRecord, CannotStart) as error:
        cause, advice = error.__context__, ""
        if isinstance(cause, RulesFailed):
            print_traceback(cause.failure.traceback)
            advice = f" ({cause.failure.cause})"
        elif isinstance(cause, UnknownRuleset):
            advice = f"; {HOW_TO_ADD}"
        raise click.ClickException(printable(f"{error}{advice}")) from None
    match = last.match
    if seat is not None and seat >= len(match.seats):
        raise click.BadParameter(f"the last seat is {len(match.seats) - 1}", param_hint="--seat")
    assert last.position is not None
    click.echo(match.with_names(last.position.sight(0 if len(match.seats) == 1 else seat).board))
    click.echo()
    click.echo(_standing(match))


async def _play(record: Record, settings: EngineSettings) -> Snapshot:
    async with open_engine(settings, warn_left_out) as engine:
        history = await play_record(engine, record, plan_of(record, engine.rulesets), Moment(0))
        return await history.snapshot(history.match.revision)


def _standing(match: Match) -> str:
    moves = f"Moves: {match.moves.count}"
    if (outcome := match.outcome) is None:
        waiting = f"{match.names_of(match.to_move)} to move" if match.to_move else "a timer runs"
        return f"The game is not over: {waiting}.\n{moves}"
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
