"""The gRPC port, with reflection and health."""

import asyncio
from contextlib import aclosing
from functools import lru_cache
from typing import Any, NoReturn
from urllib.parse import unquote

import grpc
from google.protobuf.message import DecodeError, Message
from google.rpc.status_pb2 import Status
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection, reflection_pb2

from turnhall_service.api.dispatch import (
    LARGEST_REQUEST,
    METHODS,
    SERVICE,
    Admitted,
    Api,
    Method,
)
from turnhall_service.api.errors import STATUS_CODES, error_info
from turnhall_service.api.fields import LONGEST_WAIT
from turnhall_service.core.refusal import Reason, Refusal
from turnhall_service.readiness import Readiness
from turnhall_service.transports.address import Address, CannotListen
from turnhall_service.transports.grpc_intake import Handler, Intake
from turnhall_service.transports.tls import Tls

_Context = grpc.aio.ServicerContext[Any, Any]

_BUSIEST = ("MakeMove", "WatchMatch", "ListUpdates", "GetMatch", "CreateMatch")
_LIVENESS = "liveness"
_SERVING = health_pb2.HealthCheckResponse.SERVING
_NOT_SERVING = health_pb2.HealthCheckResponse.NOT_SERVING

_OPTIONS = {
    # By default a second server would silently share the port.
    "grpc.so_reuseport": 0,
    "grpc.max_receive_message_length": LARGEST_REQUEST,
    # The defaults cancel calls when thousands of watchers reconnect at once.
    "grpc.server.max_pending_requests": 20_000,
    "grpc.server.max_pending_requests_hard_limit": 20_000,
    # Nothing serves these statistics, and each connection would keep its own.
    "grpc.enable_channelz": 0,
    # Let clients ping, and find those that have gone without a word.
    "grpc.keepalive_permit_without_calls": 1,
    "grpc.http2.min_ping_interval_without_data_ms": 5_000,
    "grpc.http2.max_ping_strikes": 0,
    "grpc.keepalive_time_ms": 60_000,
}


class GrpcPort:
    def __init__(
        self,
        api: Api,
        readiness: Readiness,
        address: Address,
        tls: Tls | None,
        max_connection_age: int,
    ) -> None:
        self._readiness = readiness
        self._server = grpc.aio.server(options=_options(max_connection_age))
        self._health = health.aio.HealthServicer()
        handlers = {method.name: _handler(api, method) for method in METHODS}
        self._server.add_generic_rpc_handlers(
            [grpc.method_handlers_generic_handler(SERVICE.full_name, handlers)]
        )
        busiest = {name: handlers[name] for name in _BUSIEST}
        self._intake = Intake(self._server, SERVICE.full_name, busiest)
        health_pb2_grpc.add_HealthServicer_to_server(self._health, self._server)
        _add_reflection(self._server)
        self.address = _listen(self._server, address, tls)

    async def start(self) -> None:
        await self._health.set(_LIVENESS, _SERVING)
        self._reporting = asyncio.create_task(self._report_readiness())
        await self._server.start()
        self._intake.start()

    async def stop(self, grace: float) -> None:
        self._reporting.cancel()
        await self._health.enter_graceful_shutdown()
        await self._server.stop(grace)

    async def _report_readiness(self) -> None:
        reported = None
        while True:
            status = _NOT_SERVING if self._readiness.obstacle else _SERVING
            if status == reported:
                await self._readiness.changed.wait(3600)
                continue
            for name in ("", SERVICE.full_name):
                await self._health.set(name, status)
            reported = status


def _handler(api: Api, method: Method) -> Handler:
    """Requests are parsed in the handler, so that a malformed one gets a proper refusal."""

    async def answer(body: bytes, context: _Context) -> bytes:
        try:
            return await api.answer(*_received(api, method, body, context))
        except Refusal as refusal:
            await _abort(context, refusal)

    async def stream(body: bytes, context: _Context) -> None:
        try:
            responses = api.stream(*_received(api, method, body, context))
            async with aclosing(responses):
                async for response in responses:
                    await context.write(response)
        except Refusal as refusal:
            await _abort(context, refusal)

    if method.streams:
        return grpc.unary_stream_rpc_method_handler(stream)
    return grpc.unary_unary_rpc_method_handler(answer)


def _options(max_connection_age: int) -> list[tuple[str, int]]:
    options = dict(_OPTIONS)
    if max_connection_age:
        options["grpc.max_connection_age_ms"] = max_connection_age * 1000
        # Long enough for any long poll to end by itself. Streams are cut, and clients resume them.
        options["grpc.max_connection_age_grace_ms"] = (LONGEST_WAIT + 15) * 1000
    return list(options.items())


def _listen(server: grpc.aio.Server, address: Address, tls: Tls | None) -> Address:
    # gRPC only logs why it cannot bind, so try the address first.
    address.bind().close()
    try:
        if tls is None:
            return Address(address.host, server.add_insecure_port(str(address)))
        pair = tls.key.read_bytes(), tls.certificate.read_bytes()
        port = server.add_secure_port(str(address), grpc.ssl_server_credentials([pair]))
    except RuntimeError:
        raise CannotListen(f"cannot listen on {address}") from None
    return Address(address.host, port)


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


def _received(api: Api, method: Method, body: bytes, context: _Context) -> tuple[Admitted, Message]:
    headers: Any = context.invocation_metadata() or ()
    admitted = api.admit(method, headers, _host(context.peer()))
    api.charge_bytes(admitted, len(body))
    try:
        return admitted, method.request.FromString(body)
    except DecodeError:
        why = f"the request is not a valid {method.request.DESCRIPTOR.name}"
        raise api.refused(method, Refusal(Reason.BAD_FIELD, why)) from None


@lru_cache(4096)
def _host(peer: str) -> str:
    """Return the host in a peer such as `ipv6:%5B::1%5D:50000`."""
    return unquote(peer.partition(":")[2].rpartition(":")[0]).strip("[]")


async def _abort(context: _Context, refusal: Refusal) -> NoReturn:
    code = grpc.StatusCode[STATUS_CODES[refusal.reason]]
    status = Status(code=code.value[0], message=str(refusal))
    status.details.add().Pack(error_info(refusal))
    await context.abort(
        code, str(refusal), (("grpc-status-details-bin", status.SerializeToString()),)
    )
