"""The gRPC port, with reflection and health."""

import asyncio

import grpc
from grpc_health.v1 import health, health_pb2
from grpc_reflection.v1alpha import reflection

from turnhall_service.api.dispatch import METHODS, SERVICE, Api
from turnhall_service.api.fields import LONGEST_WAIT
from turnhall_service.readiness import Readiness
from turnhall_service.transports.address import Address, CannotListen
from turnhall_service.transports.capacity import Capacity
from turnhall_service.transports.grpc_calls import Handlers
from turnhall_service.transports.grpc_connections import GrpcConnections
from turnhall_service.transports.grpc_intake import Intake
from turnhall_service.transports.multiplex import LARGEST_MESSAGE, Multiplexers
from turnhall_service.transports.tls import Tls

_BUSIEST = ("MakeMove", "WatchMatch", "ListUpdates", "GetMatch", "CreateMatch")
_LIVENESS = "liveness"
_SERVING = health_pb2.HealthCheckResponse.SERVING
_NOT_SERVING = health_pb2.HealthCheckResponse.NOT_SERVING

_OPTIONS = {
    # By default a second server would silently share the port.
    "grpc.so_reuseport": 0,
    "grpc.max_receive_message_length": LARGEST_MESSAGE,
    # By default each call could make the server keep 4 MiB that no handler has asked for.
    "grpc.http2.bdp_probe": 0,
    "grpc.http2.lookahead_bytes": 64 * 1024,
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
        multiplexers: Multiplexers,
        readiness: Readiness,
        capacity: Capacity,
        address: Address,
        tls: Tls | None,
        max_connection_age: int,
    ) -> None:
        self._readiness = readiness
        self._server = grpc.aio.server(options=_options(capacity, max_connection_age))
        self._health = health.aio.HealthServicer()
        self._connections = GrpcConnections(capacity)
        handlers = Handlers(api, capacity, self._connections)
        calls = {method.name: handlers.for_call(method) for method in METHODS}
        calls["Multiplex"] = handlers.for_multiplex(multiplexers)
        names = [SERVICE.full_name, health.SERVICE_NAME, reflection.SERVICE_NAME]
        reflecting = handlers.for_reflection(reflection.aio.ReflectionServicer(names))
        services = {
            SERVICE.full_name: calls,
            health.SERVICE_NAME: handlers.for_health(self._health),
            reflection.SERVICE_NAME: reflecting,
            # grpcio has only v1alpha, and v1 is the same on the wire.
            reflection.SERVICE_NAME.replace("v1alpha", "v1"): reflecting,
        }
        self._server.add_generic_rpc_handlers(
            [grpc.method_handlers_generic_handler(*service) for service in services.items()]
        )
        busiest = {name: calls[name] for name in _BUSIEST}
        self._intake = Intake(self._server, SERVICE.full_name, busiest)
        self.address = _listen(self._server, address, tls)

    async def start(self) -> None:
        await self._health.set(_LIVENESS, _SERVING)
        self._reporting = asyncio.create_task(self._report_readiness())
        await self._server.start()
        self._intake.start()
        self._counting = asyncio.create_task(self._connections.keep_counting(self.address))

    async def stop(self, grace: float) -> None:
        self._reporting.cancel()
        self._counting.cancel()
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


def _options(capacity: Capacity, max_connection_age: int) -> list[tuple[str, int]]:
    options = _OPTIONS | {
        "grpc.max_allowed_incoming_connections": capacity.most_accepted,
        "grpc.server_handshake_timeout_ms": round(capacity.request_seconds * 1000),
    }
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
