"""Draws, takebacks and rematches: what needs the consent of every other person at the table."""

from dataclasses import dataclass

from msgspec.structs import replace

from turnhall_ruleset.hosting import NOBODY
from turnhall_service.core.access import Role
from turnhall_service.core.commands.ending import agreed_draw
from turnhall_service.core.log import (
    Answered,
    Event,
    EventKind,
    Moved,
    Offered,
    OfferKind,
    Rematched,
    TookBack,
    TookBackIncrements,
)
from turnhall_service.core.match import Match, Offer, Status
from turnhall_service.core.referee import Ruling, playing_seat
from turnhall_service.core.refusal import Reason, Refusal

# Each seat's possible offers are worked out for every move, and an enum is slow to give a member.
_DRAW, _TAKEBACK, _REMATCH = OfferKind.DRAW, OfferKind.TAKEBACK, OfferKind.REMATCH


@dataclass(frozen=True, slots=True)
class MakeOffer:
    kind: OfferKind
    rematch_id: str
    """The id of the next match, should this agree to one."""

    def rule(self, match: Match, role: Role) -> Ruling:
        if self.kind is not _REMATCH:
            playing_seat(match, role)
        seat = role.own_seat()
        if self.kind is _REMATCH and match.outcome is None:
            raise Refusal(Reason.MATCH_NOT_OVER, "a rematch can be offered once the game is over")
        if self.kind is _TAKEBACK and can_undo(match, seat):
            return _takeback(match, seat)
        if crossed := _crossed(match, seat, self.kind):
            return AnswerOffer(crossed.revision, True, self.rematch_id).rule(match, role)
        if why := _obstacle(match, seat, self.kind):
            raise Refusal(Reason.OFFER_NOT_POSSIBLE, why)
        if not (others := _others(match, seat, self.kind)):
            return _granted(match, self.kind, seat, self.rematch_id)
        event = Event(EventKind.OFFERED, f"{match.name_of(seat)} proposed a {self.kind}.", seat)
        return Ruling(Offered(seat, self.kind, tuple(others)), (event,))


@dataclass(frozen=True, slots=True)
class AnswerOffer:
    revision: int
    accept: bool
    rematch_id: str
    """The id of the next match, should this agree to one."""

    def rule(self, match: Match, role: Role) -> Ruling:
        seat, offer = role.own_seat(), _open_offer(match, self.revision)
        if seat not in offer.waiting_for:
            raise Refusal(Reason.OFFER_NOT_YOURS, f"the {offer.kind} does not wait for your answer")

        kind = EventKind.ACCEPTED if self.accept else EventKind.DECLINED
        event = Event(kind, f"{match.own_name(seat)} {kind} the {offer.kind}.", seat)
        if self.accept and offer.waiting_for == (seat,):
            ruling = _granted(match, offer.kind, offer.seat, self.rematch_id)
            return replace(ruling, events=(event, *ruling.events))
        return Ruling(Answered(seat, offer.kind, self.accept), (event,))


@dataclass(frozen=True, slots=True)
class WithdrawOffer:
    revision: int

    def rule(self, match: Match, role: Role) -> Ruling:
        seat, offer = role.own_seat(), _open_offer(match, self.revision)
        if seat != offer.seat:
            raise Refusal(Reason.OFFER_NOT_YOURS, f"somebody else proposed the {offer.kind}")
        text = f"{match.own_name(seat)} withdrew the proposal of a {offer.kind}."
        event = Event(EventKind.WITHDRAWN, text, seat)
        return Ruling(Answered(seat, offer.kind, accept=False), (event,))


def _open_offer(match: Match, revision: int) -> Offer:
    for offer in match.offers:
        if offer.revision == revision:
            return offer
    raise Refusal(Reason.STALE_OFFER, f"no offer of revision {revision} is open")


