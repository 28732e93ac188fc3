"""What every store does, role by role."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, Protocol, Self

from msgspec import Struct

from turnhall_service.concurrency import Topics
from turnhall_service.core.log import Moment
from turnhall_service.core.refusal import Reason, Refusal

LONGEST_GAP = 5000
"""A longer gap between two heartbeats, in milliseconds and in either direction, is downtime."""
SMALLEST_STEP = 100
"""A clock that gains or loses this many milliseconds against the steady one has been set."""


class CannotOpen(Exception):
    """The store cannot be used. The text is a sentence for the operator, and holds no password."""


class Conflict(Exception):
    """Another write got there first, and nothing of this one was stored."""


class StoreUnavailable(Refusal):
    """The store failed. A write may or may not have been committed."""

    sentence = "the store is unavailable; send the request again with the same request id"

    def __init__(self) -> None:
        super().__init__(Reason.STORE_UNAVAILABLE, self.sentence)


class StoreDamaged(StoreUnavailable):
    """The database found its own data corrupt. Other matches may still be readable."""

    sentence = "part of the store is damaged; its operator should run `turnhall verify`"


class Job(StrEnum):
    """What the service must do for a match at a set time, with nobody asking."""

    TIMEOUT = "timeout"
    BOT = "bot"

    @property
    def column(self) -> str:
        """How the names of its columns begin. Those of a timeout keep the first format's word."""
        return "flag" if self is Job.TIMEOUT else "bot"


class Queue(StrEnum):
    """Who is to read a posting in the outbox."""

    RESULTS = "results"
    WEBHOOKS = "webhooks"


class Posting(NamedTuple):
    id: str
    queue: str
    match_id: str
    due_at: int
    """In `Moment.on_clocks`."""
    document: bytes
    failures: int = 0


class Standing(NamedTuple):
    """Where a user stands on one leaderboard, after so many of their results there."""

    board: str
    user_key: str
    """A key of the user. Nothing is stored for one that nobody has."""
    games: int
    score: float
    match_id: str
    document: bytes


class Write(Struct, frozen=True, kw_only=True):
    """Documents to add to one match's log, and its summary after them: all or nothing.

    A log's document 0 is the set-up, and document n is the entry of revision n. The write
    conflicts unless the log ends just before `first`.
    """

    match_id: str
    first: int
    documents: Sequence[bytes]
    summary: bytes
    status: str
    ruleset: str
    update_time: int
    listed: bool = False
    movers: Sequence[str] = ()
    """The external ids of those who are to move."""
    tags: Sequence[str] | None = None
    """What `Query.tags` searches. `None` keeps those that the match has."""
    pool: str | None = None
    """Set while a quick match waits. A second match with the same value conflicts."""
    timeout_due_at: int | None = None
    bot_due_at: int | None = None
    """Both are in `Moment.on_clocks`."""
    downtime: int | None = None
    """The downtime by which those were worked out, if not that of the latest heartbeat."""
    request_key: str | None = None
    """Lets `find_request` lead here. It conflicts if any match has it already."""
    sequel: "Write | None" = None
    """A new match to store in the same transaction."""
    readers: Sequence[str] = ()
    """The people whose own feeds are to show this change."""
    needed_keys: Sequence[str] = ()
    """It conflicts unless some user has each of these, so nobody who is gone is ever seated."""
    rewritten: Sequence[tuple[int, bytes]] = ()
    """Earlier documents to replace, by number. What they held is scrubbed, as if deleted."""
    outbox: Sequence[Posting] = ()

    @property
    def revision(self) -> int:
        return self.first + len(self.documents) - 1

    @property
    def feed_topics(self) -> list[str]:
        both = (self, self.sequel) if self.sequel else (self,)
        return [feed_topic(reader) for write in both for reader in write.readers]


class UserWrite(Struct, frozen=True, kw_only=True):
    """A user's next document. It conflicts unless the one before was stored, and no other."""

    id: str
    version: int
    document: bytes | None
    """`None` deletes the user."""
    keys: Sequence[str] = ()
    """All that the user is to be found by. It conflicts if another user has one of them."""
    erases: bool = False
    """Whether the earlier documents are to be scrubbed, as a deleted match is."""


