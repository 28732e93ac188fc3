"""Taking, leaving and re-keying seats."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from turnhall_service.core.access import Role, TokenDeriver, check_person, hashed
from turnhall_service.core.log import Event, EventKind, Joined, Left, Player, TokenReplaced
from turnhall_service.core.match import Match, Status, display_name
from turnhall_service.core.referee import Ruling
from turnhall_service.core.refusal import Reason, Refusal


@dataclass(frozen=True, slots=True)
class Join:
    player: Player
    request_id: str = field(repr=False)
    seat: int | None = None
    invite_code: str = field(default="", repr=False)

    def rule(self, match: Match, role: Role) -> Ruling:
        seat = self.seat_for(match, role)
        player = replace(self.player, token_hash=_new_hash(match, seat, self.request_id))
        return _sit(seat, player)

    def seat_for(self, match: Match, role: Role) -> int:
        invited = match.setup.settings.invite_only and (self.invite_code or not role.host)
        seat = _open_seat(match, self._invited_seat(match) if invited else self.seat)
        present = (other.player.external_id for other in match.seats)
        if match.setup.pool and self.player.external_id and self.player.external_id in present:
            raise Refusal(Reason.ALREADY_SEATED, "this external id already waits at the table")
        return seat

    def _invited_seat(self, match: Match) -> int:
        code, invites = hashed(self.invite_code.strip()), match.setup.invite_hashes
        if code not in invites or self.seat not in (None, invites.index(code)):
            raise Refusal(Reason.INVITE_REQUIRED, "a seat in this match needs its own invite code")
        return invites.index(code)


@dataclass(frozen=True, slots=True)
class SeatBot:
    bot: str
    seat: int | None = None

    def rule(self, match: Match, role: Role) -> Ruling:
        role.check_host()
        player = Player(bot=match.ruleset.bot_named(self.bot))
        return _sit(_open_seat(match, self.seat), player)


@dataclass(frozen=True, slots=True)
class Leave:
    def rule(self, match: Match, role: Role) -> Ruling:
        seat = role.own_seat()
        match.check_not_over()
        if match.status is not Status.WAITING:
            raise Refusal(Reason.ALREADY_STARTED, "the match has started, so resign instead")
        text = f"{match.name_of(seat)} left seat {seat}."
        return Ruling(Left(seat), (Event(EventKind.LEFT, text, seat),))


@dataclass(frozen=True, slots=True)
class ReplaceToken:
    seat: int
    request_id: str = field(repr=False)

    def rule(self, match: Match, role: Role) -> Ruling:
        role.check_host()
        check_person(match, self.seat)
        act = TokenReplaced(self.seat, _new_hash(match, self.seat, self.request_id))
        text = f"The host replaced the token of seat {self.seat}."
        return Ruling(act, (Event(EventKind.TOKEN_REPLACED, text, self.seat),))


def joined(player: Player, seat: int) -> Event:
    return Event(EventKind.JOINED, f"{display_name(player, seat)} took seat {seat}.", seat)


def _sit(seat: int, player: Player) -> Ruling:
    return Ruling(Joined(seat, player), (joined(player, seat),))


def _open_seat(match: Match, wanted: int | None) -> int:
    match.check_not_over()
    if wanted is not None and not match.seat(wanted).player.open:
        raise Refusal(Reason.SEAT_TAKEN, f"seat {wanted} is taken")
    if not match.open_seats:
        raise Refusal(Reason.SEAT_TAKEN, "every seat is taken")
    return match.open_seats[0] if wanted is None else wanted


def _new_hash(match: Match, seat: int, request_id: str) -> str:
    return hashed(TokenDeriver(request_id, match.setup.salt).seat_token(seat, match.revision + 1))
