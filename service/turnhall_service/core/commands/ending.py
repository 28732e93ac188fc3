"""Ending a game before its rules do, and what follows when time runs out."""

from dataclasses import dataclass

from turnhall_service.core.access import Role
from turnhall_service.core.days import end_of
from turnhall_service.core.log import (
    Aborted,
    Answered,
    Drawn,
    Event,
    EventKind,
    Forfeited,
    ForfeitedByRules,
    Moment,
    Outcome,
    TimerEnded,
)
from turnhall_service.core.match import STAND_IN, Match
from turnhall_service.core.position import Position
from turnhall_service.core.referee import LONGEST_LOG, Ruling, playing_seat, stepped

MOST_IDLE_TIMERS = 100

_DID = {True: "ran out of time", False: "resigned"}


@dataclass(frozen=True, slots=True)
class Resign:
    def rule(self, match: Match, role: Role) -> Ruling:
        return forfeit(match, (playing_seat(match, role),), timed_out=False)


@dataclass(frozen=True, slots=True)
class EnforceTimeout:
    """Asks for nothing. Before any command, the hall sees to whatever is `overdue`."""

    def rule(self, match: Match, role: Role) -> None:
        return None


@dataclass(frozen=True, slots=True)
class Abort:
    def rule(self, match: Match, role: Role) -> Ruling:
        role.check_host()
        match.check_not_over()
        return aborted(match, "The match was aborted.")


def aborted(match: Match, text: str, *events: Event) -> Ruling:
    scores = (0.0,) * len(match.seats)
    outcome = Outcome(reason="aborted", text=text, scores=scores, forfeited=match.forfeited)
    return Ruling(Aborted(), events, outcome=outcome)


def overdue(match: Match, now: Moment) -> Ruling | None:
    """Rule on whatever ran out first, if that has happened by now."""
    due = match.due_at
    if match.setup.day and not match.outcome:
        # No outage makes a day longer, since the other tries can be watched once it is over.
        if now.time >= end_of(match.setup.day):
            return forfeit(match, (0,), timed_out=True)
        due = match.deadline
    if due is None or now.on_clocks < due:
        return None
    if match.outcome:
        [offer] = match.offers
        event = Event(EventKind.LAPSED, f"The proposal of a {offer.kind} lapsed.")
        return Ruling(Answered(offer.seat, offer.kind, accept=False), (event,))
    if match.start_time is None:
        event = Event(EventKind.LAPSED, "The time to accept is up.")
        return aborted(match, "The challenge expired.", event)
    if match.timer_deadline is None:
        return _out_of_time(match, due)
    if match.idle_timers >= MOST_IDLE_TIMERS:
        why = f"Nobody moved while {MOST_IDLE_TIMERS} timers ran out"
    elif match.revision >= LONGEST_LOG:
        why = f"A match has at most {LONGEST_LOG} revisions"
    else:
        return timer_ended()
    return aborted(match, f"{why}, so the match was aborted.")


def _out_of_time(match: Match, due: int) -> Ruling:
    late = {
        n: seat for n, seat in enumerate(match.seats) if due in (seat.deadline, seat.first_move_by)
    }
    if never_moved := tuple(number for number, seat in late.items() if seat.first_move_by):
        text = f"{match.names_of(never_moved)} made no first move, so the match was aborted."
        return aborted(match, text, Event(EventKind.LAPSED, "The time for a first move is up."))
    return forfeit(match, tuple(late), timed_out=True)


def timer_ended() -> Ruling:
    """The rules have yet to say what comes of it."""
    return Ruling(TimerEnded(), (Event(EventKind.TIMER_ENDED, "The time is up."),))


def forfeited_by_rules(match: Match, act: Forfeited, position: Position) -> Ruling | None:
    """Rule on a forfeit as the game has, unless that would have it go on with nobody in it."""
    if position.outcome is None and len({*match.forfeited, *act.seats}) == len(match.seats):
        return None
    told = _forfeit_events(match, act.seats, act.timed_out, ".")
    return stepped(match, ForfeitedByRules(act.seats, act.timed_out), told, position)


def _forfeit_events(
    match: Match, seats: tuple[int, ...], timed_out: bool, ending: str
) -> tuple[Event, ...]:
    kind = EventKind.TIMED_OUT if timed_out else EventKind.RESIGNED
    did = _DID[timed_out]
    return tuple(Event(kind, f"{match.name_of(seat)} {did}{ending}", seat) for seat in seats)


def forfeit(match: Match, seats: tuple[int, ...], timed_out: bool) -> Ruling:
    """End the game if at most one seat is left in it, and otherwise hand these to a bot."""
    gone = tuple(sorted({*match.forfeited, *seats}))
    rest = tuple(seat for seat in range(len(match.seats)) if seat not in gone)
    goes_on = len(rest) > 1
    events = _forfeit_events(match, seats, timed_out, ", and a bot takes over." if goes_on else ".")
    if goes_on:
        return Ruling(Forfeited(seats, timed_out, STAND_IN), events)

    result = f"{match.names_of(rest)} wins" if rest else "nobody wins"
    outcome = Outcome(
        reason="timeout" if timed_out else "resigned",
        text=f"{match.names_of(seats)} {_DID[timed_out]}, so {result}.",
        scores=tuple(float(seat in rest) for seat in range(len(match.seats))),
        winners=rest,
        forfeited=gone,
    )
    return Ruling(Forfeited(seats, timed_out), events, outcome=outcome)


def agreed_draw(match: Match) -> Ruling:
    outcome = Outcome(
        reason="agreed",
        text="The players agreed to a draw.",
        scores=tuple(0.0 if seat.forfeited else 0.5 for seat in match.seats),
        draw=True,
        forfeited=match.forfeited,
    )
    return Ruling(Drawn(), (), outcome=outcome)