class MessageWrite(Struct, frozen=True, kw_only=True):
    match_id: str
    document: bytes
    author: str
    request_key: str | None = None
    needed_keys: Sequence[str] = ()
    """As in `Write`."""
    last_number: int
    """The highest number that it may get."""


class Sighting(NamedTuple):
    match_id: str
    seat: str
    until: int | None
    """When its player left, in `Moment.on_clocks`; or `None` while they are there."""


def feed_topic(reader: str) -> str:
    return f"f:{reader}"


def user_topic(stored_id: str) -> str:
    return f"u:{stored_id}"


def outbox_topic(queue: str) -> str:
    """Only the replica that posts is told. The others poll, in case that one dies."""
    return f"o:{queue}"


def results_topic(match_id: str) -> str:
    return f"r:{match_id}"


def chat_topic(match_id: str) -> str:
    return f"c:{match_id}"


def presence_topic(match_id: str) -> str:
    return f"p:{match_id}"


@dataclass(frozen=True, slots=True, kw_only=True)
class Query:
    """A match must pass every filter that is set."""

    listed_only: bool = False
    ruleset: str = ""
    status: str = ""
    tags: Sequence[str] = ()
    mover: str = ""


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    """Counts matches in the order of their creation."""
    match_id: str
    revision: int
    summary: bytes | None
    """`None` once the match has been deleted."""


@dataclass(frozen=True, slots=True)
class Heartbeat:
    """When the service was last known to be up, and how long it had been away by then.

    A step back of the clock is negative downtime, so players' clocks go on from where they stood.
    """

    time: int
    downtime: int

    def moment(self, now: int) -> Moment:
        gap = now - self.time
        return Moment(now, self.downtime + (gap if abs(gap) > LONGEST_GAP else 0))

    def next(self, now: int) -> Self:
        return type(self)(now, self.moment(now).downtime)


def wall_time() -> int:
    return time.time_ns() // 1_000_000


def steady_time() -> float:
    """Return milliseconds on a clock that nobody can set."""
    return time.monotonic() * 1000


class MatchLogs(Protocol):
    """Each match's log. Only the hall uses this role."""

    shared: bool
    """Whether other processes write too, so that what this one remembers may be out of date."""

    def listen(self, on_change: Callable[[str | None], None]) -> None:
        """Report each match that another process changes, or `None` if some were missed."""

    async def write(self, write: Write) -> None:
        """Return once the write is durable; or raise `Conflict`."""

    async def delete(self, match_id: str, revision: int) -> None:
        """Erase a match, but for a last row in the feed; or raise `Conflict` if it has moved on."""

    async def read(self, match_id: str, first: int = 0) -> list[bytes] | None:
        """Return a log from document `first` on, or `None` if there is no such match."""

    async def find_request(self, key: str) -> str | None:
        """Return the id of the match that was written with this `request_key`."""

    async def find_pool(self, pool: str) -> str | None:
        """Return the id of the match that waits in this pool."""


class Listings(Protocol):
    async def search(self, query: Query, before: int | None, limit: int) -> list[Row]:
        """Return matches whose number is below `before`, newest first."""

    async def ids(self, before: int | None) -> list[str]:
        """Return the ids of all such matches, deleted ones too, where `search` meets damage."""


class ChangeFeed(Protocol):
    async def changes(self, cursor: str, limit: int, reader: str = "") -> tuple[list[Row], str]:
        """Return matches that changed after a cursor, all or one reader's, and the next cursor.

        The empty cursor is the beginning, and one that this store did not give is a `ValueError`.
        """

    async def end_of_changes(self) -> str:
        """Return a cursor after which comes only what is committed from now on."""


class Users(Protocol):
    shared: bool

    async def secret(self) -> bytes:
        """Return random bytes that stay with the store, through backups and moves."""

    async def find_user(self, key: str) -> bytes | None:
        """Return the document of the user who has this key."""

    async def find_users(self, prefix: str, limit: int) -> list[bytes]:
        """Return those of some users who have a key that begins like this."""

    async def save_user(self, write: UserWrite) -> None:
        """Return once the write is durable; or raise `Conflict`."""

    async def matches_of(self, reader: str, after: str, limit: int) -> list[str]:
        """Return the ids, in order, of the matches that were ever in this reader's feed."""

    async def erase_messages(self, author: str) -> list[str]:
        """Return the ids of the matches at which they were said."""

    async def erase_traces(self, person: str, user_key: str) -> None:
        """Erase a person's feed, and the standings that have this key."""


