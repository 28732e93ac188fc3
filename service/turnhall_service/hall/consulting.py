"""Asks the engine whatever a ruling still needs of the game's rules."""

from msgspec.structs import replace

from turnhall_ruleset.hosting import TIMER, forfeit_notation
from turnhall_service.core import log, referee
from turnhall_service.core.commands.ending import forfeited_by_rules
from turnhall_service.core.match import Match, Snapshot
from turnhall_service.core.position import Position
from turnhall_service.core.referee import MoveInTurn, Ruling
from turnhall_service.core.refusal import Refusal
from turnhall_service.core.table import seat_options, seated_after
from turnhall_service.engine.engine import Engine


async def consult_rules(
    engine: Engine, before: Snapshot, ruling: Ruling | MoveInTurn, subject: str = ""
) -> tuple[Ruling, Position | None]:
    """Return the whole ruling, and where the game then stands. `subject` is as for the engine."""
    match = before.match
    setup, moves = match.setup, match.moves
    if isinstance(ruling, MoveInTurn):
        try:
            played = await engine.play(setup, moves, ruling.seat, ruling.move, subject)
        except Refusal as refusal:
            raise with_names(refusal, match) from None
        return referee.moved(match, ruling.seat, played), played
    match ruling.act:
        case log.TimerEnded() as act:
            position = await engine.act(setup, moves, TIMER, subject)
            assert position is not None
            return referee.stepped(match, act, ruling.events, position), position
        case log.Forfeited(seats, timed_out) as act if match.ruleset.decides_forfeits:
            position = await engine.act(setup, moves, forfeit_notation(seats, timed_out), subject)
            if position and (by_rules := forfeited_by_rules(match, act, position)):
                return by_rules, position
        case log.TookBack(count):
            return ruling, await engine.position(setup, moves.without(count))
        case log.Joined() | log.Started() as act:
            return ruling, await _opening(engine, before, seated_after(match, act))
    return ruling, before.position


async def _opening(engine: Engine, before: Snapshot, table: Match) -> Position | None:
    """Deal anew if the set-up has changed. Seat options that clash are refused at once."""
    try:
        if table.setup is not before.match.setup:
            return await engine.start(table.setup)
        if chosen := seat_options([seat.player for seat in table.seats]):
            await engine.start(replace(table.setup, options=table.setup.options | chosen))
    except Refusal as refusal:
        raise with_names(refusal, table) from None
    return before.position


def with_names(refusal: Refusal, match: Match) -> Refusal:
    refusal.args = (match.with_names(str(refusal)),)
    return refusal
