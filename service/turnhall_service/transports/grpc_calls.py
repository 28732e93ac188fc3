"""The gRPC port's handlers, which read each message within the limits on time and memory.

gRPC would read a call's one message before the handler runs, and wait for it for ever. So each
handler is declared to take a stream, which is the same on the wire, and reads for itself.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import aclosing
from functools import partial
from typing import Any, NoReturn, TypeAlias

import grpc
from google.protobuf.message import Message
from google.rpc.status_pb2 import Status
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_reflection.v1alpha.reflection_pb2 import ServerReflectionRequest

from turnhall_service.api.dispatch import Admitted, Api, Method
from turnhall_service.api.errors import STATUS_CODES, error_info
from turnhall_service.concurrency import Interruptible
from turnhall_service.core.refusal import Reason, Refusal
from turnhall_service.transports.binary import parse_binary
from turnhall_service.transports.capacity import Capacity, Source
from turnhall_service.transports.frames import BINARY, Encoding
from turnhall_service.transports.grpc_connections import GrpcConnections, parse_peer
from turnhall_service.transports.grpc_intake import Handler
from turnhall_service.transports.multiplex import LARGEST_MESSAGE, Multiplexers

_Context = grpc.aio.ServicerContext[Any, Any]
_Behaviour: TypeAlias = Callable[[object, _Context], Awaitable[Any]]

_USUAL_HEADERS = 2048
_TICK = 0.1
_TICKS_UNTIL_LATE = 3
"""Each takes a turn of the event loop, so a stall of the server's own makes no message late."""


