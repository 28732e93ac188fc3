"""Shows a revision as one role may see it, as an `Update`.

This is most of the work in a move. Protobuf reads two messages laid end to end as one, with the
fields of both. So a part that many answers share is serialized once, and only joined for each.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from weakref import WeakKeyDictionary

from google.protobuf.any_pb2 import Any
from google.protobuf.duration_pb2 import Duration
from google.protobuf.message import Message
from google.protobuf.timestamp_pb2 import Timestamp
from msgspec import Struct
from msgspec.structs import asdict, replace

from turnhall.v1 import match_pb2 as pb
from turnhall_ruleset.hosting import Packed, PackedForm
from turnhall_service.api.rulesets import option_message
from turnhall_service.core import log
from turnhall_service.core.access import Role
from turnhall_service.core.commands.offers import can_undo, possible_offers
from turnhall_service.core.days import end_of
from turnhall_service.core.match import Match, Offer, Snapshot, Status
from turnhall_service.core.position import Position
from turnhall_service.core.results import ranks_of
from turnhall_service.hall.summary import SeatSummary, seat_summaries

STATUSES = {each: pb.MatchStatus.Value(f"MATCH_STATUS_{each.name}") for each in Status}
OFFER_KINDS = {each: pb.OfferKind.Value(f"OFFER_KIND_{each.name}") for each in log.OfferKind}
_EVENT_KINDS = {each: pb.EventKind.Value(f"EVENT_KIND_{each.name}") for each in log.EventKind}
_REMEMBERED = 4096
_LENGTH_DELIMITED = 2


def as_field(message: type[Message], name: str) -> Callable[[bytes], bytes]:
    """Return a function that wraps a serialized message as this field of another."""
    key = _varint(message.DESCRIPTOR.fields_by_name[name].number << 3 | _LENGTH_DELIMITED)
    head = lru_cache(4096)(lambda size: key + _varint(size))
    return lambda part: head(len(part)) + part


def _varint(number: int) -> bytes:
    if number < 0x80:
        return number.to_bytes()
    return (number & 0x7F | 0x80).to_bytes() + _varint(number >> 7)


_type_url, _value = as_field(Any, "type_url"), as_field(Any, "value")
_match, _event = as_field(pb.Update, "match"), as_field(pb.Update, "events")
_view, _board = as_field(pb.Match, "view"), as_field(pb.Match, "board")
_legal_move = as_field(pb.Match, "legal_moves")
_update_time = as_field(pb.Match, "update_time")
_event_time, _event_detail = as_field(pb.Event, "time"), as_field(pb.Event, "detail")
_event_text = as_field(pb.Event, "text")
_notation, _move_detail = as_field(pb.Move, "notation"), as_field(pb.Move, "detail")
_HOSTING = pb.Match(hosting=True).SerializeToString()
_PARTIAL = pb.Match(legal_moves_partial=True).SerializeToString()


class _Serialized(Struct, frozen=True, gc=False):
    """The parts of one revision, and the latest whole update for each role with its downtime."""

    public: bytes
    seats: tuple[SeatSummary, ...]
    events: tuple[tuple[log.Event, bytes], ...]
    updates: dict[Role, tuple[int, bytes]] = {}


_serialized: WeakKeyDictionary[Snapshot, _Serialized] = WeakKeyDictionary()


def update(snapshot: Snapshot, role: Role, downtime: int) -> bytes:
    """Return a serialized `Update`, which also reads as any response that starts like one."""
    match, seat = snapshot.match, role.seat_in(snapshot.match)
    if (parts := _serialized.get(snapshot)) is None:
        parts = _serialized[snapshot] = _serialize(match)
    if (known := parts.updates.get(role)) and known[0] == downtime:
        return known[1]
    seats = (
        _with_own_secrets(parts.seats, match, role) if match.setup.secret_options else parts.seats
    )
    body = [parts.public, _players(seats, match.setup.clock, role, downtime)]
    if match.timer_deadline is not None or match.turn.optional:
        body.append(_turn(match, seat, downtime))
    if match.lapse_at is not None:
        body.append(
            pb.Match(
                lapse_time=timestamp(lapse_time(match.lapse_at, match.setup.day, downtime))
            ).SerializeToString()
        )
    if snapshot.position:
        body += _position(match, snapshot.position, seat)
    if seat is not None:
        body.append(_own(seat, can_undo(match, seat), *possible_offers(match, seat)))
    if role.host and role.user:
        body.append(_HOSTING)
    if match.setup.labels and (role.operator or seat is not None):
        body.append(pb.Match(labels=match.setup.labels).SerializeToString())
    heard = [told for event, told in parts.events if event.reaches(seat)]
    whole = b"".join([_match(b"".join(body)), *heard])
    parts.updates[role] = downtime, whole
    return whole


def _move(notation: str, detail: Packed) -> bytes:
    return _notation(notation.encode()) + _move_detail(packed_any(detail))


def _serialize(match: Match) -> _Serialized:
    time = timestamp(match.entry.at.time).SerializeToString()
    progress = _progress(match.revision, match.status, () if match.turn.secret else match.to_move)
    public = _lasting(match) + progress + _update_time(time)
    if match.end_time is not None:
        public += _ending(match, match.end_time)
    if match.offers:
        public += pb.Match(offers=offer_messages(match.offers)).SerializeToString()
    stamp = _stamp(match.revision) + _event_time(time)
    events = [(event, _event(_told(event) + stamp)) for event in match.entry.events]
    return _Serialized(public, seat_summaries(match), tuple(events))


def _position(match: Match, position: Position, seat: int | None) -> list[bytes]:
    # Before the start a seat can be left again, so sitting down must show nothing of its hand.
    sight = position.sight(None if match.start_time is None else seat)
    parts = [_view(packed_any(sight.view)), _board(match.with_names(sight.board).encode())]
    if seat is not None and match.is_offered_moves(seat):
        parts += map(_offered, sight.moves, sight.moves.values())
        parts.append(_PARTIAL if sight.partial or sight.forms else b"")
        parts += [_form(form, match) for form in sight.forms]
    return parts


def _form(form: PackedForm, match: Match) -> bytes:
    fields = [option_message(field, match.with_names) for field in form.fields]
    shown = pb.Form(name=form.name, fields=fields, help=match.with_names(form.help))
    return pb.Match(forms=[shown]).SerializeToString()


def _turn(match: Match, seat: int | None, downtime: int) -> bytes:
    """Serialize what `_progress` leaves out of a turn. A secret one shows a seat only itself."""
    turn, shown = match.turn, pb.Match(secret_turn=match.turn.secret)
    shown.may_move.extend(each for each in turn.optional if each == seat or not turn.secret)
    if turn.secret and seat is not None and seat in turn.waited_for:
        shown.to_move.append(seat)
    if match.timer_deadline is not None:
        shown.timer_deadline.CopyFrom(timestamp(match.timer_deadline + downtime))
    return shown.SerializeToString()


def _with_own_secrets(
    seats: tuple[SeatSummary, ...], match: Match, role: Role
) -> tuple[SeatSummary, ...]:
    """Add the caller's secret seat options, unless somebody else had the seat in this revision."""
    if (own := role.seat_in(match)) is None or match.seats[own].taken_at != role.taken_at:
        return seats
    told = replace(seats[own], options=tuple(match.seats[own].player.options.items()))
    return (*seats[:own], told, *seats[own + 1 :])


