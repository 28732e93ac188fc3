"""Builds what a listing or the change feed shows of a match."""

from turnhall.v1 import match_pb2 as pb
from turnhall_service.api import parts
from turnhall_service.core import log
from turnhall_service.core.access import Role
from turnhall_service.core.summary import Summary
from turnhall_service.store.base import Row


def summary(row: Row, role: Role, downtime: int) -> pb.MatchSummary:
    if row.summary is None:
        return pb.MatchSummary(id=row.match_id, revision=row.revision, deleted=True)
    stored = log.decode(row.summary, Summary)
    deadlines = [seat.deadline + downtime for seat in stored.seats if seat.deadline is not None]
    return pb.MatchSummary(
        id=stored.id,
        revision=stored.revision,
        status=parts.STATUSES[stored.status],
        ruleset=stored.ruleset,
        players=parts.players(stored.seats, stored.clock, role, downtime),
        options=stored.options,
        to_move=stored.to_move,
        deadline=parts.time(min(deadlines)) if deadlines else None,
        outcome=parts.outcome(stored.outcome),
        clock=parts.clock(stored.clock),
        settings=parts.settings(stored.settings),
        labels=stored.labels if role.operator else None,
        create_time=parts.time(stored.create_time),
        update_time=parts.time(stored.update_time),
        chosen_deal=stored.chosen_deal,
    )
