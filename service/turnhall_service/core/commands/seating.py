"""Taking, leaving and re-keying seats."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from turnhall_ruleset.hosting import AnyRuleset, quoted
from turnhall_service.bots.roster import bots_for
from turnhall_service.core import results
from turnhall_service.core.access import Role, check_person
from turnhall_service.core.log import Event, EventKind, Joined, Left, Moment, Player, TokenReplaced
from turnhall_service.core.match import Match, Status, display_name
from turnhall_service.core.referee import Ruling
from turnhall_service.core.refusal import Reason, Refusal
from turnhall_service.core.tokens import Mint, hashed


@dataclass(frozen=True, slots=True)
class Join:
    player: Player
    request_id: str = field(repr=False)
    seat: int | None = None
    invite_code: str = field(default="", repr=False)

    def rule(self, match: Match, role: Role, now: Moment) -> Ruling:
        invited = match.setup.settings.invite_only and (self.invite_code or not role.host)
        seat = _open_seat(match, self._invited_seat(match) if invited else self.seat)
        present = (other.player.external_id for other in match.seats)
        if match.setup.pool and self.player.external_id and self.player.external_id in present:
            raise Refusal(Reason.ALREADY_SEATED, "this external id already waits at the table")
        player = replace(self.player, token_hash=_new_hash(match, seat, self.request_id))
        return _sit(match, seat, player)

    def _invited_seat(self, match: Match) -> int:
        code, invites = hashed(self.invite_code.strip()), match.setup.invite_hashes
        if code not in invites or self.seat not in (None, invites.index(code)):
            raise Refusal(Reason.INVITE_REQUIRED, "a seat in this match needs its own invite code")
        return invites.index(code)


@dataclass(frozen=True, slots=True)
class SeatBot:
    bot: str
    seat: int | None = None

    def rule(self, match: Match, role: Role, now: Moment) -> Ruling:
        role.check_host()
        player = Player(bot=known_bot(match.position.ruleset, self.bot))
        return _sit(match, _open_seat(match, self.seat), player)


@dataclass(frozen=True, slots=True)
class Leave:
    def rule(self, match: Match, role: Role, now: Moment) -> Ruling:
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

    def rule(self, match: Match, role: Role, now: Moment) -> Ruling:
        role.check_host()
        check_person(match, self.seat)
        act = TokenReplaced(self.seat, _new_hash(match, self.seat, self.request_id))
        text = f"The host replaced the token of seat {self.seat}."
        return Ruling(act, (Event(EventKind.TOKEN_REPLACED, text, self.seat),))


def known_bot(ruleset: AnyRuleset, typed: str) -> str:
    """Return the exact name of one of a game's bots."""
    bots = bots_for(ruleset)
    if (name := typed.strip().casefold()) not in bots:
        raise Refusal(
            Reason.UNKNOWN_BOT,
            f"{ruleset.info.title} has no bot {quoted(typed)}; its bots are {', '.join(bots)}",
        )
    return name


def joined(player: Player, seat: int) -> Event:
    return Event(EventKind.JOINED, f"{display_name(player, seat)} took seat {seat}.", seat)


def begin(match: Match, ruling: Ruling) -> Ruling:
    """Add the start of the game to the ruling that fills the last seat."""
    game = match.position
    started = Event(EventKind.STARTED, "The game has started.")
    events = (*ruling.events, started, *results.events_of(game))
    return Ruling(ruling.act, events, game, results.outcome_of(game, match))


def _sit(match: Match, seat: int, player: Player) -> Ruling:
    ruling = Ruling(Joined(seat, player), (joined(player, seat),))
    return begin(match, ruling) if match.open_seats == [seat] else ruling


def _open_seat(match: Match, wanted: int | None) -> int:
    match.check_not_over()
    if wanted is not None and not match.seat(wanted).player.open:
        raise Refusal(Reason.SEAT_TAKEN, f"seat {wanted} is taken")
    if not match.open_seats:
        raise Refusal(Reason.SEAT_TAKEN, "every seat is taken")
    return match.open_seats[0] if wanted is None else wanted


def _new_hash(match: Match, seat: int, request_id: str) -> str:
    return hashed(Mint(request_id, match.setup.salt).seat_token(seat, match.revision + 1))
