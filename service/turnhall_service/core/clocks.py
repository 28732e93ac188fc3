"""Players' clocks. Times here are `Moment.on_clocks`, and so leave outages out."""

from msgspec.structs import replace

from turnhall_service.core.log import Clock, Entry, Moved
from turnhall_service.core.match import Match, Seat


def wind(seat: Seat, number: int, clock: Clock, entry: Entry) -> Seat:
    """Stop and start one seat's clock as an entry requires. A bot's never runs."""
    now = entry.at.on_clocks
    moved = isinstance(entry.act, Moved) and entry.act.seat == number
    runs = number in entry.to_move and not seat.bot
    if seat.running_since is not None and (moved or not runs):
        left = max(0, seat.time_left - max(0, now - seat.running_since))
        if clock.per_move and not seat.forfeited:
            left = clock.initial
        elif moved:
            left += clock.increment
        seat = replace(seat, time_left=left, running_since=None)
    if runs and seat.running_since is None:
        seat = replace(seat, running_since=now)
    return seat


def next_deadline(match: Match) -> int | None:
    if match.setup.clock is None:
        return None
    return min((seat.deadline for seat in match.seats if seat.deadline is not None), default=None)


def first_to_flag(match: Match, now: int) -> tuple[int, ...]:
    """Return the seats whose time ran out first, if any has."""
    deadline = next_deadline(match)
    if deadline is None or now < deadline:
        return ()
    return tuple(number for number, seat in enumerate(match.seats) if seat.deadline == deadline)
