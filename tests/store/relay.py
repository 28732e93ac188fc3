"""A TCP relay on loopback, which stands for the network between two of a test's own processes."""

import asyncio
from contextlib import suppress


class Relay:
    def __init__(self, choose_port):
        self._choose_port = choose_port
        self._links = {}
        self.silent = False
        """While set, new connections pass nothing."""

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._link, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *error):
        self._server.close()
        for link in self._links:
            link.cancel()
        await asyncio.gather(*self._links, return_exceptions=True)

    def swallow(self, *directions):
        """From now on the present connections lose "requests" or "answers", and say nothing."""
        for lost in self._links.values():
            lost.update(directions)

    async def _link(self, from_client, to_client):
        lost = self._links[asyncio.current_task()] = set()
        lost.update(["requests", "answers"] if self.silent else [])

        async def carry(direction, reader, writer):
            with suppress(OSError):
                while data := await reader.read(65536):
                    if direction not in lost:
                        writer.write(data)
                        await writer.drain()
            if direction not in lost:
                writer.close()

        writers = [to_client]
        with suppress(OSError, asyncio.CancelledError):
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self._choose_port())
            writers.append(to_server)
            await asyncio.gather(
                carry("requests", from_client, to_server), carry("answers", from_server, to_client)
            )
        for writer in writers:
            writer.close()
