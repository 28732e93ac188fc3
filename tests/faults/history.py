"""What clients asked and were told, as they saw it. Nothing here comes from inside a replica."""

import re
from collections import Counter
from dataclasses import dataclass, field

from turnhall.v1.match_pb2 import Match


@dataclass(frozen=True, slots=True)
class Sight:
    """A revision, as one answer or one message of a stream showed it."""

    revision: int
    digest: str
    word: str = ""
    """The move that made it, if the answer came with events."""
    seat: int | None = None
    secrets_of: tuple[int, ...] = ()
    """The seats whose secrets occur anywhere in the answer's bytes."""

    @classmethod
    def of(cls, answer, seat=None):
        texts = [event.text for event in getattr(answer, "events", ())]
        word = next((text[5:] for text in texts if text.startswith("word ")), "")
        owners = {*re.findall(rb"secret-of-(\d)", answer.SerializeToString())}
        return cls(answer.match.revision, answer.match.board, word, seat, (*map(int, owners),))


@dataclass(frozen=True, slots=True)
class Call:
    """One call, from just before its last attempt to its answer."""

    began: float
    ended: float
    sight: Sight | None = None
    refusal: str = ""
    word: str = ""
    """The move that it sent, which is also its request id."""


@dataclass(frozen=True, slots=True)
class Message:
    """A message of the chat, as its author or a reader was given it."""

    number: int
    text: str
    """Used nowhere else, and also the id of the request that said it."""
    seat: int

    @classmethod
    def of(cls, message):
        return cls(message.number, message.text, message.seat)


@dataclass(frozen=True, slots=True)
class Stage:
    """What a revision in the log shows of the things that webhooks announce."""

    revision: int
    reserved: bool = False
    started: bool = False
    to_move: tuple[int, ...] = ()
    offered_by: tuple[int, ...] = ()
    """The seats whose offers are new in this revision."""
    finished: bool = False

    @classmethod
    def of(cls, match: Match) -> "Stage":
        return cls(
            match.revision,
            reserved=any(player.reserved for player in match.players),
            started=match.HasField("start_time"),
            to_move=tuple(match.to_move),
            offered_by=tuple(each.seat for each in match.offers if each.revision == match.revision),
            finished=match.HasField("outcome"),
        )


@dataclass(frozen=True, slots=True)
class Event:
    match_id: str
    revision: int
    type: str
    seat: int | None = None


@dataclass(frozen=True, slots=True)
class Post:
    """One attempt at a webhook."""

    id: str
    event: Event
    accepted: bool = True
    """Whether the receiver answered with a success, to this attempt or another with its id."""


@dataclass(frozen=True, slots=True)
class RatingChange:
    match_id: str
    rank: int
    games: int
    before: float
    after: float


@dataclass
class Table:
    """All that was seen of one match."""

    match_ids: set[str] = field(default_factory=set)
    """What the request that created it was told, each time that it was sent."""
    moves: list[Call] = field(default_factory=list)
    reads: list[Call] = field(default_factory=list)
    watches: list[list[Sight]] = field(default_factory=list)
    """Each is one watcher's messages from revision 1 on, over all its streams."""
    clock: float = 0
    """If set, nobody moves, and a timeout must come after this many seconds."""
    users: tuple[str, ...] = ()
    """In a challenge, the ids of the guests who play it."""
    rated: bool = False
    aborted: bool = False
    """Whether the operator was to abort it."""
    said: list[Message] = field(default_factory=list)
    """The answer to each Say, repeats included."""
    chat_refusals: list[str] = field(default_factory=list)
    chat_watches: list[list[Message]] = field(default_factory=list)
    """Each is one watcher's, over all its streams. A watch may end before the chat does."""
    chat_reads: list[list[Message]] = field(default_factory=list)
    """Each is what one reader got, page by page, until after the last Say was answered."""

    # These come from a new replica, after every other process has been killed.
    log: list[Sight] = field(default_factory=list)
    chat: list[Message] = field(default_factory=list)
    stages: list[Stage] = field(default_factory=list)
    reason: str = ""
    ranks: tuple[int, ...] = ()
    created: float = 0
    finished: float = 0


@dataclass
class History:
    tables: dict[str, Table] = field(default_factory=dict)
    feed: list[tuple[str, int]] = field(default_factory=list)
    """Each id and revision that one follower of the change feed was given."""
    user_feeds: dict[str, list[tuple[str, int]]] = field(default_factory=dict)
    """The same for each guest's own feed, by the guest's id."""
    outages: list[tuple[float, float]] = field(default_factory=list)
    """Stretches of wall time, each over five seconds, in which the database was stopped."""
    faults: Counter[str] = field(default_factory=Counter)
    acknowledged: int = 0
    """Moves, not counting repeats."""
    retries: int = 0
    """Attempts that ended with the result unknown."""
    posts: list[Post] = field(default_factory=list)
    rating_changes: dict[str, list[RatingChange]] = field(default_factory=dict)
    """Each guest's, oldest first, as the new replica gave them once the outbox was empty."""
    leaderboard: dict[str, tuple[int, float]] = field(default_factory=dict)
    """Each listed guest's games and rating, at the same time."""
    left_in_outbox: int = 0
    """What was still there when the run stopped waiting. This alone is read from the database."""
