"""Lets a busy gRPC server take in its calls many at a time.

`grpc.aio` asks its core for one new call, and for the next only once that has come, by way of
another thread and several turns of the event loop. So however many calls wait, each is served
alone, and the threads wake each other several times for it. Taken in together, calls share those
wake-ups and a commit.
"""

import asyncio
from collections.abc import Coroutine, Mapping
from importlib import import_module
from typing import Any, TypeAlias

import grpc
import structlog

Handler: TypeAlias = "grpc.RpcMethodHandler[Any, Any]"

CHECKED_GRPCIO = "1.86.1"
"""grpcio has no setting for this, so `Intake` uses the private parts of its `aio/server.pyx.pxi`,
and only in the release that they were read in. Any other takes in calls its own, slower way."""

_AT_ONCE = 64
_private: Any = import_module("grpc._cython.cygrpc")

logger = structlog.get_logger()


class Intake:
    """Keeps several requests for a call open, for each of some methods that read for themselves."""

    def __init__(
        self, server: grpc.aio.Server, service: str, handlers: Mapping[str, Handler]
    ) -> None:
        self._server: Any = server
        self._handlers: dict[str, Handler] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        if grpc.__version__ == CHECKED_GRPCIO:
            self._server.add_registered_method_handlers(service, handlers)
            self._handlers = {f"/{service}/{name}": each for name, each in handlers.items()}
        else:
            logger.warning(
                "slower with this grpcio", found=grpc.__version__, quicker=CHECKED_GRPCIO
            )

    def start(self) -> None:
        """Call it once the server has started. It ends when the server stops."""
        self._loop = asyncio.get_running_loop()
        for path, handler in [*self._handlers.items()] * _AT_ONCE:
            self._run(self._take_in(path, handler))

    async def _take_in(self, path: str, handler: Handler) -> None:
        core, loop = self._server._server, self._loop
        streams = handler.response_streaming
        handle = (
            _private._handle_stream_stream_rpc if streams else _private._handle_stream_unary_rpc
        )
        # A stopped server has been freed, so nothing may be awaited between check and request.
        while core.is_running():
            try:
                call = await core._request_registered_call(path.encode())
            except _private._RequestCallError:
                continue
            self._run(_private._schedule_rpc_coro(handle(handler, call, loop), call, loop, path))

    def _run(self, work: Coroutine[Any, Any, None]) -> None:
        task = self._loop.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
