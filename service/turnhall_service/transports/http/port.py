"""Runs the HTTP application under uvicorn, in the server's own event loop."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import cast

import uvicorn
from starlette.applications import Starlette
from starlette.middleware.cors import CORSMiddleware
from starlette.routing import Mount, Route, Router
from starlette.types import ASGIApp

from turnhall_ruleset.hosting import RulesetIndex
from turnhall_service.api.dispatch import Api
from turnhall_service.core.position import Description
from turnhall_service.readiness import Readiness
from turnhall_service.transports.address import Address, is_loopback
from turnhall_service.transports.capacity import Capacity
from turnhall_service.transports.http import websocket
from turnhall_service.transports.http.calls import REASON_HEADER, Calls
from turnhall_service.transports.http.connections import Listener
from turnhall_service.transports.http.game_files import game_files
from turnhall_service.transports.http.gate import Gate, Origins
from turnhall_service.transports.http.grpc_web_text import GrpcWebText
from turnhall_service.transports.http.page import Page, openapi_file
from turnhall_service.transports.http.probes import probes
from turnhall_service.transports.multiplex import Multiplexers
from turnhall_service.transports.tls import Tls


class UvicornWithoutSignals(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Leave them to whoever runs it, who has more to stop than this port."""
        yield


class HttpPort:
    def __init__(
        self,
        api: Api,
        multiplexers: Multiplexers,
        rulesets: RulesetIndex[Description],
        readiness: Readiness,
        capacity: Capacity,
        address: Address,
        tls: Tls | None,
        allowed_origins: Sequence[str],
    ) -> None:
        origins = Origins(allowed_origins, is_loopback(address.host))
        self._slicer = api.slicer
        self._websockets = websocket.WebSockets(multiplexers, origins, capacity, api.slicer)
        self._config = uvicorn.Config(
            _application(api, rulesets, readiness, origins),
            ssl_certfile=tls.certificate if tls else None,
            ssl_keyfile=tls.key if tls else None,
            lifespan="off",
            ws="none",
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=False,
            timeout_keep_alive=75,
        )
        self._server = UvicornWithoutSignals(self._config)
        self._capacity = capacity
        self._socket = address.bind()
        self.address = Address(address.host, self._socket.getsockname()[1])

    async def start(self) -> None:
        self._config.load()
        self._serving = asyncio.create_task(self._server.serve(sockets=[]))
        self._listener = Listener(
            self._socket, self._server, self._capacity, self._slicer, self._websockets
        )

    async def stop(self, grace: float) -> None:
        self._listener.close()
        self._config.timeout_graceful_shutdown = round(grace)
        self._server.should_exit = True
        await self._serving


def _application(
    api: Api,
    rulesets: RulesetIndex[Description],
    readiness: Readiness,
    origins: Origins,
) -> ASGIApp:
    calls = Calls(api)
    guarded = CORSMiddleware(
        Gate(GrpcWebText(cast(ASGIApp, calls)), origins),
        allow_origins=origins.allowed,
        allow_methods=["POST"],
        allow_headers=["*"],
        expose_headers=["grpc-status", "grpc-message", "grpc-status-details-bin", REASON_HEADER],
        max_age=7200,
    )
    # Pages of other origins may import the client, the board and a game's own element.
    published = Router([game_files(rulesets), openapi_file(), Mount("", Page())])
    files = CORSMiddleware(published, allow_origins=origins.allowed)
    no_upgrade = Route(websocket.PATH, websocket.NOT_UPGRADED)
    return Starlette(
        routes=[Mount(calls.path, guarded), no_upgrade, *probes(readiness), Mount("", files)]
    )
