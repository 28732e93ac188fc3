"""Leads each call to its handler, and lets nothing out of one but an answer or a `Refusal`."""

import re
from collections.abc import AsyncGenerator, Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeAlias

from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from turnhall.v1 import service_pb2
from turnhall_service.api.call import Call, Policy
from turnhall_service.api.errors import as_refusal
from turnhall_service.api.handlers import history, host, lobby, play
from turnhall_service.api.headers import caller_of
from turnhall_service.bots.pool import BotPool
from turnhall_service.core.refusal import Refusal
from turnhall_service.hall.hall import Hall

SERVICE = service_pb2.DESCRIPTOR.services_by_name["GameService"]
LARGEST_REQUEST = 1024 * 1024

Headers: TypeAlias = Iterable[tuple[str, str]]


@dataclass(frozen=True, slots=True)
class Method:
    name: str
    request: type[Message]
    response: type[Message]
    streams: bool
    handler: Callable[[Call, Any], Any]


def _method(described: MethodDescriptor) -> Method:
    handlers = vars(lobby) | vars(play) | vars(history) | vars(host)
    return Method(
        described.name,
        GetMessageClass(described.input_type),
        GetMessageClass(described.output_type),
        described.server_streaming,
        handlers[re.sub("(?<=.)(?=[A-Z])", "_", described.name).lower()],
    )


METHODS = [_method(described) for described in SERVICE.methods]


class Api:
    def __init__(self, hall: Hall, bots: BotPool, policy: Policy) -> None:
        self._hall = hall
        self._bots = bots
        self._policy = policy

    async def answer(self, method: Method, request: Message, headers: Headers) -> Message:
        try:
            response: Message = await method.handler(self._call(headers), request)
        except Exception as error:
            raise _refusal(error, method, request) from None
        return response

    async def stream(
        self, method: Method, request: Message, headers: Headers
    ) -> AsyncGenerator[Message, None]:
        try:
            async for response in method.handler(self._call(headers), request):
                yield response
        except Exception as error:
            raise _refusal(error, method, request) from None

    def _call(self, headers: Headers) -> Call:
        return Call(self._hall, self._bots, self._policy, caller_of(headers, self._policy))


def _refusal(error: Exception, method: Method, request: Message) -> Refusal:
    return as_refusal(error, method.name, getattr(request, "match_id", "")[:32])
