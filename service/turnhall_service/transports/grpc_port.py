"""The gRPC port, with reflection and health."""

from contextlib import aclosing
from functools import partial
from typing import Any, NoReturn, cast

import grpc
from google.protobuf.message import DecodeError, Message
from google.rpc.status_pb2 import Status
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection, reflection_pb2

from turnhall_service.api.dispatch import (
    LARGEST_REQUEST,
    METHODS,
    SERVICE,
    Api,
    Headers,
    Method,
)
from turnhall_service.api.errors import error_info
from turnhall_service.core.refusal import Reason, Refusal
from turnhall_service.transports.address import Address, CannotListen

_Context = grpc.aio.ServicerContext[Any, Any]

_OPTIONS = {
    # By default a second server would silently share the port.
    "grpc.so_reuseport": 0,
    "grpc.max_receive_message_length": LARGEST_REQUEST,
    # The defaults cancel calls when thousands of watchers reconnect at once.
    "grpc.server.max_pending_requests": 100_000,
    "grpc.server.max_pending_requests_hard_limit": 100_000,
    # Let clients ping, and find those that have gone without a word.
    "grpc.keepalive_permit_without_calls": 1,
    "grpc.http2.min_ping_interval_without_data_ms": 5_000,
    "grpc.http2.max_ping_strikes": 0,
    "grpc.keepalive_time_ms": 60_000,
}


class GrpcPort:
    def __init__(self, api: Api, address: Address) -> None:
        self._api = api
        self._server = grpc.aio.server(options=list(_OPTIONS.items()))
        self._health = health.aio.HealthServicer()
        handlers = {method.name: self._handler(method) for method in METHODS}
        self._server.add_generic_rpc_handlers(
            [grpc.method_handlers_generic_handler(SERVICE.full_name, handlers)]
        )
        health_pb2_grpc.add_HealthServicer_to_server(self._health, self._server)
        _add_reflection(self._server)
        # gRPC only logs why it cannot bind, so try the address first.
        address.bind().close()
        try:
            self.address = Address(address.host, self._server.add_insecure_port(str(address)))
        except RuntimeError:
            raise CannotListen(f"cannot listen on {address}") from None

    async def start(self) -> None:
        await self._health.set(SERVICE.full_name, health_pb2.HealthCheckResponse.SERVING)
        await self._server.start()

    async def stop(self, grace: float) -> None:
        await self._health.enter_graceful_shutdown()
        await self._server.stop(grace)

    def _handler(self, method: Method) -> "grpc.RpcMethodHandler[Any, Any]":
        # Requests are parsed in the handler, so that a malformed one gets a proper refusal.
        serialize = method.response.SerializeToString
        if method.streams:
            return grpc.unary_stream_rpc_method_handler(
                partial(self._stream, method), None, serialize
            )
        return grpc.unary_unary_rpc_method_handler(partial(self._answer, method), None, serialize)

    async def _answer(self, method: Method, body: bytes, context: _Context) -> Message:
        try:
            return await self._api.answer(method, _parsed(method, body), _headers(context))
        except Refusal as refusal:
            await _abort(context, refusal)

    async def _stream(self, method: Method, body: bytes, context: _Context) -> None:
        try:
            responses = self._api.stream(method, _parsed(method, body), _headers(context))
            async with aclosing(responses):
                async for response in responses:
                    await context.write(response)
        except Refusal as refusal:
            await _abort(context, refusal)


def _add_reflection(server: grpc.aio.Server) -> None:
    """Serve it under both names: grpcio has only v1alpha, and v1 is the same on the wire."""
    names = [SERVICE.full_name, health.SERVICE_NAME, reflection.SERVICE_NAME]
    reflection.enable_server_reflection(names, server)
    handler = grpc.stream_stream_rpc_method_handler(
        reflection.aio.ReflectionServicer(names).ServerReflectionInfo,
        reflection_pb2.ServerReflectionRequest.FromString,
        reflection_pb2.ServerReflectionResponse.SerializeToString,
    )
    v1 = reflection.SERVICE_NAME.replace("v1alpha", "v1")
    server.add_generic_rpc_handlers(
        [grpc.method_handlers_generic_handler(v1, {"ServerReflectionInfo": handler})]
    )


def _parsed(method: Method, body: bytes) -> Message:
    try:
        return method.request.FromString(body)
    except DecodeError:
        name = method.request.DESCRIPTOR.name
        raise Refusal(Reason.BAD_FIELD, f"the request is not a valid {name}") from None


def _headers(context: _Context) -> Headers:
    return cast(Headers, context.invocation_metadata() or ())


async def _abort(context: _Context, refusal: Refusal) -> NoReturn:
    code = grpc.StatusCode[refusal.reason.status]
    status = Status(code=code.value[0], message=str(refusal))
    status.details.add().Pack(error_info(refusal))
    await context.abort(
        code, str(refusal), (("grpc-status-details-bin", status.SerializeToString()),)
    )
