"""A WatchMatch stream of its own, where our client would put the watch on a Multiplex stream."""

import grpc

from turnhall.v1.play_pb2 import WatchMatchRequest
from turnhall.v1.service_pb2_grpc import GameServiceStub


async def plain_watch(address, match_id):
    """Yield each revision from the present on. A dropped connection is an error."""
    async with grpc.aio.insecure_channel(address) as channel:
        stream = GameServiceStub(channel).WatchMatch(WatchMatchRequest(match_id=match_id))
        try:
            async for response in stream:
                if response.HasField("match"):
                    yield response
        finally:
            stream.cancel()
