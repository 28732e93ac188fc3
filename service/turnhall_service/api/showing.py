"""Builds the messages that a caller gets. All that one role may see, and another not, is here."""

from collections.abc import Sequence

from google.protobuf.any_pb2 import Any
from google.protobuf.duration_pb2 import Duration
from google.protobuf.timestamp_pb2 import Timestamp

from turnhall.v1 import match_pb2 as pb
from turnhall_ruleset.hosting import Game, Packed
from turnhall_service.core import log
from turnhall_service.core.access import Role
from turnhall_service.core.commands.offers import possible_offers
from turnhall_service.core.match import Match, Status
from turnhall_service.core.summary import SeatSummary, Summary, seat_summaries
from turnhall_service.store.base import Row

STATUSES = {each: pb.MatchStatus.Value(f"MATCH_STATUS_{each.name}") for each in Status}
OFFER_KINDS = {each: pb.OfferKind.Value(f"OFFER_KIND_{each.name}") for each in log.OfferKind}
_EVENT_KINDS = {each: pb.EventKind.Value(f"EVENT_KIND_{each.name}") for each in log.EventKind}


def update(match: Match, role: Role, downtime: int) -> pb.Update:
    """Return a revision as this role may see it. The message is shared, so never change it."""
    key = role, downtime
    if (shown := match.shown.get(key)) is None:
        shown = match.shown[key] = pb.Update()
        _fill_match(shown.match, match, role, downtime)
        if match.game:
            _fill_position(shown.match, match.game, match, role)
        _fill_events(shown, match.entry, role.seat)
    assert isinstance(shown, pb.Update)
    return shown


def _fill_match(shown: pb.Match, match: Match, role: Role, downtime: int) -> None:
    setup = match.setup
    shown.id = setup.id
    shown.revision = match.revision
    shown.status = STATUSES[match.status]
    shown.ruleset = setup.ruleset
    shown.ruleset_version = setup.version
    shown.options.update(setup.public_options)
    shown.to_move.extend(match.to_move)
    shown.chosen_deal = setup.chosen_deal
    shown.rematch_id = match.rematch_id
    _fill_players(shown, seat_summaries(match), setup.clock, role, downtime)
    _fill_terms(shown, setup.clock, setup.settings, match.outcome)
    _set_time(shown.create_time, match.create_time)
    _set_time(shown.start_time, match.start_time)
    _set_time(shown.update_time, match.entry.at.time)
    _set_time(shown.end_time, match.end_time)
    for offer in match.offers:
        shown.offers.add(
            kind=OFFER_KINDS[offer.kind],
            seat=offer.seat,
            revision=offer.revision,
            waiting_for=offer.waiting_for,
        )
    if role.seat is not None:
        shown.seat = role.seat
        shown.possible_offers.extend(
            OFFER_KINDS[kind] for kind in possible_offers(match, role.seat)
        )
    if setup.labels and (role.operator or role.seat is not None):
        shown.labels.update(setup.labels)


def _fill_position(shown: pb.Match, game: Game, match: Match, role: Role) -> None:
    # Before the start a seat can be left again, so sitting down must show nothing of its hand.
    seat = None if match.start_time is None else role.seat
    sight = game.sight(seat)
    _set_any(shown.view, sight.view)
    shown.board = sight.board
    if seat in match.to_move and seat is not None and not match.seats[seat].forfeited:
        shown.legal_moves_partial = sight.partial
        for notation, detail in sight.moves.items():
            _set_any(shown.legal_moves.add(notation=notation).detail, detail)


def _fill_events(shown: pb.Update, entry: log.Entry, seat: int | None) -> None:
    for event in entry.events:
        if event.reaches(seat):
            told = shown.events.add(
                kind=_EVENT_KINDS[event.kind],
                text=event.text,
                revision=entry.revision,
                seat=event.seat,
                notation=event.notation,
                moves_taken_back=event.moves_taken_back,
            )
            _set_time(told.time, entry.at.time)
            if event.detail_type:
                _set_any(told.detail, Packed(event.detail_type, event.detail))


def move(notation: str, detail: Packed) -> pb.Move:
    shown = pb.Move(notation=notation)
    _set_any(shown.detail, detail)
    return shown


def summary(row: Row, role: Role, downtime: int) -> pb.MatchSummary:
    shown = pb.MatchSummary(id=row.match_id, revision=row.revision, deleted=row.summary is None)
    if row.summary is None:
        return shown
    stored = log.decode(row.summary, Summary)
    shown.status = STATUSES[stored.status]
    shown.ruleset = stored.ruleset
    shown.options.update(stored.options)
    shown.to_move.extend(stored.to_move)
    shown.chosen_deal = stored.chosen_deal
    _fill_players(shown, stored.seats, stored.clock, role, downtime)
    _fill_terms(shown, stored.clock, stored.settings, stored.outcome)
    _set_time(shown.create_time, stored.create_time)
    _set_time(shown.update_time, stored.update_time)
    deadlines = [seat.deadline + downtime for seat in stored.seats if seat.deadline is not None]
    _set_time(shown.deadline, min(deadlines, default=None))
    if role.operator:
        shown.labels.update(stored.labels)
    return shown


def _fill_players(
    shown: pb.Match | pb.MatchSummary,
    seats: Sequence[SeatSummary],
    clock: log.Clock | None,
    role: Role,
    downtime: int,
) -> None:
    for seat in seats:
        # Compared by value, because in a match's past somebody else may have had the caller's seat.
        known = role.operator or seat.external_id == role.external_id
        player = shown.players.add(
            name=seat.name,
            bot=seat.bot,
            external_id=seat.external_id if known else "",
            open=not (seat.name or seat.bot),
            forfeited=seat.forfeited,
            hinted=seat.hinted,
        )
        if clock:
            _set_time(player.time_left, seat.time_left)
            _set_time(player.deadline, None if seat.deadline is None else seat.deadline + downtime)


def _fill_terms(
    shown: pb.Match | pb.MatchSummary,
    clock: log.Clock | None,
    settings: log.Settings,
    outcome: log.Outcome | None,
) -> None:
    shown.settings.listed = settings.listed
    shown.settings.invite_only = settings.invite_only
    shown.settings.no_spectators = settings.no_spectators
    shown.settings.no_hints = settings.no_hints
    if clock and clock.per_move:
        _set_time(shown.clock.per_move, clock.initial)
    elif clock:
        _set_time(shown.clock.bank.initial, clock.initial)
        _set_time(shown.clock.bank.increment, clock.increment)
    if outcome:
        shown.outcome.reason = outcome.reason
        shown.outcome.text = outcome.text
        shown.outcome.draw = outcome.draw
        shown.outcome.winners.extend(outcome.winners)
        shown.outcome.scores.extend(outcome.scores)
        shown.outcome.forfeited.extend(outcome.forfeited)


def _set_time(field: Timestamp | Duration, milliseconds: int | None) -> None:
    if milliseconds is not None:
        field.seconds = milliseconds // 1000
        field.nanos = milliseconds % 1000 * 1_000_000


def _set_any(field: Any, packed: Packed) -> None:
    field.type_url = f"type.googleapis.com/{packed.type_name}"
    field.value = packed.value
