"""The names under which a store tells waiting readers of a change."""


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
