"""What every store does, role by role. Those for people and results have files of their own."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol, Self

from msgspec import Struct

from turnhall_service.concurrency import Topics
from turnhall_service.core.log import Moment
from turnhall_service.core.refusal import Reason, Refusal
from turnhall_service.store.people import Messages, Sightings, Users
from turnhall_service.store.results import Leaderboards, Outbox, Posting
from turnhall_service.store.topics import feed_topic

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
