"""Serves the workbench's page, and the few calls that it makes, to this machine alone."""

import asyncio
import socket
from functools import lru_cache
from pathlib import Path
from urllib.parse import urlsplit

import msgspec
import uvicorn
from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Mount, Route, Router
from starlette.types import ASGIApp, Receive, Scope, Send

from turnhall_ruleset.hosting.records import write_record
from turnhall_service.transports.address import is_loopback
from turnhall_service.transports.http.game_files import game_files
from turnhall_service.transports.http.page import Page
from turnhall_service.transports.http.port import UvicornWithoutSignals
from turnhall_service.workbench.bench import Workbench
from turnhall_service.workbench.commands import Command

_LONGEST_POLL = 25.0
_NOT_KEPT = {"cache-control": "no-store", "x-content-type-options": "nosniff"}


async def serve(bench: Workbench, listener: socket.socket, stop: asyncio.Event) -> None:
    config = uvicorn.Config(
        _for_own_page_only(_routes(bench, stop)),
        lifespan="off",
        ws="none",
        log_config=None,
        proxy_headers=False,
        timeout_graceful_shutdown=2,
    )
    server = UvicornWithoutSignals(config)
    async with asyncio.TaskGroup() as tasks:
        working = tasks.create_task(bench.run())
        tasks.create_task(server.serve([listener]))
        await stop.wait()
        working.cancel()
        server.should_exit = True
        bench.changed.notify()


def _routes(bench: Workbench, stop: asyncio.Event) -> Router:
    async def state(request: Request) -> Response:
        """Wait for a change, if the page has already `seen` the present version."""
        if request.query_params.get("seen") == str(bench.changed.count) and not stop.is_set():
            await bench.changed.wait(_LONGEST_POLL)
        body = msgspec.json.encode(bench.state())
        return Response(body, headers=_NOT_KEPT, media_type="application/json")

    async def command(request: Request) -> Response:
        """What comes of a command shows in the state."""
        try:
            asked = msgspec.json.decode(await request.body(), type=Command)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            return PlainTextResponse(f"That is no command: {error}", 400)
        if not bench.submit(asked):
            return PlainTextResponse("The game is not loaded.", 409)
        return Response(status_code=202)

    async def record(request: Request) -> Response:
        if not bench.playthrough.snapshots:
            return PlainTextResponse("The game has not started.", 409)
        return PlainTextResponse(write_record(bench.playthrough.record()), headers=_NOT_KEPT)

    files_of, bundle = lru_cache(1)(game_files), Page()

    async def files(scope: Scope, receive: Receive, send: Send) -> None:
        """Serve the pictures of the latest load, and the client and the board as a server does."""
        await Router([files_of(bench.rulesets), Mount("", bundle)])(scope, receive, send)

    own_page = Page(Path(__file__).with_name("page"))
    return Router(
        [
            Route("/", own_page),
            Route("/state", state),
            Route("/command", command, methods=["POST"]),
            Route("/record", record),
            Mount("/workbench", own_page),
            Mount("", files),
        ]
    )


def _for_own_page_only(app: ASGIApp) -> ASGIApp:
    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        refusal = PlainTextResponse("The workbench answers only its own page, on loopback.", 403)
        await (app if _is_own(Headers(scope=scope)) else refusal)(scope, receive, send)

    return guarded


def _is_own(headers: Headers) -> bool:
    host = headers.get("host", "").lower()
    try:
        # Another site can point its own name at 127.0.0.1, and would then pass for our page.
        named_loopback = is_loopback(urlsplit(f"//{host}").hostname or "")
    except ValueError:
        return False
    return named_loopback and headers.get("origin", f"http://{host}").lower() == f"http://{host}"
