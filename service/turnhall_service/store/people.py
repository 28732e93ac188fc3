"""The store's roles for users, their messages, and who is there."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from msgspec import Struct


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


class Sightings(Protocol):
    """What replicas tell each other of who is there. One that falls silent has nobody."""

    async def report(self, sightings: Sequence[Sighting]) -> bool:
        """Call it each second. Return false if all that was reported before must be told again."""

    async def sightings_elsewhere(self, match_ids: Sequence[str]) -> list[Sighting]:
        """Return what other replicas have reported of these matches in the last minute."""
