"""The API as a Connect application."""

from collections.abc import AsyncIterator
from contextlib import aclosing
from functools import partial
from typing import Any

from connectrpc.compat import google_protobuf_binary_codec
from connectrpc.method import IdempotencyLevel, MethodInfo, StreamType
from connectrpc.request import RequestContext
from connectrpc.server import ConnectASGIApplication, Endpoint
from google.protobuf.message import Message

from turnhall_service.api.dispatch import LARGEST_REQUEST, METHODS, SERVICE, Api, Headers, Method
from turnhall_service.core.refusal import Refusal
from turnhall_service.transports.http.json_codec import StrictJson
from turnhall_service.transports.http.refusals import connect_error

REASON_HEADER = "turnhall-reason"
"""Repeats a refusal's reason, which Connect's JSON gives only in base64."""


class Calls(ConnectASGIApplication[Api]):
    def __init__(self, api: Api) -> None:
        super().__init__(
            service=api,
            endpoints=lambda api: {f"{self.path}/{m.name}": _endpoint(api, m) for m in METHODS},
            read_max_bytes=LARGEST_REQUEST,
            codecs=[google_protobuf_binary_codec(), StrictJson()],
        )

    @property
    def path(self) -> str:
        return f"/{SERVICE.full_name}"


def _endpoint(api: Api, method: Method) -> Any:
    # The library keeps private the union of endpoint types that it asks for.
    info = MethodInfo(
        name=method.name,
        service_name=SERVICE.full_name,
        input=method.request,
        output=method.response,
        stream_type=StreamType.SERVER_STREAM if method.streams else StreamType.UNARY,
        # This rules out GET, and so keeps requests out of query strings and proxies' logs.
        idempotency_level=IdempotencyLevel.UNKNOWN,
    )
    if method.streams:
        return Endpoint.server_stream(info, partial(_stream, api, method))
    return Endpoint.unary(info, partial(_answer, api, method))


async def _answer(
    api: Api, method: Method, request: Message, context: RequestContext[Any, Any]
) -> Message:
    try:
        admitted = api.admit(method, *_origin(context))
        return method.response.FromString(await api.answer(admitted, request))
    except Refusal as refusal:
        context.response_headers[REASON_HEADER] = refusal.reason.name
        raise connect_error(refusal) from None


async def _stream(
    api: Api, method: Method, request: Message, context: RequestContext[Any, Any]
) -> AsyncIterator[Message]:
    # Asks a proxy such as nginx to pass each message on at once.
    context.response_headers["x-accel-buffering"] = "no"
    try:
        async with aclosing(api.stream(api.admit(method, *_origin(context)), request)) as each:
            async for response in each:
                yield method.response.FromString(response)
    except Refusal as refusal:
        raise connect_error(refusal) from None


def _origin(context: RequestContext[Any, Any]) -> tuple[Headers, str]:
    host = (context.client_address or "").rpartition(":")[0]
    return list(context.request_headers.allitems()), host