class Messages(Protocol):
    async def add_message(self, write: MessageWrite) -> tuple[int, bytes] | None:
        """Return its number and document, or those of an earlier one with its request key.

        Return `None` if the chat is full. Raise `Conflict` if the match or a needed key is gone.
        """

    async def messages(self, match_id: str, after: int, limit: int) -> list[tuple[int, bytes]]:
        """Return numbers and documents, in order."""


class Outbox(Protocol):
    """What writes have left for later. A posting stays until it is removed or counted."""

    async def take(self, queue: Queue, limit: int, lease: int) -> list[Posting]:
        """Return postings that are due, oldest first, and put them off for `lease` milliseconds."""

    async def settle(self, removed: Sequence[Posting], retried: Sequence[Posting]) -> None:
        """Remove some postings, and store the `due_at` and `failures` of others."""

    async def trim(self, queue: Queue, most: int) -> tuple[int, int]:
        """Drop those that have failed most, down to this many. Return how many stay, and went."""

    async def postings_with(self, text: bytes) -> list[Posting]:
        """Return those whose documents hold these bytes. It reads the whole outbox."""

    async def rewrite(self, changes: Sequence[tuple[Posting, bytes]]) -> None:
        """Give each posting a new document, unless it has had another meanwhile."""


class Leaderboards(Protocol):
    async def count(self, postings: Sequence[Posting], standings: Sequence[Standing]) -> None:
        """Remove the postings, and add the standings that follow from them: all or nothing.

        It conflicts if a posting is gone, or a user has a standing after that many games already.
        """

    async def standings(self, wanted: Sequence[tuple[str, str]]) -> list[Standing]:
        """Return the latest, if there is any, for each of these boards and user keys."""

    async def leaders(
        self, board: str, after: tuple[float, str] | None, limit: int
    ) -> list[tuple[Standing, bytes]]:
        """Return latest standings and their users' documents, by falling score and key."""

    async def ahead_of(self, board: str, score: float) -> int:
        """Return how many have a higher score."""

    async def past_standings(
        self, board: str, user_key: str, before: int, limit: int
    ) -> list[Standing]:
        """Return those after fewer games than `before`, latest first."""

    async def standings_after(self, match_id: str) -> list[Standing]:
        """Return those that one match made."""


class Sightings(Protocol):
    """What replicas tell each other of who is there. One that falls silent has nobody."""

    async def report(self, sightings: Sequence[Sighting]) -> bool:
        """Call it each second. Return false if all that was reported before must be told again."""

    async def sightings_elsewhere(self, match_ids: Sequence[str]) -> list[Sighting]:
        """Return what other replicas have reported of these matches in the last minute."""


class DueWork(Protocol):
    async def claim(self, job: Job, limit: int, lease: float) -> list[str]:
        """Return ids of matches that are due, oldest first.

        Nobody gets one of them again until it is written to, or `lease` seconds pass.
        """

    async def idle(self, since: int, limit: int) -> list[Row]:
        """Return matches last written before this time, oldest first, in which no clock runs."""


class Timekeeper(Protocol):
    def now(self) -> Moment:
        """Return the store's time. It never waits."""

    async def beat(self) -> None:
        """Note that the service is up. Call it each second, or the gap counts as downtime."""

    def on_failure(self, report: Callable[[], None]) -> None:
        """Report at once a failure that lasts until the next beat that succeeds."""


class Store(
    MatchLogs,
    Listings,
    ChangeFeed,
    Users,
    Messages,
    Outbox,
    Leaderboards,
    Sightings,
    DueWork,
    Timekeeper,
    Protocol,
):
    """One database in all the roles. Any call may raise `StoreUnavailable`."""

    topics: Topics
    """Is notified when any replica changes a feed, a user, a chat, or who is there."""

    async def close(self) -> None:
        """Finish the writes in flight, and let go."""
