"""The API as a Connect application."""

from collections.abc import AsyncIterator
from contextlib import aclosing
from contextvars import ContextVar
from functools import partial
from typing import Any, TypeAlias

import msgspec
from connectrpc.code import Code
from connectrpc.errors import ConnectError
from connectrpc.method import IdempotencyLevel, MethodInfo, StreamType
from connectrpc.request import RequestContext
from connectrpc.server import ConnectASGIApplication, Endpoint
from google.protobuf.message import Message
from protobuf import wkt
from starlette.types import Message as Event
from starlette.types import Send

from turnhall_service.api.dispatch import (
    LARGEST_REQUEST,
    METHODS,
    SERVICE,
    TOO_LARGE,
    Admitted,
    Api,
    Method,
)
from turnhall_service.api.errors import STATUS_CODES, error_info
from turnhall_service.core.refusal import Reason, Refusal
from turnhall_service.transports.http.bodies import (
    Body,
    DeferredCodec,
    DeferredGzip,
    request_in,
)

_Context: TypeAlias = RequestContext[Any, Any]

REASON_HEADER = "turnhall-reason"
"""Repeats a refusal's reason, which Connect itself gives only in base64."""

_METHODS = {method.name: method for method in METHODS}
_ADMITTED: ContextVar[Admitted] = ContextVar("admitted")


class Calls(ConnectASGIApplication[Api]):
    def __init__(self, api: Api) -> None:
        super().__init__(
            service=api,
            endpoints=lambda api: {f"{self.path}/{m.name}": _endpoint(api, m) for m in METHODS},
            read_max_bytes=LARGEST_REQUEST,
            interceptors=[_Admission(api)],
            codecs=[DeferredCodec(is_json=False), DeferredCodec(is_json=True)],
            compressions=[DeferredGzip()],
        )

    @property
    def path(self) -> str:
        return f"/{SERVICE.full_name}"

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        await super().__call__(scope, receive, _adding_the_reason(send))


def _adding_the_reason(send: Send) -> Any:
    """Copy the header into a refusal's JSON. The library writes that whole, and with no length."""
    reason = None

    async def send_with_reason(event: Event) -> None:
        nonlocal reason
        if event["type"] == "http.response.start" and event["status"] != 200:
            reason = dict(event["headers"]).get(REASON_HEADER.encode())
        elif reason:
            error = msgspec.json.decode(event["body"])
            readable = {"code": error["code"], "reason": reason.decode()} | error
            event["body"] = msgspec.json.encode(readable)
        await send(event)

    return send_with_reason


class _Admission:
    """The library runs `on_start` before it reads the body, and `on_end` before it answers."""

    def __init__(self, api: Api) -> None:
        self._api = api

    async def on_start(self, ctx: _Context) -> Method:
        method = _METHODS[ctx.method.name]
        host = (ctx.client_address or "").rpartition(":")[0]
        try:
            _ADMITTED.set(self._api.admit(method, list(ctx.request_headers.allitems()), host))
        except Refusal as refusal:
            raise _connect_error(refusal, ctx) from None
        return method

    async def on_end(self, method: Method, ctx: _Context, error: Exception | None, /) -> None:
        if isinstance(error, ConnectError | Refusal):
            # Its frames hold the body, and the library would keep them until a collection.
            error.__traceback__ = error.__context__ = None
        if isinstance(error, ConnectError):
            # The library's own complaints about a body become refusals like any other.
            if error.code is Code.RESOURCE_EXHAUSTED:
                error = self._api.refused(method, Refusal(Reason.LIMIT_REACHED, TOO_LARGE))
            elif error.code is Code.INVALID_ARGUMENT:
                error = self._api.refused(method, Refusal(Reason.BAD_FIELD, error.message))
        if isinstance(error, Refusal):
            raise _connect_error(error, ctx) from None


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
        return Endpoint.server_stream(info, partial(_stream, api))
    return Endpoint.unary(info, partial(_answer, api))


async def _answer(api: Api, body: Body, context: _Context) -> Message:
    admitted = _ADMITTED.get()
    response = await api.answer(admitted, request_in(body, api, admitted))
    return admitted.method.response.FromString(response)


async def _stream(api: Api, body: Body, context: _Context) -> AsyncIterator[Message]:
    # Asks a proxy such as nginx to pass each message on at once.
    context.response_headers["x-accel-buffering"] = "no"
    admitted = _ADMITTED.get()
    async with aclosing(api.stream(admitted, request_in(body, api, admitted))) as each:
        async for response in each:
            yield admitted.method.response.FromString(response)


def _connect_error(refusal: Refusal, context: _Context) -> ConnectError:
    context.response_headers[REASON_HEADER] = refusal.reason.name
    info = error_info(refusal)
    type_url = f"type.googleapis.com/{info.DESCRIPTOR.full_name}"
    detail = wkt.Any(type_url=type_url, value=info.SerializeToString())
    return ConnectError(Code[STATUS_CODES[refusal.reason]], str(refusal), [detail])
