"""Runs the HTTP application under uvicorn, in the server's own event loop."""

import asyncio
from collections.abc import Sequence
from typing import cast

import uvicorn
from starlette.applications import Starlette
from starlette.middleware.cors import CORSMiddleware
from starlette.routing import Mount
from starlette.types import ASGIApp

from turnhall_service.api.dispatch import Api
from turnhall_service.config import Config
from turnhall_service.readiness import Readiness
from turnhall_service.transports.address import Address, is_loopback
from turnhall_service.transports.http.calls import REASON_HEADER, Calls
from turnhall_service.transports.http.gate import Gate
from turnhall_service.transports.http.page import Page
from turnhall_service.transports.http.probes import probes


class HttpPort:
    def __init__(self, api: Api, readiness: Readiness, config: Config, address: Address) -> None:
        self._config = uvicorn.Config(
            _application(api, readiness, config.allowed_origins, is_loopback(address.host)),
            ssl_certfile=config.tls.certificate if config.tls else None,
            ssl_keyfile=config.tls.key if config.tls else None,
            limit_concurrency=config.limits.watchers + config.limits.calls_at_once,
            lifespan="off",
            ws="none",
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=False,
            timeout_keep_alive=75,
        )
        self._server = uvicorn.Server(self._config)
        self._socket = address.bind()
        self.address = Address(address.host, self._socket.getsockname()[1])

    async def start(self) -> None:
        # The steps of `Server.serve`, less its taking over of the process's signals.
        self._config.load()
        self._server.lifespan = self._config.lifespan_class(self._config)
        await self._server.startup([self._socket])
        self._ticking = asyncio.create_task(self._server.main_loop())

    async def stop(self, grace: float) -> None:
        self._config.timeout_graceful_shutdown = round(grace)
        self._server.should_exit = True
        await self._ticking
        await self._server.shutdown([self._socket])


def _application(
    api: Api, readiness: Readiness, origins: Sequence[str], on_loopback: bool
) -> ASGIApp:
    calls = Calls(api)
    guarded = CORSMiddleware(
        Gate(cast(ASGIApp, calls), origins, on_loopback),
        allow_origins=origins,
        allow_methods=["POST"],
        allow_headers=["*"],
        expose_headers=["grpc-status", "grpc-message", "grpc-status-details-bin", REASON_HEADER],
        max_age=7200,
    )
    return Starlette(routes=[Mount(calls.path, guarded), *probes(readiness), Mount("", Page())])
