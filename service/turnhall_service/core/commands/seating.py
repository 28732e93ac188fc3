"""Taking, leaving and re-keying seats, and starting without the open ones."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from turnhall_ruleset import BadOptions, Info
from turnhall_ruleset.hosting import option_text, resolve_seat_options
from turnhall_service.core.access import Role, TokenDeriver, check_person, hashed
from turnhall_service.core.log import Event, EventKind, Joined, Left, Player, Started, TokenReplaced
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
        return _sit(match, seat, player)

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
        return _sit(match, _open_seat(match, self.seat), player)


@dataclass(frozen=True, slots=True)
class Leave:
    seat: int | None = None
    """A bot's seat, which the host empties."""

    def rule(self, match: Match, role: Role) -> Ruling:
        seat = role.own_seat() if self.seat is None else self.seat
        if seat != role.seat:
            role.check_host()
        _check_waiting(match, ", so resign instead" if seat == role.seat else "")
        if seat != role.seat and not match.seat(seat).player.bot:
            raise Refusal(Reason.BAD_FIELD, f"seat {seat} has no bot for the host to take out")
        text = f"{match.name_of(seat)} left seat {seat}."
        return Ruling(Left(seat), (Event(EventKind.LEFT, text, seat),))


@dataclass(frozen=True, slots=True)
class Start:
    def rule(self, match: Match, role: Role) -> Ruling:
        role.check_host()
        _check_waiting(match)
        info, taken = match.ruleset.info, len(match.seats) - len(match.open_seats)
        if taken < info.min_seats:
            raise Refusal(
                Reason.TOO_FEW_PLAYERS,
                f"{info.title} needs at least {info.min_seats} "
                f"{'player' if info.min_seats == 1 else 'players'}, and has {taken}: "
                f"it needs {info.min_seats - taken} more",
            )
        return Ruling(Started(), ())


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


def with_all_options(player: Player, info: Info) -> Player:
    """Check a player's choices, and fill in the rest; or raise `BadOptions`."""
    chosen = resolve_seat_options(info, player.options)
    return replace(player, options={name: option_text(value) for name, value in chosen.items()})


def _sit(match: Match, seat: int, player: Player) -> Ruling:
    try:
        player = with_all_options(player, match.ruleset.info)
    except BadOptions as error:
        raise Refusal(Reason.BAD_OPTION, str(error)) from None
    return Ruling(Joined(seat, player), (joined(player, seat),))


def _check_waiting(match: Match, advice: str = "") -> None:
    match.check_not_over()
    if match.status is not Status.WAITING:
        raise Refusal(Reason.ALREADY_STARTED, f"the match has started{advice}")


def _open_seat(match: Match, wanted: int | None) -> int:
    match.check_not_over()
    if wanted is not None and not match.seat(wanted).player.open:
        raise Refusal(Reason.SEAT_TAKEN, f"seat {wanted} is taken")
    if not match.open_seats:
        raise Refusal(Reason.SEAT_TAKEN, "every seat is taken")
    return match.open_seats[0] if wanted is None else wanted


def _new_hash(match: Match, seat: int, request_id: str) -> str:
    return hashed(TokenDeriver(request_id, match.setup.salt).seat_token(seat, match.revision + 1))
