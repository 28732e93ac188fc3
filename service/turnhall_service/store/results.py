"""The store's roles for the outbox and the leaderboards."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple, Protocol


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
