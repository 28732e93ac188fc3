"""Plays a game record as a new match."""

from collections import deque
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

from turnhall_ruleset.hosting import quoted
from turnhall_ruleset.hosting.records import BadRecord, Record, RecordLine
from turnhall_service.core import log, referee
from turnhall_service.core.creation import Plan
from turnhall_service.core.hashing import hashed
from turnhall_service.core.log import Moment, Receipt
from turnhall_service.core.match import Snapshot
from turnhall_service.core.position import Position
from turnhall_service.core.recording import bad_header, first_moves, ruling_of
from turnhall_service.core.referee import MoveInTurn, Ruling
from turnhall_service.core.refusal import Reason, Refusal
from turnhall_service.engine.engine import Engine, RulesFailed
from turnhall_service.fairness import pause
from turnhall_service.hall.consulting import consult_rules
from turnhall_service.hall.hall import new_history
from turnhall_service.hall.history import History

T = TypeVar("T")

_NO_SUCH_MOVE = Reason.UNREADABLE_MOVE, Reason.ILLEGAL_MOVE


async def play_record(
    engine: Engine, record: Record, plan: Plan, now: Moment, receipt: Receipt | None = None
) -> History:
    """Return a match that is not stored yet; or raise `BadRecord`, from any `RulesFailed`."""
    try:
        history = await new_history(engine, plan, now, None if record.lines else receipt)
    except RulesFailed as failure:
        raise bad_header(record, "ruleset", "the game's rules failed at the start") from failure
    except Refusal as refusal:
        if refusal.reason is Reason.SHUTTING_DOWN:
            raise
        header = "seats" if refusal.reason is Reason.BAD_PLAYERS else "options"
        raise bad_header(record, header, str(refusal)) from None

    # Each import is a new match, so it is the record that is to blame if the rules hang on it.
    subject = hashed("\n".join([record.ruleset, *(line.text for line in record.lines)]))
    snapshot = await history.snapshot(1)
    lines, whole_lines = deque(record.lines), {line.number: line.text for line in record.lines}
    while lines:
        line, match, position = lines.popleft(), snapshot.match, snapshot.position
        _check_seed(record, line, position)
        await pause()
        try:
            consult = partial(consult_rules, engine, snapshot, subject=subject)
            (ruling, position), rest = await _first_step(line, ruling_of(line, match), consult)
            if rest:
                lines.appendleft(RecordLine(rest, number=line.number))
            after = referee.enact(match, ruling, position, now, None if lines else receipt)
        except RulesFailed as failure:
            raise BadRecord(line.number, "the game's rules failed on this move") from failure
        except Refusal as refusal:
            if refusal.reason is Reason.SHUTTING_DOWN:
                raise
            at = "" if line.text == whole_lines[line.number] else f"at {quoted(line.text)}, "
            raise BadRecord(line.number, f"{at}{refusal}") from None
        _check_seed(record, line, position)
        history.add(snapshot := Snapshot(after, position), log.encode(after.entry))
    return history


async def _first_step(
    line: RecordLine,
    asked: Ruling | MoveInTurn,
    consult: Callable[[Ruling | MoveInTurn], Awaitable[T]],
) -> tuple[T, str]:
    """Play a line as one step or, failing that, its beginning. Return what is left of it too."""
    try:
        return await consult(asked), ""
    except Refusal as whole:
        if whole.reason not in _NO_SUCH_MOVE or line.seat is not None or isinstance(asked, Ruling):
            raise
        for text, rest in first_moves(line.text):
            await pause()
            try:
                return await consult(MoveInTurn(asked.seat, text)), rest
            except Refusal as refusal:
                if refusal.reason not in _NO_SUCH_MOVE:
                    raise
        raise


def _check_seed(record: Record, line: RecordLine, position: Position | None) -> None:
    if position and position.rolled and not record.seed:
        raise BadRecord(line.number, "this game uses chance, so the record needs a seed header")
