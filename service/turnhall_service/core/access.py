"""Who a caller is in a match, and what that allows.

The store keeps only the hashes of tokens and request ids, so a copy of it seats nobody.
"""

import hmac
from collections.abc import Callable
from dataclasses import dataclass, field

from msgspec import Struct
from msgspec.structs import replace

from turnhall_service.core.days import end_of
from turnhall_service.core.hashing import digest, hashed
from turnhall_service.core.log import Moment, Player, Receipt
from turnhall_service.core.match import Match
from turnhall_service.core.refusal import Reason, Refusal
from turnhall_service.core.users import User, same_person


class Caller(Struct, frozen=True, gc=False):
    """Who a call is from. All but its token has been checked, since that needs the match."""

    token_hash: str = ""
    operator: bool = False
    seat: int | None = None
    """The seat that the operator, or the service, acts as."""
    service: bool = False
    """Set for the service's own commands, which may act for a bot."""
    user: User | None = None
    """Whose credential it is."""

    @property
    def scope(self) -> str:
        """Keeps one caller's request ids apart from another's."""
        if self.user:
            return f"user:{self.user.user_id}"
        return self.token_hash or (f"operator:{self.seat}" if self.operator else "")


class Role(Struct, frozen=True, gc=False):
    """A caller's standing in one match. With nothing set, it is a spectator's."""

    seat: int | None = None
    external_id: str = ""
    host: bool = False
    operator: bool = False
    """Set only where the operator acts as itself, and not as a seat."""
    service: bool = False
    first_seat: int | None = None
    """The number that the seat had before the start."""
    taken_at: int = 0
    """The revision at which the caller took it. Before that, somebody else may have had it."""
    reserved_seat: int | None = None
    user: bool = False
    """Whether a user's credential came with the call."""

    @property
    def spectator(self) -> bool:
        return self.seat is None and self.reserved_seat is None and not self.host

    def seat_in(self, match: Match) -> int | None:
        """Return the seat's number in a revision, which may be from before the seats closed up."""
        return self.first_seat if match.start_time is None else self.seat

    def own_seat(self) -> int:
        if self.seat is not None:
            return self.seat
        if self.user:
            raise Refusal(Reason.SEAT_REQUIRED, "only a player may do this, and you have no seat")
        reason = Reason.SEAT_REQUIRED if self.host else Reason.TOKEN_MISSING
        raise Refusal(reason, "only a player may do this: send a seat's token")

    def check_host(self) -> None:
        if not self.host:
            reason = Reason.TOKEN_MISSING if self == SPECTATOR else Reason.HOST_REQUIRED
            raise Refusal(reason, "only the host may do this: send the host token")


SPECTATOR = Role()


def identify(match: Match, caller: Caller) -> Role:
    """Return the caller's role. A wrong token is refused, and never taken for a spectator."""
    if caller.token_hash:
        if role := token_holder(match, caller.token_hash):
            return role
        if caller.token_hash == match.setup.host_hash:
            return Role(host=True)
        raise Refusal(
            Reason.TOKEN_INVALID, "the token is not, or is no longer, one of this match's"
        )
    if caller.user:
        return role_of(match, caller.user)
    if caller.service:
        return Role(seat=caller.seat, host=True, service=True)
    if caller.operator and caller.seat is not None:
        if match.seat(caller.seat).player.reserved:
            return Role(reserved_seat=caller.seat)
        check_person(match, caller.seat)
        return seated(match, caller.seat)
    return Role(host=True, operator=True) if caller.operator else SPECTATOR


def admit(match: Match, caller: Caller, now: Callable[[], Moment]) -> Role:
    """Return the role of a caller that wants to look at the match."""
    role = identify(match, caller)
    if match.setup.settings.no_spectators and role.spectator:
        raise Refusal(Reason.NO_SPECTATORS, "this match has no spectators: send a token")
    if match.setup.day and role.spectator and now().time < end_of(match.setup.day):
        raise Refusal(Reason.NO_SPECTATORS, "a daily deal can be watched only once its day is over")
    return role


def role_of(match: Match, user: User) -> Role:
    host = match.setup.host is not None and same_person(match.setup.host, user)
    for number, seat in enumerate(match.seats):
        if same_person(seat.player, user):
            if seat.player.reserved:
                return Role(external_id=user.external_id, reserved_seat=number, user=True)
            return replace(seated(match, number), host=host, user=True)
    return Role(host=host, user=True)


def seated(match: Match, number: int) -> Role:
    seat = match.seats[number]
    return Role(
        number, seat.player.external_id, first_seat=seat.first_number, taken_at=seat.taken_at
    )


def token_holder(match: Match, token_hash: str) -> Role | None:
    # Hashes are compared, so the time that this takes tells nothing about a token.
    for number, seat in enumerate(match.seats):
        if seat.player.token_hash == token_hash:
            return seated(match, number)
    return None


def check_person(match: Match, seat: int) -> None:
    player = match.seat(seat).player
    if not player.person:
        whose = "a bot's" if player.bot else "reserved" if player.reserved else "open"
        raise Refusal(Reason.SEAT_HAS_NO_TOKEN, f"seat {seat} is {whose}")


@dataclass(frozen=True, slots=True)
class TokenDeriver:
    """Derives tokens and keys from a request id, so that a repeat can be given them again."""

    request_id: str = field(repr=False)
    salt: str

    def seat_token(self, seat: int, revision: int, player: Player) -> str:
        return _marked(self._derive("seat", seat, revision), player)

    def guest_key(self) -> str:
        return self._derive("guest")

    def host_token(self, host: Player | None) -> str:
        return _marked(self._derive("host"), host)

    def invite_code(self, seat: int) -> str:
        return self._derive("invite", seat)

    def _derive(self, kind: str, *numbers: int) -> str:
        about = ":".join([self.salt, kind, *map(str, numbers)])
        secret = hmac.digest(self.request_id.encode(), about.encode(), "sha256")
        return f"{kind}_{secret[:16].hex()}"


def _marked(token: str, holder: Player | None) -> str:
    """A user's token says whose it is, so that revoking their keys need touch no match."""
    return f"{token}.{holder.user_id}.{holder.revocations}" if holder and holder.user_id else token


@dataclass(frozen=True, slots=True)
class Request:
    """A request's id, and the bytes that tell it from another with the same id."""

    id: str = field(repr=False)
    content: bytes = field(repr=False)
    store_wide: bool = False
    """Whether the id must be found without a match id, as that of a create must."""
    owner: str = ""
    """The scope of such an id, if a user sent it."""

    def receipt(self, scope: str = "") -> Receipt:
        scope = self.owner if self.store_wide else scope
        return Receipt(hashed(f"{scope}\n{self.id}"), digest(self.content))
