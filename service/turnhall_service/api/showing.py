"""Builds a revision as one role may see it.

This is most of the work in a move, so each part is serialized once for all who share it.
"""

from functools import lru_cache

from msgspec import Struct

from turnhall.v1 import match_pb2 as pb
from turnhall_ruleset.hosting import Game, Packed
from turnhall_service.api import parts, wire
from turnhall_service.core import log
from turnhall_service.core.access import Role
from turnhall_service.core.commands.offers import possible_offers
from turnhall_service.core.match import Match, Status
from turnhall_service.core.summary import SeatSummary, seat_summaries

_EVENT_KINDS = {each: pb.EventKind.Value(f"EVENT_KIND_{each.name}") for each in log.EventKind}
_REMEMBERED = 4096

_match, _event = wire.field(pb.Update, "match"), wire.field(pb.Update, "events")
_view, _board = wire.field(pb.Match, "view"), wire.field(pb.Match, "board")
_legal_move = wire.field(pb.Match, "legal_moves")
_update_time = wire.field(pb.Match, "update_time")
_event_time, _event_detail = wire.field(pb.Event, "time"), wire.field(pb.Event, "detail")
_event_text = wire.field(pb.Event, "text")
_notation, _move_detail = wire.field(pb.Move, "notation"), wire.field(pb.Move, "detail")
_PARTIAL = pb.Match(legal_moves_partial=True).SerializeToString()


class _Shown(Struct, frozen=True, gc=False):
    """The serialized parts of one revision, which `Match.shown` keeps."""

    public: bytes
    seats: tuple[SeatSummary, ...]
    events: tuple[tuple[log.Event, bytes], ...]
    updates: dict[tuple[Role, int], bytes] = {}


def update(match: Match, role: Role, downtime: int) -> bytes:
    """Return a serialized `Update`, which also reads as any response that starts like one."""
    if not match.shown:
        match.shown.append(_shown(match))
    shown: _Shown = match.shown[0]
    if (known := shown.updates.get((role, downtime))) is None:
        seat = role.seat
        body = [shown.public, _players(shown.seats, match.setup.clock, role, downtime)]
        if match.game:
            body += _position(match, match.game, seat)
        if seat is not None:
            body.append(_own(seat, *possible_offers(match, seat)))
        if match.setup.labels and (role.operator or seat is not None):
            body.append(pb.Match(labels=match.setup.labels).SerializeToString())
        heard = [told for event, told in shown.events if event.reaches(seat)]
        known = shown.updates[role, downtime] = b"".join([_match(b"".join(body)), *heard])
    return known


def move(notation: str, detail: Packed) -> bytes:
    return _notation(notation.encode()) + _move_detail(wire.any_of(detail))


def _shown(match: Match) -> _Shown:
    time = parts.time(match.entry.at.time).SerializeToString()
    progress = _progress(match.revision, match.status, match.to_move)
    public = _lasting(match) + progress + _update_time(time)
    if match.end_time is not None:
        public += _ending(match, match.end_time)
    if match.offers:
        public += _offers(match)
    stamp = _stamp(match.revision) + _event_time(time)
    events = [(event, _event(_told(event) + stamp)) for event in match.entry.events]
    return _Shown(public, seat_summaries(match), tuple(events))


def _position(match: Match, game: Game, seat: int | None) -> list[bytes]:
    # Before the start a seat can be left again, so sitting down must show nothing of its hand.
    sight = game.sight(None if match.start_time is None else seat)
    position = [_view(wire.any_of(sight.view)), _board(sight.board.encode())]
    if seat is not None and seat in match.to_move and not match.seats[seat].forfeited:
        position += map(_offered, sight.moves, sight.moves.values())
        position.append(_PARTIAL if sight.partial else b"")
    return position


def _lasting(match: Match) -> bytes:
    setup = match.setup
    return _terms(
        (setup.id, setup.ruleset, setup.version),
        tuple(setup.public_options.items()),
        setup.chosen_deal,
        setup.clock,
        setup.settings,
        match.create_time,
        match.start_time,
    )


@lru_cache(_REMEMBERED)
def _terms(
    names: tuple[str, str, str],
    options: tuple[tuple[str, str], ...],
    chosen_deal: bool,
    clock: log.Clock | None,
    settings: log.Settings,
    create_time: int,
    start_time: int | None,
) -> bytes:
    match_id, ruleset, version = names
    return pb.Match(
        id=match_id,
        ruleset=ruleset,
        ruleset_version=version,
        options=dict(options),
        chosen_deal=chosen_deal,
        clock=parts.clock(clock),
        settings=parts.settings(settings),
        create_time=parts.time(create_time),
        start_time=None if start_time is None else parts.time(start_time),
    ).SerializeToString()


@lru_cache(_REMEMBERED)
def _progress(revision: int, status: Status, to_move: tuple[int, ...]) -> bytes:
    shown = pb.Match(revision=revision, status=parts.STATUSES[status], to_move=to_move)
    return shown.SerializeToString()


def _ending(match: Match, end_time: int) -> bytes:
    outcome, time = parts.outcome(match.outcome), parts.time(end_time)
    return pb.Match(outcome=outcome, end_time=time, rematch_id=match.rematch_id).SerializeToString()


def _offers(match: Match) -> bytes:
    shown = pb.Match()
    for offer in match.offers:
        shown.offers.add(
            kind=parts.OFFER_KINDS[offer.kind],
            seat=offer.seat,
            revision=offer.revision,
            waiting_for=offer.waiting_for,
        )
    return shown.SerializeToString()


@lru_cache(_REMEMBERED)
def _players(
    seats: tuple[SeatSummary, ...], clock: log.Clock | None, role: Role, downtime: int
) -> bytes:
    return pb.Match(players=parts.players(seats, clock, role, downtime)).SerializeToString()


@lru_cache(_REMEMBERED)
def _own(seat: int, *offers: log.OfferKind) -> bytes:
    kinds = [parts.OFFER_KINDS[kind] for kind in offers]
    return pb.Match(seat=seat, possible_offers=kinds).SerializeToString()


@lru_cache(_REMEMBERED)
def _offered(notation: str, detail: Packed) -> bytes:
    return _legal_move(move(notation, detail))


@lru_cache(_REMEMBERED)
def _stamp(revision: int) -> bytes:
    return pb.Event(revision=revision).SerializeToString()


def _told(event: log.Event) -> bytes:
    told = _about(event.kind, event.seat, event.notation, event.moves_taken_back)
    told += _event_text(event.text.encode())
    if event.detail_type:
        told += _event_detail(wire.any_of(Packed(event.detail_type, event.detail)))
    return told


@lru_cache(_REMEMBERED)
def _about(kind: log.EventKind, seat: int | None, notation: str, moves_taken_back: int) -> bytes:
    return pb.Event(
        kind=_EVENT_KINDS[kind], seat=seat, notation=notation, moves_taken_back=moves_taken_back
    ).SerializeToString()
