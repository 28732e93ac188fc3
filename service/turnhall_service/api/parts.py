"""What a `Match` and a `MatchSummary` have in common, as protobuf messages."""

from collections.abc import Sequence

from google.protobuf.duration_pb2 import Duration
from google.protobuf.timestamp_pb2 import Timestamp
from msgspec.structs import asdict

from turnhall.v1 import match_pb2 as pb
from turnhall_service.core import log
from turnhall_service.core.access import Role
from turnhall_service.core.match import Status
from turnhall_service.core.summary import SeatSummary

STATUSES = {each: pb.MatchStatus.Value(f"MATCH_STATUS_{each.name}") for each in Status}
OFFER_KINDS = {each: pb.OfferKind.Value(f"OFFER_KIND_{each.name}") for each in log.OfferKind}


def players(
    seats: Sequence[SeatSummary], clock: log.Clock | None, role: Role, downtime: int
) -> list[pb.Player]:
    return [
        pb.Player(
            name=seat.name,
            bot=seat.bot,
            # Compared by value, because in the past somebody else may have had the caller's seat.
            external_id=seat.external_id
            if role.operator or seat.external_id == role.external_id
            else "",
            open=not (seat.name or seat.bot),
            forfeited=seat.forfeited,
            hinted=seat.hinted,
            time_left=_duration(seat.time_left) if clock else None,
            deadline=None if seat.deadline is None else time(seat.deadline + downtime),
        )
        for seat in seats
    ]


def clock(stored: log.Clock | None) -> pb.Clock | None:
    if stored is None:
        return None
    if stored.per_move:
        return pb.Clock(per_move=_duration(stored.initial))
    return pb.Clock(
        bank=pb.Bank(initial=_duration(stored.initial), increment=_duration(stored.increment))
    )


def settings(stored: log.Settings) -> pb.Settings:
    return pb.Settings(**asdict(stored))


def outcome(stored: log.Outcome | None) -> pb.Outcome | None:
    return None if stored is None else pb.Outcome(**asdict(stored))


def time(milliseconds: int) -> Timestamp:
    return Timestamp(seconds=milliseconds // 1000, nanos=milliseconds % 1000 * 1_000_000)


def _duration(milliseconds: int) -> Duration:
    return Duration(seconds=milliseconds // 1000, nanos=milliseconds % 1000 * 1_000_000)
