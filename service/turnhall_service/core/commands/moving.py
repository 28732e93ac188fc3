"""Making a move, and noting a hint."""

from dataclasses import dataclass

from msgspec import Struct

from turnhall_ruleset import IllegalMove, UnreadableMove
from turnhall_ruleset.hosting import Game, Packed
from turnhall_service.core import results
from turnhall_service.core.access import Role
from turnhall_service.core.log import Event, EventKind, Hinted, Moment, Moved
from turnhall_service.core.match import Match
from turnhall_service.core.referee import Ruling
from turnhall_service.core.refusal import Reason, Refusal


class Move(Struct, frozen=True):
    move: str | Packed
    seen_revision: int = 0

    def rule(self, match: Match, role: Role, now: Moment) -> Ruling:
        seat = _seat_to_move(match, role, self.seen_revision)
        game = self._played(match.position, seat)
        events = (*_announced(match, seat, game), *results.events_of(game))
        act = Moved(seat, game.notation, game.undoable)
        return Ruling(act, events, game, results.outcome_of(game, match))

    def _played(self, game: Game, seat: int) -> Game:
        try:
            if isinstance(self.move, str):
                return game.play(seat, self.move)
            return game.play_packed(seat, self.move)
        except UnreadableMove as error:
            raise Refusal(Reason.UNREADABLE_MOVE, str(error) or "that is not a move") from None
        except IllegalMove as error:
            raise Refusal(Reason.ILLEGAL_MOVE, str(error) or "that move is not legal") from None


@dataclass(frozen=True, slots=True)
class TakeHint:
    seen_revision: int = 0

    def rule(self, match: Match, role: Role, now: Moment) -> Ruling | None:
        seat = _seat_to_move(match, role, self.seen_revision)
        if match.setup.settings.no_hints:
            raise Refusal(Reason.HINTS_FORBIDDEN, "this match was created without hints")
        if match.seats[seat].hinted:
            return None
        text = f"{match.name_of(seat)} asked for a hint."
        return Ruling(Hinted(seat), (Event(EventKind.HINTED, text, seat),))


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


def _announced(match: Match, seat: int, game: Game) -> tuple[Event, ...]:
    """That a seat moved is public. What it played is public only where nothing can be hidden."""
    name = match.name_of(seat)
    text = f"{name} played {game.notation}."
    if not game.ruleset.info.hidden and len(match.to_move) == 1:
        return (Event(EventKind.MOVED, text, seat, game.notation),)
    return (
        Event(EventKind.MOVED, text, seat, game.notation, only=(seat,)),
        Event(EventKind.MOVED, f"{name} moved.", seat, all_but=(seat,)),
    )
