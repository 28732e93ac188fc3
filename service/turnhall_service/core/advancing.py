"""How an entry makes a match's next revision. Nothing here judges, or needs the rules."""

from msgspec.structs import replace

from turnhall_service.core import log
from turnhall_service.core.days import DAY, end_of
from turnhall_service.core.log import Clock, Entry, OfferKind, Turn
from turnhall_service.core.match import Match, Offer, Seat
from turnhall_service.core.position import Moves, step_of
from turnhall_service.core.table import seated_after

_LEAST_AFTER_TAKEBACK = 5000
"""Nobody loses on time by agreeing to a takeback. Stored matches' clocks depend on this figure."""
_USUAL_CHALLENGE = 7 * DAY


def advance(match: Match, entry: Entry) -> Match:
    """Return the revision that an entry makes."""
    act, time, turn = entry.act, entry.at.time, entry.turn
    start_time = match.start_time
    if start_time is None:
        match = seated_after(match, act, entry.at.on_clocks)
        start_time = time if match.full else None
    seats = tuple([_seat(match, number, entry, turn) for number in range(len(match.seats))])
    offers = () if entry.outcome or turn.secret else _offers(match.offers, entry)
    return Match(
        setup=match.setup,
        description=match.description,
        entry=entry,
        revision=entry.revision,
        turn=turn,
        timer_deadline=_timer_deadline(match, entry, turn) if turn.timer else None,
        lapse_at=None if entry.outcome else _lapse_at(match, entry, seats, offers, start_time),
        idle_timers=_idle_timers(match, act),
        tentative_moves=_tentative_moves(match, act),
        seats=seats,
        create_time=match.create_time if match.revision else time,
        start_time=start_time,
        end_time=time if entry.outcome else match.end_time,
        outcome=entry.outcome or match.outcome,
        moves=_moves(match.moves, act),
        offers=offers,
        rematch_id=act.match_id if isinstance(act, log.Rematched) else match.rematch_id,
    )


def _timer_deadline(match: Match, entry: Entry, turn: Turn) -> int | None:
    runs_on = turn.timer == match.turn.timer and not isinstance(entry.act, log.TimerEnded)
    return match.timer_deadline if runs_on else entry.at.on_clocks + turn.timer_length


def _lapse_at(
    before: Match,
    entry: Entry,
    seats: tuple[Seat, ...],
    offers: tuple[Offer, ...],
    start_time: int | None,
) -> int | None:
    settings = before.setup.settings
    if before.outcome:
        wait = settings.answer_within if offers else 0
    elif start_time is None:
        challenge = any(seat.essential for seat in seats)
        wait = (settings.answer_within or _USUAL_CHALLENGE) if challenge else 0
    elif before.setup.day:
        return end_of(before.setup.day) - entry.at.downtime
    elif settings.first_move_within:
        return min(filter(None, (seat.first_move_by for seat in seats)), default=None)
    else:
        return None
    return (before.lapse_at or entry.at.on_clocks + wait) if wait else None


def _idle_timers(match: Match, act: log.Act) -> int:
    if isinstance(act, log.Moved):
        return 0
    return match.idle_timers + isinstance(act, log.TimerEnded)


def _tentative_moves(match: Match, act: log.Act) -> int:
    match act:
        case log.Moved(tentative=False) | log.TimerEnded() | log.ForfeitedByRules():
            return 0
        case log.Moved(seat):
            same_mover = match.moves.last and match.moves.last.seat == seat
            return match.tentative_moves + 1 if same_mover else 1
        case log.TookBack(moves):
            return max(0, match.tentative_moves - moves)
    return match.tentative_moves


def _seat(match: Match, number: int, entry: Entry, turn: Turn) -> Seat:
    seat = _touched(match.seats[number], number, entry)
    before = match.turn
    # Otherwise what is public after a secret turn would show who had yet to move in it.
    if before.secret and not turn.secret:
        seat = replace(seat, waited_since=entry.revision, has_moved=True)
    if number in turn.waited_for and number not in before.waited_for:
        seat = replace(seat, fresh_from=entry.revision, waited_since=entry.revision)
    elif (number in turn.optional and not match.may_move(number)) or turn.timer != before.timer:
        seat = replace(seat, fresh_from=entry.revision)
    if limit := match.setup.settings.first_move_within:
        # No deadline runs beside a timer, where it could show who is to move in secret.
        excused = turn.timer or seat.has_moved or seat.bot_in_charge
        by = seat.first_move_by or entry.at.on_clocks + limit
        seat = replace(
            seat, first_move_by=by if number in turn.waited_for and not excused else None
        )
    clock = match.setup.clock
    return _clocked(seat, number, clock, entry, turn) if clock else seat


