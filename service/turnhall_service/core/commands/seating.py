"""Taking, leaving and re-keying seats, and starting without the open ones."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from turnhall_ruleset import BadOptions, Info
from turnhall_ruleset.hosting import option_text, resolve_seat_options
from turnhall_service.core.access import Role, TokenDeriver, check_person
from turnhall_service.core.commands.ending import aborted, forfeit
from turnhall_service.core.hashing import hashed
from turnhall_service.core.log import (
    Event,
    EventKind,
    Joined,
    JoinedWithPeople,
    Left,
    Player,
    Started,
    TokenReplaced,
)
from turnhall_service.core.match import Match, Status, display_name
from turnhall_service.core.referee import Ruling
from turnhall_service.core.refusal import Reason, Refusal
from turnhall_service.core.users import Person, same_person


@dataclass(frozen=True, slots=True)
class Join:
    player: Player
    request_id: str = field(repr=False)
    seat: int | None = None
    invite_code: str = field(default="", repr=False)

    def rule(self, match: Match, role: Role) -> Ruling:
        seat = self.seat_for(match, role)
        player, reservation = self.player, match.seats[seat].player
        if reservation.user_id and not player.user_id:
            player = replace(
                player, user_id=reservation.user_id, revocations=reservation.revocations
            )
        token_hash = _new_hash(match, seat, player, self.request_id)
        return _sit(match, seat, replace(player, token_hash=token_hash))

    def seat_for(self, match: Match, role: Role) -> int:
        own = [n for n, seat in enumerate(match.seats) if same_person(seat.player, self.player)]
        if own and match.seats[own[0]].player.reserved:
            _check_waiting(match)
            if self.seat not in (None, own[0]):
                raise Refusal(Reason.BAD_FIELD, f"the seat that is reserved for you is {own[0]}")
            return own[0]
        invited = match.setup.settings.invite_only and (self.invite_code or not role.host)
        seat = _open_seat(match, self._invited_seat(match) if invited else self.seat)
        if own and self.player.user_id:
            raise Refusal(Reason.ALREADY_SEATED, f"you already have a seat in the match {match.id}")
        if own and match.setup.pool:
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
        if role.reserved_seat is not None and self.seat in (None, role.reserved_seat):
            _check_waiting(match)
            return _challenge_ended(match, role.reserved_seat, EventKind.DECLINED, "declined")
        seat = role.own_seat() if self.seat is None else self.seat
        if seat != role.seat:
            role.check_host()
        _check_waiting(match, ", so resign instead" if seat == role.seat else "")
        if seat != role.seat and not match.seat(seat).player.bot:
            raise Refusal(Reason.BAD_FIELD, f"seat {seat} has no bot for the host to take out")
        if match.seats[seat].essential:
            return _challenge_ended(match, seat, EventKind.WITHDRAWN, "withdrew from")
        text = f"{match.name_of(seat)} left seat {seat}."
        return Ruling(Left(seat), (Event(EventKind.LEFT, text, seat),))


def _challenge_ended(match: Match, seat: int, kind: EventKind, did: str) -> Ruling:
    text = f"{match.name_of(seat)} {did} the challenge."
    return aborted(match, text, Event(kind, text, seat))


@dataclass(frozen=True, slots=True)
class UnseatAbsent:
    """Asks for nothing if the match has started meanwhile, or somebody else has the seat."""

    seat: int
    taken_at: int

    def rule(self, match: Match, role: Role) -> Ruling | None:
        if match.status is not Status.WAITING:
            return None
        seat = match.seats[self.seat]
        if seat.taken_at != self.taken_at or not seat.player.while_present:
            return None
        text = f"{match.name_of(self.seat)} was away, and lost seat {self.seat}."
        return Ruling(Left(self.seat), (Event(EventKind.LEFT, text, self.seat),))


@dataclass(frozen=True, slots=True)
class Quit:
    """Takes a person out of one seat, in whatever way the match allows."""

    person: Person

    def rule(self, match: Match, role: Role) -> Ruling | None:
        if (seat := self.seat_in(match)) is None:
            return None
        if match.status is Status.PLAYING:
            return forfeit(match, (seat,), timed_out=False)
        return Leave().rule(match, Role(seat))

    def seat_in(self, match: Match) -> int | None:
        for number, seat in enumerate(match.seats):
            if same_person(seat.player, self.person) and not (seat.forfeited or match.outcome):
                return number
        return None


@dataclass(frozen=True, slots=True)
class Start:
    def rule(self, match: Match, role: Role) -> Ruling:
        role.check_host()
        _check_waiting(match)
        info, taken = match.ruleset.info, sum(seat.player.seated for seat in match.seats)
        if taken < (fewest := max(info.min_seats, 2 if match.setup.settings.rated else 1)):
            raise Refusal(
                Reason.TOO_FEW_PLAYERS,
                f"{info.title} needs at least {fewest} {'player' if fewest == 1 else 'players'}, "
                f"and has {taken}: it needs {fewest - taken} more",
            )
        return Ruling(Started(), ())


@dataclass(frozen=True, slots=True)
class ReplaceToken:
    seat: int
    request_id: str = field(repr=False)

    def rule(self, match: Match, role: Role) -> Ruling:
        role.check_host()
        check_person(match, self.seat)
        if (player := match.seats[self.seat].player).user_id or player.forgotten:
            why = f"seat {self.seat} is a user's, and only they can hold its token"
            raise Refusal(Reason.OTHER_USER, why)
        act = TokenReplaced(self.seat, _new_hash(match, self.seat, player, self.request_id))
        text = f"The host replaced the token of seat {self.seat}."
        return Ruling(act, (Event(EventKind.TOKEN_REPLACED, text, self.seat),))


def joined(player: Player, seat: int) -> Event:
    return Event(EventKind.JOINED, f"{display_name(player, seat)} took seat {seat}.", seat)


def with_all_options(player: Player, info: Info) -> Player:
    """Check a player's choices, and fill in the rest; or raise `BadOptions`."""
    chosen = resolve_seat_options(info, player.options)
    return replace(player, options={name: option_text(value) for name, value in chosen.items()})


