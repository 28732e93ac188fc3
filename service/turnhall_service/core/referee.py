"""Rules on a move, and turns any command's ruling into a match's next revision. It is pure."""

from collections.abc import Sequence
from typing import Protocol, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from turnhall_ruleset.hosting import FormValues, Packed, names_a_player
from turnhall_service.core import log
from turnhall_service.core.access import Role
from turnhall_service.core.advancing import advance
from turnhall_service.core.log import Entry, Event, EventKind, Moment, Outcome, Receipt
from turnhall_service.core.match import Match, Status
from turnhall_service.core.position import Position
from turnhall_service.core.refusal import Reason, Refusal
from turnhall_service.core.results import outcome_of
from turnhall_service.core.table import seated_after

LONGEST_LOG = 50_000
_NOTICEABLE_WAIT = 20
"""A move's wait of fewer milliseconds is not worth storing."""


SentMove: TypeAlias = str | Packed | FormValues


class Ruling(Struct, frozen=True):
    """What a command comes to, if it is allowed."""

    act: log.Act
    events: tuple[Event, ...]
    outcome: Outcome | None = None


class MoveInTurn(Struct, frozen=True):
    """A move that this seat may try. Only the game's rules can say what comes of it."""

    seat: int
    move: SentMove


class Command(Protocol):
    def rule(self, match: Match, role: Role) -> Ruling | MoveInTurn | None:
        """Return the ruling, or `None` if nothing needs to change; or raise `Refusal`."""


class Move(Struct, frozen=True):
    move: SentMove
    seen_revision: int = 0

    def rule(self, match: Match, role: Role) -> MoveInTurn:
        return MoveInTurn(_seat_to_move(match, role, self.seen_revision), self.move)


class TakeHint(Struct, frozen=True):
    seen_revision: int = 0

    def rule(self, match: Match, role: Role) -> Ruling | None:
        seat = _seat_to_move(match, role, self.seen_revision)
        if match.setup.settings.no_hints:
            raise Refusal(Reason.HINTS_FORBIDDEN, "this match was created without hints")
        if match.seats[seat].hinted or match.turn.secret:
            return None
        text = f"{match.name_of(seat)} asked for a hint."
        return Ruling(log.Hinted(seat), (Event(EventKind.HINTED, text, seat),))


def playing_seat(match: Match, role: Role) -> int:
    """Return the caller's seat, if the game is on and the seat is still theirs to play."""
    seat = role.own_seat()
    match.check_playing()
    if match.seats[seat].forfeited and not role.service:
        how = "a bot plays your seat" if match.seats[seat].stand_in else "are out of the game"
        raise Refusal(Reason.FORFEITED, f"you have forfeited, and {how}")
    return seat


def _seat_to_move(match: Match, role: Role, seen_revision: int) -> int:
    seat = playing_seat(match, role)
    match.check_reached(seen_revision, "seen_revision")
    if 0 < seen_revision < match.seats[seat].fresh_from:
        raise Refusal(
            Reason.STALE_REVISION,
            f"the position has changed since revision {seen_revision}; "
            f"look at revision {match.revision} and choose again",
        )
    if not match.may_move(seat):
        known = () if match.turn.secret else match.to_move
        waiting = f": waiting for {match.names_of(known)}" if known else ""
        raise Refusal(Reason.NOT_YOUR_TURN, f"it is not your turn{waiting}")
    return seat


def moved(match: Match, seat: int, position: Position) -> Ruling:
    """Return the ruling for a move that the rules have allowed, and that led to `position`."""
    name, notation, turn = match.name_of(seat), position.notation, match.turn
    text = f"{name} played {notation}."
    # What a seat played is public only where nothing can be hidden.
    if not (match.ruleset.info.hidden or (turn.sealed and len(turn.waited_for) > 1)):
        told = [Event(EventKind.MOVED, text, seat, notation)]
    else:
        told = [Event(EventKind.MOVED, text, seat, notation, only=(seat,))]
        if not turn.secret:
            told.append(Event(EventKind.MOVED, f"{name} moved.", seat, all_but=(seat,)))
    untimed = bool(match.setup.clock) and _is_untimed(match, seat, position)
    act = log.Moved(seat, notation, position.undoable, position.tentative, untimed)
    return stepped(match, act, told, position)


def _is_untimed(match: Match, seat: int, position: Position) -> bool:
    """A turn of tentative moves is one move on the clock, or its mover could stall for ever."""
    if match.turn.timer or seat not in match.turn.waited_for:
        return True
    return position.tentative and seat in log.as_turn(position.to_move).waited_for


def stepped(match: Match, act: log.Act, told: Sequence[Event], position: Position) -> Ruling:
    """Return the ruling for a step of the rules: the service's events, and then the game's."""
    leaving = act.seats if isinstance(act, log.Forfeited) else ()
    outcome = outcome_of(position.outcome, match, leaving)
    return Ruling(act, (*told, *_games_events(match, position)), outcome)


def _games_events(match: Match, position: Position) -> list[Event]:
    return [
        replace(event, text=match.with_names(event.text), wording=event.text)
        if names_a_player(event.text)
        else event
        for event in position.events
    ]


def enact(
    match: Match,
    ruling: Ruling,
    position: Position | None,
    now: Moment,
    receipt: Receipt | None = None,
    waited: int = 0,
) -> Match:
    """Return the revision that a ruling makes, after which the game stands at `position`.

    Its `entry` is the one to store.
    """
    act, events, outcome = ruling.act, ruling.events, ruling.outcome
    if match.revision >= LONGEST_LOG and not isinstance(act, log.Forfeited | log.Aborted):
        raise Refusal(
            Reason.LIMIT_REACHED,
            f"a match has at most {LONGEST_LOG} revisions; it can only be resigned or aborted now",
        )
    to_move = position.to_move if position and match.status is Status.PLAYING else ()
    if position and match.start_time is None and (table := seated_after(match, act)).full:
        started = Event(EventKind.STARTED, "The game has started.")
        events = (*events, started, *_games_events(table, position))
        to_move, outcome = position.to_move, outcome_of(position.outcome, table)
    if outcome:
        events, to_move = (*events, Event(EventKind.FINISHED, outcome.text)), ()
    if not (waited >= _NOTICEABLE_WAIT and match.setup.clock and isinstance(act, log.Moved)):
        waited = 0
    entry = Entry(match.revision + 1, now, act, events, to_move, outcome, receipt, waited)
    return advance(match, entry)