def _touched(seat: Seat, number: int, entry: Entry) -> Seat:
    match entry.act:
        case log.Moved(actor):
            if actor == number:
                return replace(seat, fresh_from=entry.revision, offered=frozenset(), has_moved=True)
        case log.TimerEnded():
            return replace(seat, fresh_from=entry.revision)
        case log.TokenReplaced(actor, token_hash) if actor == number:
            return replace(seat, player=replace(seat.player, token_hash=token_hash))
        case log.Forfeited(actors, _, stand_in) if number in actors:
            return replace(seat, forfeited=True, stand_in=stand_in)
        case log.Hinted(actor) if actor == number:
            return replace(seat, hinted=True)
        case log.Offered(actor, kind) if actor == number:
            return replace(seat, offered=seat.offered | {kind})
        case log.TookBack():
            offered = seat.offered - {OfferKind.TAKEBACK}
            return replace(seat, fresh_from=entry.revision, offered=offered)
    return seat


def _clocked(seat: Seat, number: int, clock: Clock, entry: Entry, turn: Turn) -> Seat:
    """Stop and start one seat's clock as an entry requires. None runs for a bot or in a timer."""
    now = entry.at.on_clocks
    act = entry.act
    own = act if isinstance(act, log.Moved) and act.seat == number else None
    moved = own is not None and not own.untimed
    runs = number in turn.waited_for and not (turn.timer or seat.bot_in_charge)
    # A timer only interrupts the turn of a seat that stays waited for, until it moves.
    turn_ends = moved or number not in turn.waited_for or (own and seat.running_since is None)
    if seat.running_since is not None and (moved or not runs):
        stopped = now - entry.waited if moved else now
        left = max(0, seat.time_left - max(0, stopped - seat.running_since))
        seat = replace(seat, time_left=left + moved * clock.increment, running_since=None)
    if clock.per_move and turn_ends and not seat.forfeited and seat.time_left != clock.initial:
        seat = replace(seat, time_left=clock.initial)
    if runs and seat.running_since is None:
        seat = replace(seat, running_since=now)
    if isinstance(act, log.TookBackIncrements):
        left = seat.time_left if seat.deadline is None else seat.deadline - now
        spare = max(0, left - min(clock.initial, _LEAST_AFTER_TAKEBACK))
        returned = min(spare, clock.increment * act.seats.count(number))
        seat = replace(seat, time_left=seat.time_left - returned)
    return seat


def _moves(moves: Moves, act: log.Act) -> Moves:
    if step := step_of(act):
        return moves.then(step)
    return moves.without(act.moves) if isinstance(act, log.TookBack) else moves


def _offers(offers: tuple[Offer, ...], entry: Entry) -> tuple[Offer, ...]:
    match entry.act:
        case log.Moved(seat):
            return tuple(
                offer
                for offer in offers
                if offer.kind is OfferKind.DRAW and seat not in offer.waiting_for
            )
        case log.Offered(seat, kind, waiting_for):
            return (*offers, Offer(kind, seat, entry.revision, waiting_for))
        case log.Answered(seat, kind, accept=True):
            return tuple(_agreed(offer, seat) if offer.kind is kind else offer for offer in offers)
        case log.Answered(_, kind):
            return tuple(offer for offer in offers if offer.kind is not kind)
        case log.TimerEnded():
            return tuple(offer for offer in offers if offer.kind is OfferKind.DRAW)
        case log.TookBack() | log.Forfeited() | log.Rematched():
            return ()
        case log.Forgot():
            return tuple(offer for offer in offers if offer.kind is not OfferKind.REMATCH)
    return offers


def _agreed(offer: Offer, seat: int) -> Offer:
    return replace(offer, waiting_for=tuple(other for other in offer.waiting_for if other != seat))