def _lasting(match: Match) -> bytes:
    setup = match.setup
    return _terms(
        (setup.id, setup.ruleset, setup.version, setup.day),
        tuple(setup.public_options.items()),
        setup.chosen_deal,
        setup.clock,
        setup.settings,
        match.create_time,
        match.start_time,
    )


@lru_cache(_REMEMBERED)
def _terms(
    names: tuple[str, str, str, str],
    options: tuple[tuple[str, str], ...],
    chosen_deal: bool,
    clock: log.Clock | None,
    settings: log.Settings,
    create_time: int,
    start_time: int | None,
) -> bytes:
    match_id, ruleset, version, day = names
    return pb.Match(
        id=match_id,
        ruleset=ruleset,
        ruleset_version=version,
        day=day,
        options=dict(options),
        chosen_deal=chosen_deal,
        clock=clock_message(clock),
        settings=settings_message(settings),
        create_time=timestamp(create_time),
        start_time=None if start_time is None else timestamp(start_time),
    ).SerializeToString()


@lru_cache(_REMEMBERED)
def _progress(revision: int, status: Status, to_move: tuple[int, ...]) -> bytes:
    shown = pb.Match(revision=revision, status=STATUSES[status], to_move=to_move)
    return shown.SerializeToString()


def _ending(match: Match, end_time: int) -> bytes:
    outcome, time = outcome_message(match.outcome), timestamp(end_time)
    return pb.Match(outcome=outcome, end_time=time, rematch_id=match.rematch_id).SerializeToString()


