"""A gRPC server that only sends each request back. `--intake` takes in calls as Turnhall does."""

import sys

import grpc
import uvloop

from turnhall_service.transports.grpc_intake import Intake


async def echo(request: bytes, context: object) -> bytes:
    return request


async def read_and_echo(_: object, context: grpc.aio.ServicerContext[bytes, bytes]) -> object:
    """The intake takes only handlers that read their own request."""
    return await context.read()


async def serve() -> None:
    server = grpc.aio.server()
    methods = {"Echo": grpc.unary_unary_rpc_method_handler(echo)}
    if "--intake" in sys.argv:
        methods = {"Echo": grpc.stream_unary_rpc_method_handler(read_and_echo)}
    server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler("Echo", methods)])
    intake = Intake(server, "Echo", methods) if "--intake" in sys.argv else None
    port = server.add_insecure_port("127.0.0.1:0")
    await server.start()
    if intake:
        intake.start()
    print(f"127.0.0.1:{port}", flush=True)
    await server.wait_for_termination()


if __name__ == "__main__":
    uvloop.run(serve())
