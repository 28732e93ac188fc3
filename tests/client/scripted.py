"""A gRPC server that answers from a script, and one face for both clients."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import grpc
from google.protobuf import message_factory
from google.rpc import error_details_pb2, status_pb2

from turnhall import AsyncClient
from turnhall.v1 import service_pb2
from turnhall.v1.multiplex_pb2 import MultiplexRequest, MultiplexResponse

SERVICE = service_pb2.DESCRIPTOR.services_by_name["GameService"]
CALLS = [method for method in SERVICE.methods if not method.client_streaming]
HANG = object()


@dataclass
class Refuse:
    code: str
    reason: str = ""
    sentence: str = "no"
    domain: str = "turnhall"


@dataclass
class Heard:
    method: str
    request: object
    headers: dict
    time_left: float
    peer: str


class Scripted:
    """Each call takes the next step of the script: a message, `Refuse` or `HANG`.

    A stream's step is a list of those. The last step repeats, and with none the answer is empty.
    It lacks Multiplex, as the first release does, unless it is given a handler for that.
    """

    def __init__(self, credentials=None, multiplex=None):
        self.script = []
        self.heard = []
        self.hanging = threading.Event()
        self.hung_up = threading.Event()
        handlers = {method.name: self._handler(method) for method in CALLS}
        if multiplex:
            handlers["Multiplex"] = grpc.stream_stream_rpc_method_handler(
                multiplex, MultiplexRequest.FromString, MultiplexResponse.SerializeToString
            )
        self._server = grpc.server(
            ThreadPoolExecutor(8),
            [grpc.method_handlers_generic_handler(SERVICE.full_name, handlers)],
        )
        if credentials:
            port = self._server.add_secure_port("127.0.0.1:0", credentials)
        else:
            port = self._server.add_insecure_port("127.0.0.1:0")
        self.address = f"127.0.0.1:{port}"
        self._server.start()

    def stop(self):
        self._server.stop(0).wait()

    def _handler(self, method):
        request = message_factory.GetMessageClass(method.input_type)
        response = message_factory.GetMessageClass(method.output_type)

        def step(message, context, otherwise):
            headers = dict(context.invocation_metadata())
            self.heard.append(
                Heard(method.name, message, headers, context.time_remaining(), context.peer())
            )
            if not self.script:
                return otherwise
            return self.script.pop(0) if len(self.script) > 1 else self.script[0]

        def unary(message, context):
            return self._act(step(message, context, response()), context)

        def stream(message, context):
            for item in step(message, context, []):
                yield self._act(item, context)

        codecs = request.FromString, response.SerializeToString
        if method.server_streaming:
            return grpc.unary_stream_rpc_method_handler(stream, *codecs)
        return grpc.unary_unary_rpc_method_handler(unary, *codecs)

    def _act(self, item, context):
        if item is HANG:
            gone = threading.Event()
            if context.add_callback(gone.set):
                self.hanging.set()
                gone.wait()
            self.hung_up.set()
            item = Refuse("DEADLINE_EXCEEDED")
        if not isinstance(item, Refuse):
            return item
        code = grpc.StatusCode[item.code]
        if item.reason:
            status = status_pb2.Status(code=code.value[0], message=item.sentence)
            info = error_details_pb2.ErrorInfo(reason=item.reason, domain=item.domain)
            status.details.add().Pack(info)
            context.set_trailing_metadata([("grpc-status-details-bin", status.SerializeToString())])
        return context.abort(code, item.sentence)


class Blocking:
    """An `AsyncClient` driven like a `Client`, so that each test holds both to one contract."""

    def __init__(self, loop, *args, **kwargs):
        self._loop = loop
        self._client = AsyncClient(*args, **kwargs)

    def __getattr__(self, name):
        def method(*args, **kwargs):
            result = getattr(self._client, name)(*args, **kwargs)
            return self._wait(result) if asyncio.iscoroutine(result) else self._iterate(result)

        return method

    def _wait(self, awaitable):
        async def wait():
            return await awaitable

        return asyncio.run_coroutine_threadsafe(wait(), self._loop).result()

    def _iterate(self, stream):
        try:
            while (item := self._wait(anext(stream, None))) is not None:
                yield item
        finally:
            self._wait(stream.aclose())