class Handlers:
    def __init__(self, api: Api, capacity: Capacity, connections: GrpcConnections) -> None:
        self._api = api
        self._capacity = capacity
        self._connections = connections
        self._reads: dict[_Wait, int] = {}
        """Those under way, with how many ticks each has lasted."""
        self._ticking = False

    def for_call(self, method: Method) -> Handler:
        async def answer(_: object, context: _Context) -> bytes:
            try:
                return await self._api.answer(*await self._receive(method, context))
            except Refusal as refusal:
                await _abort(context, refusal)

        async def stream(_: object, context: _Context) -> None:
            try:
                responses = self._api.stream(*await self._receive(method, context))
                with self._connections.streaming(peer := parse_peer(context.peer())):
                    async with aclosing(responses):
                        async for response in responses:
                            self._connections.explain(peer)
                            await context.write(response)
            except Refusal as refusal:
                await _abort(context, refusal)

        if method.streams:
            return grpc.stream_stream_rpc_method_handler(stream)
        return grpc.stream_unary_rpc_method_handler(answer)

    def for_multiplex(self, multiplexers: Multiplexers) -> Handler:
        async def multiplex(_: object, context: _Context) -> None:
            peer = parse_peer(context.peer())
            headers: Any = context.invocation_metadata() or ()
            try:
                self._connections.explain(peer, _USUAL_HEADERS)
                with self._connections.multiplexing(peer):
                    line = _StreamLine(context, partial(self._connections.explain, peer))
                    await multiplexers.serve(line, peer.host, headers)
            except Refusal as refusal:
                await _abort(context, refusal)

        return grpc.stream_stream_rpc_method_handler(multiplex)

    def for_health(self, servicer: Any) -> dict[str, Handler]:
        def asking(ask: _Behaviour) -> _Behaviour:
            async def behaviour(_: object, context: _Context) -> Any:
                body = await self._read_one(context)
                return await ask(parse_binary(body, HealthCheckRequest), context)

            return self._unadmitted(behaviour)

        write = HealthCheckResponse.SerializeToString
        return {
            "Check": grpc.stream_unary_rpc_method_handler(asking(servicer.Check), None, write),
            "Watch": grpc.stream_stream_rpc_method_handler(asking(servicer.Watch), None, write),
        }

    def for_reflection(self, servicer: Any) -> dict[str, Handler]:
        async def requests(context: _Context) -> AsyncIterator[Message]:
            while (body := await self._read(context)) is not None:
                yield parse_binary(body, ServerReflectionRequest)

        async def reflect(_: object, context: _Context) -> None:
            async for response in servicer.ServerReflectionInfo(requests(context), context):
                await context.write(response.SerializeToString())

        handler: Handler = grpc.stream_stream_rpc_method_handler(self._unadmitted(reflect))
        return {"ServerReflectionInfo": handler}

    def _unadmitted(self, behaviour: _Behaviour) -> _Behaviour:
        """The API does not limit health and reflection, so each counts as an idle connection."""

        async def limited(requests: object, context: _Context) -> Any:
            wait = _Wait(self._source_of(context), "too many health and reflection calls are open")
            try:
                with wait:
                    self._capacity.idle.hold(wait)
                    return await behaviour(requests, context)
            except Refusal as refusal:
                await _abort(context, refusal)
            finally:
                self._capacity.idle.release(wait)

        return limited

    async def _receive(self, method: Method, context: _Context) -> tuple[Admitted, Message]:
        headers: Any = context.invocation_metadata() or ()
        self._connections.explain(peer := parse_peer(context.peer()), _USUAL_HEADERS)
        admitted = self._api.admit(method, headers, peer.host)
        try:
            body = await self._read_one(context, Source(admitted.address))
        except Refusal as refusal:
            raise self._api.refused(method, refusal) from None
        self._connections.explain(peer, len(body))
        return admitted, self._api.request_in(admitted, body, parse_binary, len(body))

    async def _read_one(self, context: _Context, source: Source | None = None) -> bytes:
        if (body := await self._read(context, source)) is None:
            raise Refusal(Reason.BAD_FIELD, "the call ended before its request came")
        return body

    async def _read(self, context: _Context, source: Source | None = None) -> bytes | None:
        """Return the next message, or None if no more will come."""
        wait = _Wait(source or self._source_of(context), "too many requests are only partly sent")
        self._reads[wait] = 0
        if not self._ticking:
            self._tick()
        try:
            with wait:
                message = await context.read()
        finally:
            if self._reads.pop(wait) > _TICKS_UNTIL_LATE:
                self._capacity.buffers.release(wait)
        return message if isinstance(message, bytes) else None

    def _tick(self) -> None:
        """One timer serves all reads, since nearly all are over before it is due."""
        seconds = self._capacity.request_seconds
        for wait, ticks in self._reads.items():
            self._reads[wait] = ticks + 1
            if ticks == _TICKS_UNTIL_LATE:
                # gRPC does not say how much of it has come, so it counts as the largest.
                self._capacity.buffers.hold(wait, LARGEST_MESSAGE)
            if ticks >= _TICKS_UNTIL_LATE and time.monotonic() > wait.began + seconds:
                why = f"the request did not arrive whole within {seconds:g} seconds"
                wait.end(Refusal(Reason.LIMIT_REACHED, why))
        self._ticking = bool(self._reads)
        if self._ticking:
            asyncio.get_running_loop().call_later(_TICK, self._tick)

    def _source_of(self, context: _Context) -> Source:
        return self._capacity.source_of(parse_peer(context.peer()).host)


class _StreamLine:
    def __init__(self, context: _Context, explain: Callable[[int], None]) -> None:
        self._context = context
        self._explain = explain

    async def read(self) -> tuple[bytes, Encoding] | None:
        message = await self._context.read()
        if not isinstance(message, bytes):
            return None
        self._explain(len(message))
        return message, BINARY

    def write(self, message: bytes, encoding: Encoding) -> Awaitable[None]:
        self._explain(0)
        return self._context.write(message)


class _Wait(Interruptible):
    """A wait that the server's capacity counts, and may cut short."""

    def __init__(self, source: Source, if_dropped: str) -> None:
        super().__init__()
        self.source = source
        self.began = time.monotonic()
        self._if_dropped = if_dropped

    def drop(self) -> None:
        self.end(Refusal(Reason.BUSY, self._if_dropped))


async def _abort(context: _Context, refusal: Refusal) -> NoReturn:
    code = grpc.StatusCode[STATUS_CODES[refusal.reason]]
    status = Status(code=code.value[0], message=str(refusal))
    status.details.add().Pack(error_info(refusal))
    await context.abort(
        code, str(refusal), (("grpc-status-details-bin", status.SerializeToString()),)
    )