def possible_offers(match: Match, seat: int) -> list[OfferKind]:
    """Return the kinds for which `MakeOffer` would succeed."""
    if (status := match.status) is Status.FINISHED:
        kinds = [_REMATCH]
    elif status is Status.PLAYING and not match.seats[seat].forfeited:
        kinds = [_DRAW, _TAKEBACK]
    else:
        kinds = []
    return [
        kind
        for kind in kinds
        if not _obstacle(match, seat, kind)
        or _crossed(match, seat, kind)
        or (kind is _TAKEBACK and can_undo(match, seat))
    ]


def can_undo(match: Match, seat: int) -> bool:
    """Whether the latest move is the seat's own, and needs nobody's consent to be taken back."""
    if not match.tentative_moves or match.turn.secret or match.outcome:
        return False
    return bool(
        match.moves.last and match.moves.last.seat == seat and not match.seats[seat].forfeited
    )


def _crossed(match: Match, seat: int, kind: OfferKind) -> Offer | None:
    """Find a rival's offer of the very same thing. Two takebacks go back to different moves."""
    for offer in match.offers:
        if offer.kind is kind and kind is not _TAKEBACK and seat in offer.waiting_for:
            return offer
    return None


def _obstacle(match: Match, seat: int, kind: OfferKind) -> str | None:
    if match.turn.secret:
        return "no offer can be made during a secret turn"
    if match.offers and any(offer.kind is kind for offer in match.offers):
        return f"a {kind} has been proposed already, and waits for an answer"
    if kind in match.seats[seat].offered:
        again = "" if kind is _REMATCH else "; make a move before you ask again"
        return f"you have proposed a {kind} already{again}"
    if kind is _DRAW and not _others(match, seat, kind):
        return "no other person is playing, so nobody can agree to a draw"
    if kind is _TAKEBACK:
        if match.setup.settings.no_takebacks:
            return "this match was created without takebacks"
        if not (undone := _moves_since_own(match, seat)):
            return "you have made no move to take back"
        if not all(move.undoable for move in undone):
            if any(move.seat == NOBODY for move in undone):
                return "that would take back a timer that has run out, or a forfeit"
            return "that would take back a move that used chance or may have shown something hidden"
    if kind is _REMATCH:
        if match.setup.settings.no_rematch:
            return "this match was created without a rematch"
        if any(each.player.forgotten for each in match.seats):
            return "one of the players is no longer here"
        if match.rematch_id:
            return "the rematch has been agreed already"
        if match.start_time is None:
            return "this match never started"
    return None


def _others(match: Match, seat: int, kind: OfferKind) -> list[int]:
    """Return the seats whose consent is needed. One who forfeited still has a say in a rematch."""
    return [
        number
        for number, other in enumerate(match.seats)
        if number != seat and other.player.person and (not other.forfeited or kind is _REMATCH)
    ]


def _moves_since_own(match: Match, seat: int) -> list[Moved]:
    """List the moves back to the seat's latest, itself included; none if it has made none."""
    moves = []
    for move in reversed(match.moves):
        moves.append(move)
        if move.seat == seat:
            return moves
    return []


def _granted(match: Match, kind: OfferKind, proposer: int, rematch_id: str) -> Ruling:
    match kind:
        case OfferKind.DRAW:
            return agreed_draw(match)
        case OfferKind.TAKEBACK:
            return _takeback(match, proposer)
        case OfferKind.REMATCH:
            event = Event(EventKind.REMATCHED, "The rematch has started.")
            return Ruling(Rematched(rematch_id), (event,))


def _takeback(match: Match, seat: int) -> Ruling:
    undone = _moves_since_own(match, seat)
    count = len(undone)
    text = f"{match.name_of(seat)} took back {'a move' if count == 1 else f'{count} moves'}."
    event = Event(EventKind.TAKEN_BACK, text, seat, moves_taken_back=count)
    if match.setup.clock and match.setup.clock.increment:
        earned = (move.seat for move in undone if not move.untimed)
        people = tuple(seat for seat in earned if not match.seats[seat].bot)
        return Ruling(TookBackIncrements(count, people), (event,))
    return Ruling(TookBack(count), (event,))
