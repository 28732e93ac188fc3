"""The stored form of a match: a set-up and then its entries, each one JSON document.

What is written here must open in every later release. Add a field only with a default, and only
if an older server may safely ignore it; otherwise add a kind of act or give a field another type,
which an older server refuses to read. Never change a default, because defaults are left out.
Times are in milliseconds.
"""

from enum import StrEnum
from typing import TypeAlias, TypeVar

import msgspec

from turnhall_service.core.refusal import Reason, Refusal

T = TypeVar("T")


class Stored(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    """None is part of a cycle, so the garbage collector is spared the many that are cached."""


class Moment(Stored, frozen=True):
    time: int
    """Since 1970, by the store's clock."""
    downtime: int = 0
    """How long the service had been away, in all."""

    @property
    def on_clocks(self) -> int:
        """The time that players' clocks run on, which stands still in an outage."""
        return self.time - self.downtime

    def since(self, earlier: "Moment") -> int:
        """The time on clocks since then. A downtime that was only guessed cannot add to it."""
        return max(0, min(self.time - earlier.time, self.on_clocks - earlier.on_clocks))


class Clock(Stored, frozen=True):
    initial: int
    increment: int = 0
    per_move: bool = False


class Settings(Stored, frozen=True):
    listed: bool = False
    invite_only: bool = False
    no_spectators: bool = False
    no_hints: bool = False
    no_takebacks: bool = False
    no_rematch: bool = False
    no_chat: bool = False
    first_move_within: int = 0
    answer_within: int = 0
    rated: bool = False

    @property
    def known_to_first_release(self) -> bool:
        return self == Settings(self.listed, self.invite_only, self.no_spectators, self.no_hints)


class Player(Stored, frozen=True):
    """A person, a bot, somebody for whom the seat is reserved, or with nothing set an open seat."""

    name: str = ""
    bot: str = ""
    external_id: str = ""
    token_hash: str = ""
    options: dict[str, str] = {}
    """Every seat option of the game, with this player's choice."""
    user_id: str = ""
    revocations: int = 0
    """How often the user had revoked their keys. Once they do so again, the token is dead."""
    reserved: bool = False
    named_by: int | None = None
    """The seat of the user who reserved this one by external id, and so may be shown that."""
    while_present: bool = False
    forgotten: bool = False

    @property
    def open(self) -> bool:
        return not (self.name or self.bot or self.reserved)

    @property
    def seated(self) -> bool:
        return bool(self.name or self.bot) and not self.reserved

    @property
    def person(self) -> bool:
        return bool(self.name) and not (self.bot or self.reserved)

    @property
    def known_to_first_release(self) -> bool:
        return not (self.user_id or self.reserved or self.while_present)


class Setup(Stored, frozen=True, kw_only=True):
    id: str
    ruleset: str
    version: str
    dice_version: int
    seats: int
    options: dict[str, str]
    """Those of the table and, once every player is known, those of each seat, as in `faction@0`."""
    secret_options: tuple[str, ...] = ()
    seed: str
    chosen_deal: bool = False
    salt: str
    host_hash: str = ""
    invite_hashes: tuple[str, ...] = ()
    clock: Clock | None = None
    settings: Settings = Settings()
    labels: dict[str, str] = {}
    pool: str = ""
    """For a quick match: a hash of all that its players must agree on."""
    host: Player | None = None
    """The user who created it, and whose credential does what the host token does."""
    edition: int = 0
    """How often the log has been rewritten, to forget somebody."""
    day: str = ""
    """For a try at a daily deal: its day in UTC, as in `2026-12-25`."""

    @property
    def public_options(self) -> dict[str, str]:
        """Those of the table that are no secret."""
        secret = self.secret_options
        return {
            name: value
            for name, value in self.options.items()
            if name not in secret and "@" not in name
        }


class EventKind(StrEnum):
    GAME = "game"
    CREATED = "created"
    JOINED = "joined"
    STARTED = "started"
    MOVED = "moved"
    FINISHED = "finished"
    LEFT = "left"
    RESIGNED = "resigned"
    TIMED_OUT = "timed_out"
    OFFERED = "offered"
    ACCEPTED = "accepted"
    DECLINED = "declined"
    TAKEN_BACK = "taken_back"
    REMATCHED = "rematched"
    HINTED = "hinted"
    TOKEN_REPLACED = "token_replaced"
    TIMER_ENDED = "timer_ended"
    WITHDRAWN = "withdrawn"
    LAPSED = "lapsed"
    FORGOTTEN = "forgotten"


class Event(Stored, frozen=True):
    kind: EventKind
    text: str
    seat: int | None = None
    notation: str = ""
    moves_taken_back: int = 0
    detail_type: str = ""
    detail: bytes = b""
    only: tuple[int, ...] | None = None
    """If set, nobody else hears it."""
    all_but: tuple[int, ...] = ()
    wording: str = ""
    """The game's own text, if that stood for a player where `text` has a name."""

    def reaches(self, seat: int | None) -> bool:
        return seat not in self.all_but if self.only is None else seat in self.only


class Outcome(Stored, frozen=True, kw_only=True):
    reason: str
    text: str
    scores: tuple[float, ...]
    winners: tuple[int, ...] = ()
    draw: bool = False
    forfeited: tuple[int, ...] = ()
    ranks: tuple[int, ...] = ()
    """Empty where they follow from the rest, as `results.ranks_of` has it."""
    teams: tuple[int, ...] = ()


class Turn(Stored, frozen=True):
    """Who may move. One that only waits for some seats is stored as the list of them."""

    waited_for: tuple[int, ...] = ()
    optional: tuple[int, ...] = ()
    sealed: bool = True
    secret: bool = False
    timer: str = ""
    timer_length: int = 0


class OfferKind(StrEnum):
    DRAW = "draw"
    TAKEBACK = "takeback"
    REMATCH = "rematch"


class _Act(Stored, frozen=True, tag_field="kind"):
    pass


class Created(_Act, frozen=True, tag="created"):
    players: tuple[Player, ...]


class CreatedWithSeatOptions(Created, frozen=True, tag="created_with_seat_options"):
    """An older server would leave those out of a record."""


class CreatedWithPeople(Created, frozen=True, tag="created_with_people"):
    """An older server would pass over its users, reserved seats or newer settings."""


class Started(_Act, frozen=True, tag="started"):
    """The host began the game, and the open seats went."""


class Joined(_Act, frozen=True, tag="joined"):
    seat: int
    player: Player


class JoinedWithPeople(Joined, frozen=True, tag="joined_with_people"):
    """An older server would pass over its user, or that it holds only while they are present."""


class Left(_Act, frozen=True, tag="left"):
    seat: int


class Moved(_Act, frozen=True, tag="moved"):
    seat: int
    notation: str
    undoable: bool = False
    tentative: bool = False
    untimed: bool = False
    """In a match with a clock: whether it left its seat's clock as it was, and earned nothing."""


class TimerEnded(_Act, frozen=True, tag="timer_ended"):
    pass


class Forfeited(_Act, frozen=True, tag="forfeited"):
    seats: tuple[int, ...]
    timed_out: bool = False
    stand_in: str = ""
    """The bot that takes over, if the game goes on."""


class ForfeitedByRules(Forfeited, frozen=True, tag="forfeited_by_rules"):
    """A forfeit of which the game made a step."""


class Offered(_Act, frozen=True, tag="offered"):
    seat: int
    offer: OfferKind
    waiting_for: tuple[int, ...]


class Answered(_Act, frozen=True, tag="answered"):
    """A refusal, a withdrawal or a lapse; or a consent that is not the last one needed."""

    seat: int
    offer: OfferKind
    accept: bool


class Drawn(_Act, frozen=True, tag="drawn"):
    pass


class TookBack(_Act, frozen=True, tag="took_back"):
    moves: int


class TookBackIncrements(TookBack, frozen=True, tag="took_back_increments"):
    """A takeback that changes the clocks, which an older server would therefore misread."""

    seats: tuple[int, ...]
    """A seat for each increment that is returned."""


class Rematched(_Act, frozen=True, tag="rematched"):
    match_id: str


class Hinted(_Act, frozen=True, tag="hinted"):
    seat: int


class TokenReplaced(_Act, frozen=True, tag="token_replaced"):
    seat: int
    token_hash: str


class Aborted(_Act, frozen=True, tag="aborted"):
    pass


class Forgot(_Act, frozen=True, tag="forgot"):
    """The documents before this one were rewritten with it, so any copy of them is out of date."""


Act: TypeAlias = (
    Created
    | CreatedWithSeatOptions
    | CreatedWithPeople
    | Started
    | Joined
    | JoinedWithPeople
    | Left
    | Moved
    | TimerEnded
    | Forfeited
    | ForfeitedByRules
    | Offered
    | Answered
    | Drawn
    | TookBack
    | TookBackIncrements
    | Rematched
    | Hinted
    | TokenReplaced
    | Aborted
    | Forgot
)


class Receipt(Stored, frozen=True):
    """Hashes by which a repeated request is known: of its id, and of all that it asked."""

    key: str
    content: str


class Entry(Stored, frozen=True):
    revision: int
    at: Moment
    act: Act
    events: tuple[Event, ...] = ()
    to_move: tuple[int, ...] | Turn = ()
    outcome: Outcome | None = None
    """Set in the one entry that ends the game."""
    receipt: Receipt | None = None
    waited: int = 0
    """How long a move waited in the server, which its seat's clock is not charged for."""

    @property
    def turn(self) -> Turn:
        return as_turn(self.to_move)


def as_turn(to_move: tuple[int, ...] | Turn) -> Turn:
    return to_move if isinstance(to_move, Turn) else Turn(to_move)


encode = msgspec.json.Encoder().encode


def decode(document: bytes, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(document, type=kind)
    except msgspec.ValidationError as error:
        raise Refusal(
            Reason.NEWER_FORMAT, "a later release wrote this match, and this server cannot read it"
        ) from error