def offer_messages(offers: Sequence[Offer]) -> list[pb.Offer]:
    return [
        pb.Offer(
            kind=OFFER_KINDS[each.kind],
            seat=each.seat,
            revision=each.revision,
            waiting_for=each.waiting_for,
        )
        for each in offers
    ]


def lapse_time(lapse_at: int, day: str, downtime: int) -> int:
    """An outage moves back everything but the end of a day."""
    return end_of(day) if day else lapse_at + downtime


@lru_cache(_REMEMBERED)
def _players(
    seats: tuple[SeatSummary, ...], clock: log.Clock | None, role: Role, downtime: int
) -> bytes:
    return pb.Match(players=player_messages(seats, clock, role, downtime)).SerializeToString()


@lru_cache(_REMEMBERED)
def _own(seat: int, can_undo: bool, *offers: log.OfferKind) -> bytes:
    kinds = [OFFER_KINDS[kind] for kind in offers]
    return pb.Match(seat=seat, possible_offers=kinds, can_undo=can_undo).SerializeToString()


@lru_cache(_REMEMBERED)
def _offered(notation: str, detail: Packed) -> bytes:
    return _legal_move(_move(notation, detail))


@lru_cache(_REMEMBERED)
def _stamp(revision: int) -> bytes:
    return pb.Event(revision=revision).SerializeToString()


def _told(event: log.Event) -> bytes:
    told = _about(event.kind, event.seat, event.notation, event.moves_taken_back)
    told += _event_text(event.text.encode())
    if event.detail_type:
        told += _event_detail(packed_any(Packed(event.detail_type, event.detail)))
    return told


@lru_cache(_REMEMBERED)
def _about(kind: log.EventKind, seat: int | None, notation: str, moves_taken_back: int) -> bytes:
    return pb.Event(
        kind=_EVENT_KINDS[kind], seat=seat, notation=notation, moves_taken_back=moves_taken_back
    ).SerializeToString()


def packed_any(packed: Packed) -> bytes:
    """Serialize a `google.protobuf.Any`."""
    return _named(packed.type_name) + _value(packed.value)


@cache
def _named(type_name: str) -> bytes:
    return _type_url(f"type.googleapis.com/{type_name}".encode())


def player_messages(
    seats: Sequence[SeatSummary], clock: log.Clock | None, role: Role, downtime: int
) -> list[pb.Player]:
    return [
        pb.Player(
            name=seat.name,
            bot=seat.bot,
            external_id=seat.external_id if _knows_external_id(role, seat, seats) else "",
            user_id=seat.user_id,
            open=not (seat.name or seat.bot or seat.reserved),
            reserved=seat.reserved,
            forfeited=seat.forfeited,
            hinted=seat.hinted,
            time_left=_duration(seat.time_left) if clock else None,
            deadline=None if seat.deadline is None else timestamp(seat.deadline + downtime),
            options=dict(seat.options),
        )
        for seat in seats
    ]


def _knows_external_id(role: Role, seat: SeatSummary, seats: Sequence[SeatSummary]) -> bool:
    """Ids are compared, and not seats: in the past somebody else may have had the caller's."""
    knowing = [seat] if seat.named_by is None else [seat, seats[seat.named_by]]
    return role.operator or any(each.external_id == role.external_id != "" for each in knowing)


def clock_message(stored: log.Clock | None) -> pb.Clock | None:
    if stored is None:
        return None
    if stored.per_move:
        return pb.Clock(per_move=_duration(stored.initial))
    return pb.Clock(
        bank=pb.Bank(initial=_duration(stored.initial), increment=_duration(stored.increment))
    )


def settings_message(stored: log.Settings) -> pb.Settings:
    given = asdict(stored)
    for name in ("first_move_within", "answer_within"):
        given[name] = _duration(given[name]) if given[name] else None
    return pb.Settings(**given)


def outcome_message(stored: log.Outcome | None) -> pb.Outcome | None:
    return None if stored is None else pb.Outcome(**asdict(replace(stored, ranks=ranks_of(stored))))


def timestamp(milliseconds: int) -> Timestamp:
    return Timestamp(seconds=milliseconds // 1000, nanos=milliseconds % 1000 * 1_000_000)


def _duration(milliseconds: int) -> Duration:
    return Duration(seconds=milliseconds // 1000, nanos=milliseconds % 1000 * 1_000_000)
