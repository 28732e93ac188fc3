"""The exceptions for refusals, and how a gRPC status becomes one."""

import re
from typing import Any

import grpc
from google.protobuf.message import DecodeError
from google.rpc import error_details_pb2, status_pb2

from turnhall.v1.multiplex_pb2 import Refusal


class TurnhallError(Exception):
    """A call was refused, or got no answer. `str()` gives a sentence for people."""

    def __init__(self, message: str, code: grpc.StatusCode, reason: str = "") -> None:
        super().__init__(message, code, reason)
        self.message = message
        self.code = code
        self.reason = reason
        """A name such as "ILLEGAL_MOVE". Empty if the service itself did not answer."""

    def __str__(self) -> str:
        return self.message


class InvalidArgument(TurnhallError):
    """The request is wrong, whatever the state of the match."""


class UnreadableMove(InvalidArgument):
    """The move is not one of this game's, or could be several."""


class FailedPrecondition(TurnhallError):
    """The match is not in a state that allows this."""


class IllegalMove(FailedPrecondition):
    """A rule forbids the move."""


class NotYourTurn(FailedPrecondition):
    """The seat is not to move."""


class MatchOver(FailedPrecondition):
    """The game has ended."""


class SeatTaken(FailedPrecondition):
    """That seat, or every seat, is filled."""


class Aborted(TurnhallError):
    """The request answers something that has since changed."""


class StaleRevision(Aborted):
    """The position has changed since `seen_revision`."""


class Unauthenticated(TurnhallError):
    """A token, a credential or the operator key is missing or wrong."""


class PermissionDenied(TurnhallError):
    """This caller may not do that."""


class NotFound(TurnhallError):
    """There is no such match, game or user."""


class OutOfRange(TurnhallError):
    """The match has not reached that revision."""


class ResourceExhausted(TurnhallError):
    """The request passes a limit, or the service stayed busy."""


class Unavailable(TurnhallError):
    """The service could not be reached, or could not answer. The result is unknown."""


class DeadlineExceeded(Unavailable):
    """No answer came in time. The result is unknown."""


class Internal(TurnhallError):
    """The ruleset or the service failed."""


class Cancelled(TurnhallError):
    """The client was closed."""


_BY_REASON: dict[str, type[TurnhallError]] = {
    "UNREADABLE_MOVE": UnreadableMove,
    "ILLEGAL_MOVE": IllegalMove,
    "NOT_YOUR_TURN": NotYourTurn,
    "MATCH_OVER": MatchOver,
    "SEAT_TAKEN": SeatTaken,
    "STALE_REVISION": StaleRevision,
}
_BY_CODE: dict[grpc.StatusCode, type[TurnhallError]] = {
    grpc.StatusCode.INVALID_ARGUMENT: InvalidArgument,
    grpc.StatusCode.FAILED_PRECONDITION: FailedPrecondition,
    grpc.StatusCode.ABORTED: Aborted,
    grpc.StatusCode.UNAUTHENTICATED: Unauthenticated,
    grpc.StatusCode.PERMISSION_DENIED: PermissionDenied,
    grpc.StatusCode.NOT_FOUND: NotFound,
    grpc.StatusCode.OUT_OF_RANGE: OutOfRange,
    grpc.StatusCode.RESOURCE_EXHAUSTED: ResourceExhausted,
    grpc.StatusCode.UNAVAILABLE: Unavailable,
    grpc.StatusCode.DEADLINE_EXCEEDED: DeadlineExceeded,
    grpc.StatusCode.INTERNAL: Internal,
}
# gRPC reports some broken connections as UNKNOWN or INTERNAL, and only its text tells them apart.
_SIGNS_OF_A_DROP = ("stream removed", "rst_stream", "socket closed", "connection reset")
# A proxy's HTTP status is only in the text too.
_PROXY_FAILURE = re.compile(r"http2 header with status: (5\d\d)")


def from_rpc(failure: Any, address: str) -> TurnhallError:
    """Translate a failed call, blocking or asyncio, that the client did not itself cancel."""
    code, details = failure.code(), failure.details() or ""
    if reason := _reason(failure.trailing_metadata() or ()):
        return _refused(details, code, reason)
    if code is grpc.StatusCode.DEADLINE_EXCEEDED:
        return timed_out(address)
    if code is grpc.StatusCode.UNAVAILABLE:
        return Unavailable(f"cannot reach the server at {address} ({details})", code)
    if status := _PROXY_FAILURE.search(details):
        sentence = f"cannot reach the server at {address} (HTTP {status[1]})"
        return Unavailable(sentence, grpc.StatusCode.UNAVAILABLE)
    if code is grpc.StatusCode.CANCELLED or (
        code in (grpc.StatusCode.UNKNOWN, grpc.StatusCode.INTERNAL)
        and any(sign in details.lower() for sign in _SIGNS_OF_A_DROP)
    ):
        return dropped(address)
    return _BY_CODE.get(code, TurnhallError)(details or f"the call failed with {code.name}", code)


def from_refusal(refusal: Refusal) -> TurnhallError:
    """Translate a refusal that came in a frame."""
    code = grpc.StatusCode.__members__.get(refusal.code.upper(), grpc.StatusCode.UNKNOWN)
    return _refused(refusal.message, code, refusal.reason)


def timed_out(address: str) -> DeadlineExceeded:
    return DeadlineExceeded(
        f"the server at {address} did not answer in time", grpc.StatusCode.DEADLINE_EXCEEDED
    )


def dropped(address: str) -> Unavailable:
    return Unavailable(f"the connection to {address} was lost", grpc.StatusCode.UNAVAILABLE)


def closed() -> Cancelled:
    return Cancelled("the client is closed", grpc.StatusCode.CANCELLED)


def _refused(sentence: str, code: grpc.StatusCode, reason: str) -> TurnhallError:
    kind = _BY_REASON.get(reason) or _BY_CODE.get(code, TurnhallError)
    return kind(sentence, code, reason)


def _reason(trailers: Any) -> str:
    info = error_details_pb2.ErrorInfo()
    for key, value in trailers:
        if key == "grpc-status-details-bin":
            try:
                for detail in status_pb2.Status.FromString(value).details:
                    if detail.Unpack(info) and info.domain == "turnhall":
                        return str(info.reason)
            except DecodeError:
                break
    return ""
