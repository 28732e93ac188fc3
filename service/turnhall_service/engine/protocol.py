"""What passes between the server and the processes that run rules.

Each message is MessagePack, after its length in four bytes. Nothing in one is peculiar to Python.
"""

from typing import Any, Protocol, TypeAlias

import msgspec
from msgspec import Struct

from turnhall_ruleset import Scene
from turnhall_ruleset.hosting import FormValues, Packed
from turnhall_service.core.position import Position
from turnhall_service.core.referee import SentMove

SeatAndNotation: TypeAlias = tuple[int, str]


class _Message(Struct, frozen=True, array_like=True, gc=False):
    def __repr__(self) -> str:
        """Most hold a seed or a move, either of which may be secret."""
        return f"<{type(self).__name__}>"


class _Tagged(_Message, frozen=True, tag=True):
    pass


class Deal(_Message, frozen=True):
    """All that decides how a match's game starts."""

    match_id: str
    ruleset: str
    version: str
    seats: int
    options: dict[str, str]
    seed: str


class Show(_Tagged, frozen=True):
    """Give the position, with what each observer sees."""


class Play(_Tagged, frozen=True):
    """Make a move as a caller sent it, and show the position after it."""

    seat: int
    move: SentMove


class Act(_Tagged, frozen=True):
    """Make a step that is no move, and show the position after it if the rules give one."""

    notation: str


class Replay(_Tagged, frozen=True):
    """Make one or more of these stored moves, and give the position after each, without views."""

    moves: list[SeatAndNotation]


class Choose(_Tagged, frozen=True):
    """Have a bot choose a move."""

    seat: int
    bot: str
    seconds: float | None = None
    """A cap on the bot's usual thinking time."""


class Draw(_Tagged, frozen=True):
    """Draw one observer's scene."""

    seat: int | None
    with_moves: bool


Task: TypeAlias = Show | Play | Act | Replay | Choose | Draw


class Request(_Message, frozen=True):
    """Go to the position that `moves` lead to from the one with the key `base`, and do a task."""

    deal: Deal
    base: bytes
    moves: list[SeatAndNotation]
    task: Task | None


class Lost(_Tagged, frozen=True):
    """No position on the way is kept here. These are the keys of the match's that are."""

    kept: list[bytes]


class Paused(_Tagged, frozen=True):
    """Only this many of the request's moves have been made, so that others get their turn."""

    made: int


class Refused(_Tagged, frozen=True):
    """The rules said no. `reason` is the name of a `Reason`."""

    reason: str
    sentence: str


class Failed(_Tagged, frozen=True):
    """The rules broke. Both texts may show secrets, so they are only for the operator."""

    cause: str
    traceback: str = ""
    fatal: bool = False
    """Whether they had to be stopped or took their process down, with all its results."""
    killed: bool = False
    """Whether somebody else killed that process, so that they may not be to blame."""


class Choice(_Message, frozen=True):
    notation: str
    detail: Packed | None
    form: FormValues | None = None


class Answer(_Message, frozen=True):
    positions: list[Position] = []
    choice: Choice | None = None
    obstacle: Lost | Paused | Refused | Failed | None = None
    """Why the task was not done, or not all of it."""
    scene: Scene | None = None


class RulesHost(Protocol):
    async def ask(self, request: Request, subject: str) -> Answer:
        """`subject` is what is to blame if the request goes wrong. Usually that is its match."""


class Ready(_Tagged, frozen=True):
    """The template has started, and is about to load the plugins in their order."""


class Loaded(_Tagged, frozen=True):
    """The template has tried to load the next plugin."""

    rulesets: list[dict[str, Any]]
    problems: list[tuple[str, str]]
    """A sentence and any traceback for each part that was left out."""
    proto_files: list[bytes]
    """A `FileDescriptorProto` for each file of its messages, each after those that it imports."""
    source_files: list[str]
    static_folders: list[str]


class Forked(_Tagged, frozen=True):
    """The template has started the worker that was asked for, or with `pid` 0, could not."""

    pid: int
    problem: str = ""


class Exited(_Tagged, frozen=True):
    pid: int
    status: int
    """Negative for a signal."""


News: TypeAlias = Ready | Loaded | Forked | Exited

RULES_WORKER, BOT_WORKER = b"r", b"b"
"""What the server sends the template to get a worker, together with its socket and its pipe."""

_encode = msgspec.msgpack.Encoder().encode


def framed(message: _Message) -> bytes:
    body = _encode(message)
    return len(body).to_bytes(4) + body


class Frames:
    """Cuts a stream of bytes into the messages that `framed` wrote."""

    def __init__(self) -> None:
        self._buffer = bytearray()

    def feed(self, data: bytes) -> list[bytearray]:
        buffer, start, bodies = self._buffer, 0, []
        buffer += data
        while (end := start + 4 + int.from_bytes(buffer[start : start + 4])) <= len(buffer):
            bodies.append(buffer[start + 4 : end])
            start = end
        del buffer[:start]
        return bodies
