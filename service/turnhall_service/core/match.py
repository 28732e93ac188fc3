"""A match at one revision. It is never changed: each entry gives a new one."""

from enum import StrEnum
from typing import Any

import msgspec

from turnhall_ruleset.hosting import Game
from turnhall_service.core.log import Entry, Moved, OfferKind, Outcome, Player, Setup
from turnhall_service.core.refusal import Reason, Refusal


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
    entry: Entry
    """The entry that made this revision."""
    revision: int = 0
    to_move: tuple[int, ...] = ()
    seats: tuple[Seat, ...]
    create_time: int
    start_time: int | None = None
    end_time: int | None = None
    outcome: Outcome | None = None
    moves: tuple[Moved, ...] = ()
    """Those that have not been taken back."""
    offers: tuple[Offer, ...] = ()
    rematch_id: str = ""
    opening: Game | None
    game: Game | None
    """Both games are `None` in a history that is read without its ruleset."""
    shown: list[Any] = []
    """Where the API keeps what it built from this revision, for the next caller."""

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
    def position(self) -> Game:
        """The game, for a command that needs its rules."""
        if self.game is None:
            raise Refusal(Reason.RULESET_MISSING, "the match's ruleset is not installed")
        return self.game

    def seat(self, number: int) -> Seat:
        """Look up a seat by a number that a caller sent."""
        if not 0 <= number < len(self.seats):
            last = len(self.seats) - 1
            raise Refusal(Reason.BAD_FIELD, f"there is no seat {number}; the seats are 0 to {last}")
        return self.seats[number]

    def name_of(self, number: int) -> str:
        seat = self.seats[number]
        return display_name(Player(bot=seat.stand_in) if seat.stand_in else seat.player, number)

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


def display_name(player: Player, seat: int) -> str:
    return player.name or f"Bot {seat} ({player.bot})"
