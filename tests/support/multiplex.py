"""A bare connection to `Multiplex`, by each way in, with nothing of our clients."""

import asyncio
import itertools
from collections import defaultdict
from contextlib import asynccontextmanager

import grpc
from google.protobuf import json_format
from websockets.asyncio.client import connect

from turnhall.v1.multiplex_pb2 import MultiplexRequest, MultiplexResponse, RequestFrame

WAYS = ["grpc", "websocket", "websocket-json"]


class Bare:
    def __init__(self, send, receive, is_json):
        self.send_raw, self._receive, self.is_json = send, receive, is_json
        self._heard = defaultdict(list)
        self._ids = itertools.count(1)

    async def send(self, *frames):
        message = MultiplexRequest(frames=frames)
        as_text = self.is_json and json_format.MessageToJson(message, indent=None)
        await self.send_raw(as_text or message.SerializeToString())

    async def start(self, **fields):
        """Send one frame, and return its id."""
        await self.send(frame := RequestFrame(id=next(self._ids), **fields))
        return frame.id

    async def message(self):
        async with asyncio.timeout(60):
            data = await self._receive()
        assert isinstance(data, str) == self.is_json
        if self.is_json:
            return json_format.Parse(data, MultiplexResponse())
        return MultiplexResponse.FromString(data)

    async def next(self, frame_id):
        """Return the next frame with this id, and keep the others for later."""
        while not self._heard[frame_id]:
            for frame in (await self.message()).frames:
                self._heard[frame.id].append(frame)
        return self._heard[frame_id].pop(0)

    async def call(self, **fields):
        frame = await self.next(await self.start(**fields))
        assert frame.done
        return frame

    async def revision(self, watch_id):
        while not (frame := await self.next(watch_id)).watch_match.HasField("match"):
            assert not frame.done, frame
        return frame.watch_match.match.revision


@asynccontextmanager
async def bare(way, grpc_address, http_address, headers=(), **options):
    if way == "grpc":
        # A fixed window, so that a test which stops reading soon stops the server too.
        settings = [("grpc.http2.bdp_probe", 0), ("grpc.enable_http_proxy", 0)]
        async with grpc.aio.insecure_channel(str(grpc_address), settings) as channel:
            rpc = channel.stream_stream("/turnhall.v1.GameService/Multiplex")(metadata=headers)
            line = Bare(rpc.write, rpc.read, False)
            line.rpc = rpc
            yield line
    else:
        options = {"proxy": None, "max_size": None, "close_timeout": 0.1} | options
        url = f"ws://{http_address}/ws"
        async with connect(url, additional_headers=headers, **options) as socket:
            line = Bare(socket.send, socket.recv, way == "websocket-json")
            line.socket = socket
            yield line
