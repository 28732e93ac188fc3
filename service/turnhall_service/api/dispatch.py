"""Leads each call to its handler, and lets nothing out of one but an answer or a `Refusal`."""

import re
import time
from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import Any, TypeAlias

import structlog
from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass
from msgspec.structs import replace
from prometheus_client import Histogram

from turnhall.v1 import service_pb2
from turnhall_service import metrics
from turnhall_service.api.admission import Limiter, address_of, caller_of
from turnhall_service.api.call import Call
from turnhall_service.api.errors import as_refusal
from turnhall_service.api.handlers import history, host, lobby, play
from turnhall_service.core.refusal import Refusal

SERVICE = service_pb2.DESCRIPTOR.services_by_name["GameService"]
LARGEST_REQUEST = 1024 * 1024
IMPORT_COST = 100
"""An import plays a whole game, so it counts as this many calls."""

Headers: TypeAlias = Sequence[tuple[str, str]]

_HANDLERS: dict[str, Callable[[Call, Any], Any]] = {
    "ListRulesets": lobby.list_rulesets,
    "CreateMatch": lobby.create_match,
    "JoinMatch": lobby.join_match,
    "QuickMatch": lobby.quick_match,
    "LeaveMatch": lobby.leave_match,
    "ListMatches": lobby.list_matches,
    "GetMatch": play.get_match,
    "MakeMove": play.make_move,
    "WatchMatch": play.watch_match,
    "SuggestMove": play.suggest_move,
    "Resign": play.resign,
    "MakeOffer": play.make_offer,
    "AnswerOffer": play.answer_offer,
    "ListUpdates": history.list_updates,
    "ExportMatch": history.export_match,
    "ImportMatch": history.import_match,
    "SeatBot": host.seat_bot,
    "ReplaceToken": host.replace_token,
    "AbortMatch": host.abort_match,
    "DeleteMatch": host.delete_match,
    "ListChanges": host.list_changes,
    "WatchChanges": host.watch_changes,
}
_TRACEPARENT = re.compile("[0-9a-f]{2}-[0-9a-f]{32}-[0-9a-f]{16}-[0-9a-f]{2}")
_UNTRACED = nullcontext()

logger = structlog.get_logger()


@dataclass(frozen=True, slots=True)
class Method:
    name: str
    request: type[Message]
    response: type[Message]
    streams: bool
    may_wait: bool
    cost: int
    handler: Callable[[Call, Any], Any]
    seconds: Histogram


def _method(described: MethodDescriptor) -> Method:
    return Method(
        name=described.name,
        request=GetMessageClass(described.input_type),
        response=GetMessageClass(described.output_type),
        streams=described.server_streaming,
        may_wait="wait" in described.input_type.fields_by_name,
        cost=IMPORT_COST if described.name == "ImportMatch" else 1,
        handler=_HANDLERS[described.name],
        seconds=metrics.CALL_SECONDS.labels(described.name),
    )


METHODS = [_method(described) for described in SERVICE.methods]


class Api:
    def __init__(self, anonymous: Call, limiter: Limiter) -> None:
        """Each call gets a copy of `anonymous`, with its own caller."""
        self._anonymous = anonymous
        self._policy = anonymous.policy
        self._limiter = limiter

    async def answer(self, method: Method, request: Message, headers: Headers, peer: str) -> bytes:
        began = time.perf_counter()
        with _traced(headers, method):
            try:
                call, address = self._admit(method, headers, peer)
                if method.may_wait and request.HasField("wait"):
                    with self._limiter.watcher(call.caller, address):
                        return _serialized(await method.handler(call, request))
                self._limiter.begin_call(method.cost)
                try:
                    return _serialized(await method.handler(call, request))
                finally:
                    self._limiter.end_call(method.cost)
            except Exception as error:
                raise _refusal(error, method, request) from None
            finally:
                method.seconds.observe(time.perf_counter() - began)

    async def stream(
        self, method: Method, request: Message, headers: Headers, peer: str
    ) -> AsyncGenerator[bytes, None]:
        try:
            with _traced(headers, method):
                call, address = self._admit(method, headers, peer)
            with self._limiter.watcher(call.caller, address):
                async for response in method.handler(call, request):
                    yield _serialized(response)
        except Exception as error:
            with _traced(headers):
                raise _refusal(error, method, request) from None

    def _admit(self, method: Method, headers: Headers, peer: str) -> tuple[Call, str]:
        address = address_of(peer, headers, self._policy.trusted_proxies)
        caller = self._anonymous.caller
        try:
            caller = caller_of(headers, self._policy)
        finally:
            # A guess at the operator key is charged to its address.
            self._limiter.charge(caller, address, method.cost)
        return replace(self._anonymous, caller=caller), address


def _serialized(response: Message | bytes) -> bytes:
    return response if isinstance(response, bytes) else response.SerializeToString()


def _traced(headers: Headers, starting: Method | None = None) -> AbstractContextManager[None]:
    """Put the caller's trace on each log line. A call that it samples gets a line of its own."""
    if not (traceparent := _traceparent_of(headers)):
        return _UNTRACED
    if starting and int(traceparent[-2:], 16) & 1:
        logger.info("call", call=starting.name, traceparent=traceparent)
    return structlog.contextvars.bound_contextvars(traceparent=traceparent)


def _traceparent_of(headers: Headers) -> str:
    """Return the W3C `traceparent` header if it is well formed, and so safe to log."""
    for name, value in headers:
        if name == "traceparent" and _TRACEPARENT.fullmatch(value):
            return value
    return ""


def _refusal(error: Exception, method: Method, request: Message) -> Refusal:
    refusal = as_refusal(error, method.name, getattr(request, "match_id", "")[:32])
    metrics.REFUSALS.labels(method.name, refusal.reason.name).inc()
    return refusal
