"""Shows a match as a listing or the change feed does."""

from turnhall.v1 import match_pb2 as pb
from turnhall_service.api import updates
from turnhall_service.core import log
from turnhall_service.core.access import Caller, Role
from turnhall_service.core.users import same_person
from turnhall_service.hall.summary import Summary
from turnhall_service.store.base import Row


def in_feed(row: Row, caller: Caller, downtime: int) -> pb.MatchSummary:
    """A user's feed tells nothing more of a match that they have left."""
    if row.summary is not None:
        stored = log.decode(row.summary, Summary)
        if caller.user is None or _is_own(stored, caller):
            return in_listing(stored, caller, downtime)
    return pb.MatchSummary(id=row.match_id, revision=row.revision, deleted=True)


def in_listing(stored: Summary, caller: Caller, downtime: int) -> pb.MatchSummary:
    seat, operator = _seat_of(stored, caller), caller.operator and not caller.user
    role = Role(external_id=caller.user.external_id if caller.user else "", operator=operator)
    deadline = deadline_of(stored, downtime)
    movers = stored.to_move or stored.secretly_to_move
    # A summary of the first format does not say when a turn began.
    since = dict(zip(movers, stored.to_move_since or [0] * len(movers), strict=True))
    to_move = stored.to_move or [each for each in movers if operator or each == seat]
    return pb.MatchSummary(
        id=stored.id,
        revision=stored.revision,
        status=updates.STATUSES[stored.status],
        ruleset=stored.ruleset,
        players=updates.player_messages(stored.seats, stored.clock, role, downtime),
        options=stored.options,
        to_move=to_move,
        to_move_since=[since[each] for each in to_move],
        offers=updates.offer_messages(stored.offers),
        rematch_id=stored.rematch_id,
        day=stored.day,
        deadline=None if deadline is None else updates.timestamp(deadline),
        outcome=updates.outcome_message(stored.outcome),
        clock=updates.clock_message(stored.clock),
        settings=updates.settings_message(stored.settings),
        labels=stored.labels if operator or seat is not None else None,
        create_time=updates.timestamp(stored.create_time),
        update_time=updates.timestamp(stored.update_time),
        chosen_deal=stored.chosen_deal,
        seat=seat,
    )


def deadline_of(stored: Summary, downtime: int) -> int | None:
    running = [stored.timer_deadline, *(each.deadline for each in stored.seats)]
    deadlines = [deadline + downtime for deadline in running if deadline is not None]
    if stored.lapse_at is not None:
        deadlines.append(updates.lapse_time(stored.lapse_at, stored.day, downtime))
    return min(deadlines, default=None)


def _seat_of(stored: Summary, caller: Caller) -> int | None:
    seats = enumerate(stored.seats)
    return next((n for n, seat in seats if caller.user and same_person(seat, caller.user)), None)


def _is_own(stored: Summary, caller: Caller) -> bool:
    hosts = caller.user and stored.host and same_person(stored.host, caller.user)
    return bool(hosts) or _seat_of(stored, caller) is not None
