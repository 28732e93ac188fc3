"""Plays a game record as a new match."""

from turnhall_ruleset.hosting.records import BadRecord, Record, RecordLine
from turnhall_service.core import log, referee
from turnhall_service.core.access import hashed
from turnhall_service.core.creation import Plan
from turnhall_service.core.log import Moment, Receipt
from turnhall_service.core.match import Snapshot
from turnhall_service.core.recording import bad_header, ruling_of
from turnhall_service.core.refusal import Reason, Refusal
from turnhall_service.engine.engine import Engine, RulesFailed
from turnhall_service.hall.hall import new_history
from turnhall_service.hall.history import History

_NEEDS_SEED = "this game uses chance, so the record needs a seed header"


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
    subject = hashed(repr([record.ruleset, *(line.text for line in record.lines)]))
    snapshot = await history.snapshot(1)

    async def after(line: RecordLine, receipt: Receipt | None) -> Snapshot:
        match, position = snapshot.match, snapshot.position
        ruling = ruling_of(line, match)
        if isinstance(ruling, referee.MoveInTurn):
            seat, move = ruling.seat, ruling.move
            position = await engine.play(match.setup, match.moves, seat, move, subject)
            ruling = referee.moved(match, seat, position)
        return Snapshot(referee.enact(match, ruling, position, now, receipt), position)

    def check_seed(line: RecordLine) -> None:
        if snapshot.position and snapshot.position.rolled and not record.seed:
            raise BadRecord(line.number, _NEEDS_SEED)

    for count, line in enumerate(record.lines, start=1):
        check_seed(line)
        try:
            snapshot = await after(line, receipt if count == len(record.lines) else None)
        except RulesFailed as failure:
            raise BadRecord(line.number, "the game's rules failed on this move") from failure
        except Refusal as refusal:
            if refusal.reason is Reason.SHUTTING_DOWN:
                raise
            raise BadRecord(line.number, str(refusal)) from None
        check_seed(line)
        history.add(snapshot, log.encode(snapshot.match.entry))
    return history
