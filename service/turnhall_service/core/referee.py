"""Rules on a move, and turns any command's ruling into a match's next revision. It is pure."""

from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from turnhall_ruleset.hosting import Packed
from turnhall_service.core import log
from turnhall_service.core.access import Role
from turnhall_service.core.log import Entry, Event, EventKind, Moment, Outcome, Receipt
from turnhall_service.core.match import Match, advance
from turnhall_service.core.position import Position
from turnhall_service.core.refusal import Reason, Refusal

LONGEST_LOG = 50_000
_NOTICEABLE_WAIT = 20
"""A move's wait of fewer milliseconds is not worth storing."""


class Ruling(Struct, frozen=True):
    """What a command comes to, if it is allowed."""

    act: log.Act
    events: tuple[Event, ...]
    outcome: Outcome | None = None


class MoveInTurn(Struct, frozen=True):
    """A move that this seat may try. Only the game's rules can say what comes of it."""

    seat: int
    move: str | Packed


class Command(Protocol):
    def rule(self, match: Match, role: Role) -> Ruling | MoveInTurn | None:
        """Return the ruling, or `None` if nothing needs to change; or raise `Refusal`."""


class Move(Struct, frozen=True):
    move: str | Packed
    seen_revision: int = 0

    def rule(self, match: Match, role: Role) -> MoveInTurn:
        return MoveInTurn(_seat_to_move(match, role, self.seen_revision), self.move)


class TakeHint(Struct, frozen=True):
    seen_revision: int = 0

    def rule(self, match: Match, role: Role) -> Ruling | None:
        seat = _seat_to_move(match, role, self.seen_revision)
        if match.setup.settings.no_hints:
            raise Refusal(Reason.HINTS_FORBIDDEN, "this match was created without hints")
        if match.seats[seat].hinted:
            return None
        text = f"{match.name_of(seat)} asked for a hint."
        return Ruling(log.Hinted(seat), (Event(EventKind.HINTED, text, seat),))


def playing_seat(match: Match, role: Role) -> int:
    """Return the caller's seat, if the game is on and the seat is still theirs to play."""
    seat = role.own_seat()
    match.check_playing()
    if match.seats[seat].forfeited and not role.service:
        raise Refusal(Reason.FORFEITED, "you have forfeited, and a bot plays your seat")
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
    if seat not in match.to_move:
        waiting_for = match.names_of(match.to_move)
        raise Refusal(Reason.NOT_YOUR_TURN, f"it is not your turn: waiting for {waiting_for}")
    return seat


def moved(match: Match, seat: int, position: Position) -> Ruling:
    """Return the ruling for a move that the rules have allowed, and that led to `position`."""
    name, notation = match.name_of(seat), position.notation
    text = f"{name} played {notation}."
    # That a seat moved is public. What it played is public only where nothing can be hidden.
    if not match.ruleset.info.hidden and len(match.to_move) == 1:
        told = [Event(EventKind.MOVED, text, seat, notation)]
    else:
        told = [
            Event(EventKind.MOVED, text, seat, notation, only=(seat,)),
            Event(EventKind.MOVED, f"{name} moved.", seat, all_but=(seat,)),
        ]
    act = log.Moved(seat, notation, position.undoable)
    return Ruling(act, (*told, *position.events), outcome_of(position, match))


def outcome_of(position: Position, match: Match) -> Outcome | None:
    """Return the game's outcome. A seat that has forfeited gains nothing by its stand-in's play."""
    ended = position.outcome
    if ended is None or not (gone := match.forfeited):
        return ended
    lowest = min(0.0, *ended.scores)
    outcome = replace(
        ended,
        scores=tuple(lowest if seat in gone else score for seat, score in enumerate(ended.scores)),
        winners=tuple(seat for seat in ended.winners if seat not in gone),
        forfeited=gone,
    )
    if outcome.winners == ended.winners:
        return outcome
    struck = [match.own_name(seat) for seat in ended.winners if seat in gone]
    text = f"{ended.text} {' and '.join(struck)} forfeited earlier, and cannot win."
    if outcome.winners:
        return replace(outcome, text=text)
    if best := _best_of_the_rest(ended, gone):
        wins = "wins" if len(best) == 1 else "win"
        return replace(outcome, winners=best, text=f"{text} {match.names_of(best)} {wins} instead.")
    return replace(outcome, draw=True, text=f"{text} The others are level, and draw.")


def _best_of_the_rest(ended: Outcome, gone: tuple[int, ...]) -> tuple[int, ...]:
    """Return nobody if all are level. The winners' score shows whether high or low is good."""
    rest = {seat: score for seat, score in enumerate(ended.scores) if seat not in gone}
    low, high = min(rest.values()), max(rest.values())
    best = low if ended.scores[ended.winners[0]] <= low else high
    return () if low == high else tuple(seat for seat in rest if rest[seat] == best)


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
    to_move: tuple[int, ...] = ()
    if position and _fills_table(match, act):
        events = (*events, Event(EventKind.STARTED, "The game has started."), *position.events)
        to_move, outcome = position.to_move, position.outcome
    elif position and match.to_move:
        to_move = position.to_move
    if outcome:
        events, to_move = (*events, Event(EventKind.FINISHED, outcome.text)), ()
    if not (waited >= _NOTICEABLE_WAIT and match.setup.clock and isinstance(act, log.Moved)):
        waited = 0
    entry = Entry(match.revision + 1, now, act, events, to_move, outcome, receipt, waited)
    return advance(match, entry)


def _fills_table(match: Match, act: log.Act) -> bool:
    if isinstance(act, log.Created):
        return not any(player.open for player in act.players)
    return isinstance(act, log.Joined) and match.open_seats == [act.seat]
