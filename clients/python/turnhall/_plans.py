"""A call or a stream described as data, so that both clients can carry it out."""

import inspect
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Generic, TypeAlias, TypeVar

import grpc
from google.protobuf.message import Message

from turnhall._errors import TurnhallError, Unavailable
from turnhall.v1.host_pb2 import WatchChangesRequest, WatchChangesResponse
from turnhall.v1.play_pb2 import WatchMatchRequest, WatchMatchResponse

R = TypeVar("R", bound=Message)
F = TypeVar("F", bound=Callable[..., object])
Headers: TypeAlias = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Plan(Generic[R]):
    """What to send, and as whom."""

    request: Message = field(repr=False)
    response: type[R]
    token: str = field(default="", repr=False)
    as_seat: int | None = None
    anonymous: bool = False
    """Whether to leave out the client's credential, since the call is there to get one."""

    @property
    def as_user(self) -> bool:
        return not (self.token or self.anonymous or self.as_seat is not None)

    @property
    def method(self) -> str:
        return self.response.DESCRIPTOR.name.removesuffix("Response")


@dataclass(frozen=True)
class Call(Plan[R]):
    """A unary call. Every attempt sends the same request, and so the same request id."""

    wait: float = 0
    """How long the server may rightly take, on top of the usual deadline."""
    done_if: tuple[str, ...] = ()
    """The reasons by which a retry learns that an earlier attempt worked."""

    def settle(self, error: TurnhallError, *, retried: bool) -> R:
        """Raise the last attempt's refusal, unless it shows that the call has worked."""
        if retried and error.reason in self.done_if:
            return self.response()
        raise error from None


@dataclass(frozen=True)
class Stream(Plan[R]):
    """A server stream, whose request always says where to resume."""

    advance: Callable[[R], bool] = field(kw_only=True)
    """Moves the request past a message, and says whether the message is news."""


def advance_watch(request: WatchMatchRequest, response: WatchMatchResponse) -> bool:
    if response.messages:
        request.after_message = response.messages[-1].number
    if not response.HasField("match"):
        return bool(response.messages) or response.HasField("presence")
    revision = response.match.revision
    if request.HasField("after_revision"):
        if revision <= request.after_revision:
            return False
        if revision > request.after_revision + 1:
            raise Unavailable(
                f"the stream skipped revision {request.after_revision + 1}",
                grpc.StatusCode.UNAVAILABLE,
            )
    request.after_revision = revision
    return True


def advance_feed(request: WatchChangesRequest, response: WatchChangesResponse) -> bool:
    request.cursor = response.cursor or request.cursor
    return bool(response.changes)


def new_id() -> str:
    return secrets.token_urlsafe(18)


def as_method(method: F, build: Callable[..., object]) -> F:
    """Give a client's method the name, help and parameters of the function that plans it."""
    planned = inspect.signature(build)
    this = inspect.Parameter("self", inspect.Parameter.POSITIONAL_ONLY)
    vars(method)["__signature__"] = inspect.Signature([this, *planned.parameters.values()])
    method.__name__ = method.__qualname__ = build.__name__
    method.__doc__ = build.__doc__
    return method
