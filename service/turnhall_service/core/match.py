"""A match at one revision."""

import unicodedata
from enum import StrEnum

import msgspec

from turnhall_ruleset.hosting import names_a_player, with_names
from turnhall_service.core.log import Entry, OfferKind, Outcome, Player, Setup, Turn
from turnhall_service.core.position import Description, Moves, Position
from turnhall_service.core.refusal import Reason, Refusal

STAND_IN = "best"

_LEFT_TO_RIGHT_MARK = "\u200e"


class Status(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"


class Seat(msgspec.Struct, frozen=True, gc=False):
    player: Player
    first_number: int
    """Its number before the start, at which seats may close up."""
    taken_at: int = 0
    """The revision at which its player sat down."""
    taken_time: int = 0
    essential: bool = False
    """Whether a challenge was made by or to its player, and so ends if they leave."""
    has_moved: bool = False
    waited_since: int = 0
    """The revision at which it was last newly waited for."""
    first_move_by: int | None = None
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
    def bot_in_charge(self) -> str:
        """Rules that have dealt with a forfeit may yet wait for the seat, and must not in vain."""
        return self.stand_in or self.player.bot or (STAND_IN if self.forfeited else "")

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
    """As it was stored or, if the start changed it, as `table.final_setup` has it."""
    description: Description | None
    """That of its ruleset, if the ruleset is installed."""
    entry: Entry
    """The entry that made this revision."""
    revision: int = 0
    turn: Turn = Turn()
    timer_deadline: int | None = None
    lapse_at: int | None = None
    """When a challenge, a first move, a rematch offer or a daily deal has had all its time."""
    idle_timers: int = 0
    """How many timers have run out since anybody moved."""
    tentative_moves: int = 0
    """How many of the latest moves their one mover may take back alone."""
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
    def to_move(self) -> tuple[int, ...]:
        return self.turn.waited_for

    def may_move(self, seat: int) -> bool:
        return seat in self.turn.waited_for or seat in self.turn.optional

    def is_offered_moves(self, seat: int) -> bool:
        """The moves of a seat that has forfeited are for its bot, and not for its player."""
        return self.may_move(seat) and not self.seats[seat].forfeited

    @property
    def status(self) -> Status:
        if self.outcome:
            return Status.FINISHED
        return Status.WAITING if self.start_time is None else Status.PLAYING

    @property
    def open_seats(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.player.open]

    @property
    def full(self) -> bool:
        return all(seat.player.seated for seat in self.seats)

    @property
    def bots_to_move(self) -> list[int]:
        return [number for number in self.to_move if self.seats[number].bot_in_charge]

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
        """When the timer runs out, or else the first of the running clocks."""
        if self.timer_deadline is not None or self.setup.clock is None:
            return self.timer_deadline
        deadlines = (seat.deadline for seat in self.seats if seat.deadline is not None)
        return min(deadlines, default=None)

    @property
    def due_at(self) -> int | None:
        """When something happens to the match, unless somebody acts first."""
        deadline = self.deadline
        if deadline is None or self.lapse_at is None:
            return self.lapse_at if deadline is None else deadline
        return min(deadline, self.lapse_at)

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
        names = [self.name_of(number) for number in numbers]
        return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))

    def with_names(self, text: str) -> str:
        """Put in the names that a game's text stands for."""

        def name(number: int) -> str:
            taken = number < len(self.seats) and self.seats[number].player.seated
            return self.own_name(number) if taken else f"Seat {number}"

        return with_names(text, name) if names_a_player(text) else text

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
    if player.name:
        return _in_sentence(player.name)
    return f"Bot {seat} ({player.bot})" if player.bot else "The invited player"
