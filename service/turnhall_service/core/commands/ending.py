"""Ending a game before its rules do."""

from dataclasses import dataclass

from turnhall_service.core.access import Role
from turnhall_service.core.log import Aborted, Drawn, Event, EventKind, Forfeited, Outcome
from turnhall_service.core.match import Match
from turnhall_service.core.referee import Ruling, playing_seat

STAND_IN = "best"


@dataclass(frozen=True, slots=True)
class Resign:
    def rule(self, match: Match, role: Role) -> Ruling:
        return forfeit(match, (playing_seat(match, role),), timed_out=False)


@dataclass(frozen=True, slots=True)
class EnforceTimeout:
    """Asks for nothing. Before any command, the hall forfeits each seat that is out of time."""

    def rule(self, match: Match, role: Role) -> None:
        return None


@dataclass(frozen=True, slots=True)
class Abort:
    def rule(self, match: Match, role: Role) -> Ruling:
        role.check_host()
        match.check_not_over()
        outcome = Outcome(
            reason="aborted",
            text="The match was aborted.",
            scores=(0.0,) * len(match.seats),
            forfeited=match.forfeited,
        )
        return Ruling(Aborted(), (), outcome=outcome)


def forfeit(match: Match, seats: tuple[int, ...], timed_out: bool) -> Ruling:
    """End the game if at most one seat is left in it, and otherwise hand these to a bot."""
    kind, did = (
        (EventKind.TIMED_OUT, "ran out of time") if timed_out else (EventKind.RESIGNED, "resigned")
    )
    gone = tuple(sorted({*match.forfeited, *seats}))
    rest = tuple(seat for seat in range(len(match.seats)) if seat not in gone)
    goes_on = len(rest) > 1
    ending = ", and a bot takes over." if goes_on else "."
    events = tuple(Event(kind, f"{match.name_of(seat)} {did}{ending}", seat) for seat in seats)
    if goes_on:
        return Ruling(Forfeited(seats, timed_out, STAND_IN), events)

    result = f"{match.names_of(rest)} wins" if rest else "nobody wins"
    outcome = Outcome(
        reason="timeout" if timed_out else "resigned",
        text=f"{match.names_of(seats)} {did}, so {result}.",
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