def _sit(match: Match, seat: int, player: Player) -> Ruling:
    if match.setup.settings.rated and not player.user_id:
        raise Refusal(Reason.BAD_PLAYERS, "a rated match is among users, and takes no bot")
    try:
        player = with_all_options(player, match.ruleset.info)
    except BadOptions as error:
        raise Refusal(Reason.BAD_OPTION, str(error)) from None
    act = Joined if player.known_to_first_release else JoinedWithPeople
    return Ruling(act(seat, player), (joined(player, seat),))


def _check_waiting(match: Match, advice: str = "") -> None:
    match.check_not_over()
    if match.status is not Status.WAITING:
        raise Refusal(Reason.ALREADY_STARTED, f"the match has started{advice}")


def _open_seat(match: Match, wanted: int | None) -> int:
    match.check_not_over()
    asked = match.seats if wanted is None else [match.seat(wanted)]
    if any(seat.player.reserved for seat in asked) and not any(seat.player.open for seat in asked):
        raise Refusal(Reason.OTHER_USER, "the seat is reserved for somebody else")
    if wanted is not None and not match.seats[wanted].player.open:
        raise Refusal(Reason.SEAT_TAKEN, f"seat {wanted} is taken")
    if not match.open_seats:
        raise Refusal(Reason.SEAT_TAKEN, "every seat is taken")
    return match.open_seats[0] if wanted is None else wanted


def _new_hash(match: Match, seat: int, player: Player, request_id: str) -> str:
    tokens = TokenDeriver(request_id, match.setup.salt)
    return hashed(tokens.seat_token(seat, match.revision + 1, player))
