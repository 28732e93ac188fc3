"""A user as they are stored: one JSON document, under the same rules as those of `log.py`."""

from typing import Protocol

from turnhall_service.core.hashing import hashed
from turnhall_service.core.log import Player, Receipt, Stored


class Key(Stored, frozen=True):
    """One device of a guest, and the request by which it got its key."""

    hash: str
    receipt: Receipt


class Link(Stored, frozen=True):
    hash: str
    expire_time: int


class User(Stored, frozen=True, kw_only=True):
    user_id: str = ""
    version: int = 0
    """How often the document has been stored."""
    name: str = ""
    external_id: str = ""
    """The `sub` of a JWT. A guest has none."""
    fingerprint: str = ""
    """A keyed hash of that, by which the user is found. It outlasts them, in a document alone."""
    salt: str = ""
    keys: tuple[Key, ...] = ()
    link: Link | None = None
    revocations: int = 0
    blocked: tuple[str, ...] = ()
    banned: bool = False
    forgetting: bool = False
    """Set from when the user asks to be forgotten until that is done."""
    forgotten_time: int = 0
    """The second in which this fingerprint was last forgotten. An older JWT is refused."""
    last_credential: str = ""
    """The hash of the JWT that asked for that, which is refused whatever it says of its age."""

    @property
    def active(self) -> bool:
        return bool(self.name) and not self.forgetting

    @property
    def player(self) -> Player:
        return Player(
            name=self.name,
            external_id=self.external_id,
            user_id=self.user_id,
            revocations=self.revocations,
        )


class Person(Protocol):
    """A user, or whoever has a seat. They may have either id, both, or neither."""

    @property
    def user_id(self) -> str: ...
    @property
    def external_id(self) -> str: ...


def same_person(one: Person, other: Person) -> bool:
    """A seat that the operator gave to an external id is that user's too."""
    if one.external_id:
        return one.external_id == other.external_id
    return bool(one.user_id) and one.user_id == other.user_id


def person_key(person: Person) -> str:
    """Return what a person's feed and messages are filed under: empty if they have no id."""
    return hashed(f"external:{person.external_id}") if person.external_id else person.user_id


def id_key(user_id: str) -> str:
    """Return the key that the store has for a user until they ask to be forgotten."""
    return f"id:{user_id}"


def id_of_key(key: str) -> str:
    return key.removeprefix("id:")
