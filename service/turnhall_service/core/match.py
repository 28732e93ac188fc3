"""A match at one revision, and how an entry makes the next. Nothing here judges or needs rules."""

import unicodedata
from enum import StrEnum

import msgspec
from msgspec.structs import replace

from turnhall_service.core import log
from turnhall_service.core.log import Clock, Entry, Moment, OfferKind, Outcome, Player, Setup
from turnhall_service.core.position import Description, Moves, Position
from turnhall_service.core.refusal import Reason, Refusal

_LEFT_TO_RIGHT_MARK = "\u200e"
_LEAST_AFTER_TAKEBACK = 5000
"""Nobody loses on time by agreeing to a takeback. Stored matches' clocks depend on this figure."""


class Status(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"


class Seat(msgspec.Struct, frozen=True, gc=False):
    player: Player
    forfeited: bool = False
    stand_in: str = ""
    hinted: bool = False
    fresh_from: int = 0
    """A move chosen while looking at an older revision than this is stale."""
    offered: frozenset[OfferKind] = frozenset()
    """What the seat has proposed since it last moved, and so may not propose again."""
    time_left: int = 0
    running_since: int | None = None
    """Like every time on a clock, this is in `Moment.on_clocks`, and so leaves outages out."""

    @property
    def bot(self) -> str:
        return self.stand_in or self.player.bot

    @property
    def deadline(self) -> int | None:
        return None if self.running_since is None else self.running_since + self.time_left


class Offer(msgspec.Struct, frozen=True):
    kind: OfferKind
    seat: int
    revision: int
    waiting_for: tuple[int, ...]


class Match(msgspec.Struct, frozen=True, kw_only=True, eq=False):
    setup: Setup
    description: Description | None
    """That of its ruleset, if the ruleset is installed."""
    entry: Entry
    """The entry that made this revision."""
    revision: int = 0
    to_move: tuple[int, ...] = ()
    seats: tuple[Seat, ...]
    create_time: int
    start_time: int | None = None
    end_time: int | None = None
    outcome: Outcome | None = None
    moves: Moves = Moves()
    offers: tuple[Offer, ...] = ()
    rematch_id: str = ""

    @property
    def id(self) -> str:
        return self.setup.id

    @property
    def status(self) -> Status:
        if self.outcome:
            return Status.FINISHED
        return Status.WAITING if self.start_time is None else Status.PLAYING

    @property
    def open_seats(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.player.open]

    @property
    def bots_to_move(self) -> list[int]:
        return [number for number in self.to_move if self.seats[number].bot]

    @property
    def forfeited(self) -> tuple[int, ...]:
        return tuple(number for number, seat in enumerate(self.seats) if seat.forfeited)

    @property
    def ruleset(self) -> Description:
        if self.description is None:
            raise ruleset_missing(self.setup)
        return self.description

    @property
    def deadline(self) -> int | None:
        """When the first of the running clocks runs out."""
        if self.setup.clock is None:
            return None
        deadlines = (seat.deadline for seat in self.seats if seat.deadline is not None)
        return min(deadlines, default=None)

    def timed_out(self, on_clocks: int) -> tuple[int, ...]:
        """Return the seats whose time ran out first, if any has."""
        if (deadline := self.deadline) is None or on_clocks < deadline:
            return ()
        return tuple(number for number, seat in enumerate(self.seats) if seat.deadline == deadline)

    def seat(self, number: int) -> Seat:
        """Look up a seat by a number that a caller sent."""
        if not 0 <= number < len(self.seats):
            last = len(self.seats) - 1
            raise Refusal(Reason.BAD_FIELD, f"there is no seat {number}; the seats are 0 to {last}")
        return self.seats[number]

    def name_of(self, number: int) -> str:
        seat = self.seats[number]
        return display_name(Player(bot=seat.stand_in) if seat.stand_in else seat.player, number)

    def own_name(self, number: int) -> str:
        """The name of whoever took the seat, even if a bot now stands in for them."""
        return display_name(self.seats[number].player, number)

    def names_of(self, numbers: tuple[int, ...]) -> str:
        return " and ".join(map(self.name_of, numbers))

    def check_reached(self, revision: int, field: str) -> None:
        if revision < 0:
            raise Refusal(Reason.BAD_FIELD, f"{field} must not be negative")
        if revision > self.revision:
            raise Refusal(
                Reason.REVISION_AHEAD,
                f"{field} is {revision}, but the match is only at revision {self.revision}",
            )

    def check_not_over(self) -> None:
        if self.outcome:
            raise Refusal(Reason.MATCH_OVER, f"the match is over. {self.outcome.text}")

    def check_playing(self) -> None:
        self.check_not_over()
        if self.start_time is None:
            raise Refusal(Reason.NOT_STARTED, "the match has not started, as a seat is still open")


class Snapshot(msgspec.Struct, frozen=True, eq=False, weakref=True):
    """A revision with its game's position, which is `None` in a history read without the rules."""

    match: Match
    position: Position | None


def ruleset_missing(setup: Setup) -> Refusal:
    return Refusal(
        Reason.RULESET_MISSING,
        f"this match needs version {setup.version} of {setup.ruleset}, which is not installed; "
        "its history can be read, and it goes on once the ruleset is back",
    )


def _in_sentence(name: str) -> str:
    """Fence off a right-to-left name, which would otherwise carry the words beside it along."""
    if name.isascii() or {"R", "AL", "AN"}.isdisjoint(map(unicodedata.bidirectional, name)):
        return name
    return f"{_LEFT_TO_RIGHT_MARK}{name}{_LEFT_TO_RIGHT_MARK}"


def display_name(player: Player, seat: int) -> str:
    return _in_sentence(player.name) or f"Bot {seat} ({player.bot})"


def blank(setup: Setup, description: Description | None) -> Match:
    """Return revision 0, on which a match's first entry builds."""
    seat = Seat(Player(), time_left=setup.clock.initial if setup.clock else 0)
    return Match(
        setup=setup,
        description=description,
        entry=Entry(0, Moment(0), log.Created(())),
        seats=(seat,) * setup.seats,
        create_time=0,
    )


def advance(match: Match, entry: Entry) -> Match:
    """Return the revision that an entry makes."""
    act, time = entry.act, entry.at.time
    seats = tuple([_seat(match, number, entry) for number in range(len(match.seats))])
    starts = match.start_time is None and not any(seat.player.open for seat in seats)
    return Match(
        setup=match.setup,
        description=match.description,
        entry=entry,
        revision=entry.revision,
        to_move=entry.to_move,
        seats=seats,
        create_time=match.create_time if match.revision else time,
        start_time=time if starts else match.start_time,
        end_time=time if entry.outcome else match.end_time,
        outcome=entry.outcome or match.outcome,
        moves=_moves(match.moves, act),
        offers=() if entry.outcome else _offers(match.offers, entry),
        rematch_id=act.match_id if isinstance(act, log.Rematched) else match.rematch_id,
    )


def _seat(match: Match, number: int, entry: Entry) -> Seat:
    seat = _touched(match.seats[number], number, entry)
    if number in entry.to_move and number not in match.to_move:
        seat = replace(seat, fresh_from=entry.revision)
    clock = match.setup.clock
    return _clocked(seat, number, clock, entry) if clock else seat


def _touched(seat: Seat, number: int, entry: Entry) -> Seat:
    match entry.act:
        case log.Moved(actor):
            if actor == number:
                return replace(seat, fresh_from=entry.revision, offered=frozenset())
        case log.Created(players):
            return replace(seat, player=players[number])
        case log.Joined(actor, player) if actor == number:
            return replace(seat, player=player)
        case log.Left(actor) if actor == number:
            return replace(seat, player=Player())
        case log.TokenReplaced(actor, token_hash) if actor == number:
            return replace(seat, player=replace(seat.player, token_hash=token_hash))
        case log.Forfeited(actors, _, stand_in) if number in actors:
            return replace(seat, forfeited=True, stand_in=stand_in)
        case log.Hinted(actor) if actor == number:
            return replace(seat, hinted=True)
        case log.Offered(actor, kind) if actor == number:
            return replace(seat, offered=seat.offered | {kind})
        case log.TookBack():
            offered = seat.offered - {OfferKind.TAKEBACK}
            return replace(seat, fresh_from=entry.revision, offered=offered)
    return seat


def _clocked(seat: Seat, number: int, clock: Clock, entry: Entry) -> Seat:
    """Stop and start one seat's clock as an entry requires. A bot's never runs."""
    now = entry.at.on_clocks
    moved = isinstance(entry.act, log.Moved) and entry.act.seat == number
    runs = number in entry.to_move and not seat.bot
    if seat.running_since is not None and (moved or not runs):
        stopped = now - entry.waited if moved else now
        left = max(0, seat.time_left - max(0, stopped - seat.running_since))
        if clock.per_move and not seat.forfeited:
            left = clock.initial
        elif moved:
            left += clock.increment
        seat = replace(seat, time_left=left, running_since=None)
    if runs and seat.running_since is None:
        seat = replace(seat, running_since=now)
    if isinstance(entry.act, log.TookBackIncrements):
        left = seat.time_left if seat.deadline is None else seat.deadline - now
        spare = max(0, left - min(clock.initial, _LEAST_AFTER_TAKEBACK))
        returned = min(spare, clock.increment * entry.act.seats.count(number))
        seat = replace(seat, time_left=seat.time_left - returned)
    return seat


def _moves(moves: Moves, act: log.Act) -> Moves:
    if isinstance(act, log.Moved):
        return moves.then(act)
    return moves.without(act.moves) if isinstance(act, log.TookBack) else moves


def _offers(offers: tuple[Offer, ...], entry: Entry) -> tuple[Offer, ...]:
    match entry.act:
        case log.Moved(seat):
            return tuple(
                offer
                for offer in offers
                if offer.kind is OfferKind.DRAW and seat not in offer.waiting_for
            )
        case log.Offered(seat, kind, waiting_for):
            return (*offers, Offer(kind, seat, entry.revision, waiting_for))
        case log.Answered(seat, kind, accept=True):
            return tuple(_agreed(offer, seat) if offer.kind is kind else offer for offer in offers)
        case log.Answered(_, kind):
            return tuple(offer for offer in offers if offer.kind is not kind)
        case log.TookBack() | log.Forfeited() | log.Rematched():
            return ()
    return offers


def _agreed(offer: Offer, seat: int) -> Offer:
    return replace(offer, waiting_for=tuple(other for other in offer.waiting_for if other != seat))
