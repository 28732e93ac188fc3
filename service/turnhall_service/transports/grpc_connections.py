"""Counts the gRPC port's connections, and closes those for which there is no room.

gRPC accepts connections in its own threads, and has no hook for that. So they are found among
this process's file descriptors, a moment later.

Nor does it tell of a message that has only partly come, and on a `Multiplex` stream it is always
ready to take one in. So the bytes that Linux says a connection has received, less those that calls
and messages explain, count as its buffer.
"""

import asyncio
import os
import socket
import struct
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import lru_cache
from itertools import islice
from typing import NamedTuple
from urllib.parse import unquote

from turnhall_service.transports.address import Address
from turnhall_service.transports.capacity import SMALL_BUFFER, Capacity

_SHORTEST_PAUSE = 0.25
_SHARE_OF_TIME = 0.03
"""The most of the server's time that counting takes, however many connections there are."""
_FILES_AT_A_TIME = 200
_BYTES_RECEIVED = struct.Struct("=128xQ")
"""Where `tcpi_bytes_received` is in Linux's `tcp_info`."""
_AROUND_A_MESSAGE = 256
"""What HTTP/2 and TLS may add to a message, or send back for one."""


class Peer(NamedTuple):
    host: str
    port: int


@lru_cache(4096)
def parse_peer(text: str) -> Peer:
    """Read a peer such as `ipv6:%5B::1%5D:50000`. One that has gone may be `unknown`."""
    host, _, port = text.partition(":")[2].rpartition(":")
    return Peer(unquote(host).strip("[]"), int(port or 0))


class GrpcConnections:
    def __init__(self, capacity: Capacity) -> None:
        self._capacity = capacity
        self._known: dict[tuple[int, Peer], _Connection] = {}
        self._streams: Counter[Peer] = Counter()
        self._multiplexed: Counter[Peer] = Counter()
        self._explained: defaultdict[Peer, int] = defaultdict(int)
        """The bytes of each connection since the last count."""
        self._ends_by_inode: dict[tuple[int, int], tuple[Peer, Peer] | None] = {}
        """What the last count found, which costs far more to look up than an inode does."""

    def streaming(self, peer: Peer) -> AbstractContextManager[None]:
        """Keep a connection from counting as idle."""
        return _counting(self._streams, peer)

    def multiplexing(self, peer: Peer) -> AbstractContextManager[None]:
        """Likewise, and count what it has only partly sent."""
        return _counting(self._multiplexed, peer)

    def explain(self, peer: Peer, size: int = 0) -> None:
        """Note a message that has come whole, or one that is sent and so will be acknowledged."""
        self._explained[peer] += size + _AROUND_A_MESSAGE

    async def keep_counting(self, address: Address) -> None:
        resolved = await asyncio.get_running_loop().getaddrinfo(address.host, address.port)
        listening = {_endpoint(each[4]) for each in resolved}
        while True:
            seconds = 0.0
            # With no descriptor left to list the others by, try again later.
            with suppress(OSError):
                seconds = await self._count(listening)
            await asyncio.sleep(max(_SHORTEST_PAUSE, seconds / _SHARE_OF_TIME))

    async def _count(self, listening: set[Peer]) -> float:
        """Return the seconds of work that it took."""
        seconds, gone = 0.0, set(self._known)
        before, self._ends_by_inode = self._ends_by_inode, {}
        explained, self._explained = self._explained, defaultdict(int)
        with os.scandir("/dev/fd") as files:
            while descriptors := [int(each.name) for each in islice(files, _FILES_AT_A_TIME)]:
                began = time.thread_time()
                for descriptor in descriptors:
                    file = descriptor, _inode_of(descriptor)
                    ends = before[file] if file in before else _accepted(descriptor, listening)
                    if file[1]:
                        self._ends_by_inode[file] = ends
                    if ends:
                        gone.discard((descriptor, ends[1]))
                        self._note(descriptor, *ends, explained[ends[1]])
                seconds += time.thread_time() - began
                await asyncio.sleep(0)
        for key in gone:
            self._capacity.release(self._known.pop(key))
        return seconds

    def _note(self, descriptor: int, own: Peer, peer: Peer, explained: int) -> None:
        connection = self._known.get((descriptor, peer))
        if connection is None or connection.dropped:
            connection = _Connection(self._capacity, descriptor, own, peer)
            self._known[descriptor, peer] = connection
            self._capacity.connections.hold(connection)
        connection.explained += explained
        multiplexed = peer in self._multiplexed
        if multiplexed or peer in self._streams or connection.dropped:
            self._capacity.idle.release(connection)
        else:
            self._capacity.idle.hold(connection)
        if (
            multiplexed
            and not connection.dropped
            and (held := connection.unexplained()) > SMALL_BUFFER
        ):
            self._capacity.buffers.hold(connection, held)
        else:
            self._capacity.buffers.release(connection)


@contextmanager
def _counting(counts: Counter[Peer], peer: Peer) -> Iterator[None]:
    counts[peer] += 1
    try:
        yield
    finally:
        counts[peer] -= 1
        if not counts[peer]:
            del counts[peer]


class _Connection:
    def __init__(self, capacity: Capacity, descriptor: int, own: Peer, peer: Peer) -> None:
        self.source = capacity.source_of(peer.host)
        self.dropped = False
        self.explained = 0
        self._capacity = capacity
        self._descriptor = descriptor
        self._ends = own, peer

    def unexplained(self) -> int:
        if sys.platform == "linux":
            with suppress(OSError, struct.error), _borrowed(self._descriptor) as connection:
                info = connection.getsockopt(socket.SOL_TCP, socket.TCP_INFO, _BYTES_RECEIVED.size)
                received: int = _BYTES_RECEIVED.unpack(info)[0]
                # What was allowed for and did not come cannot be saved up.
                self.explained = min(self.explained, received)
                return received - self.explained
        return 0

    def drop(self) -> None:
        self.dropped = True
        self._capacity.release(self)
        with suppress(OSError):
            # gRPC may have closed it, and the number may be another file's. A copy cannot change.
            copy = os.dup(self._descriptor)
            try:
                if _ends_of(copy) == self._ends:
                    with _borrowed(copy) as connection:
                        connection.shutdown(socket.SHUT_RDWR)
            finally:
                os.close(copy)


def _inode_of(descriptor: int) -> int:
    """Return 0 if the file has been closed, or where the system does not number its sockets."""
    try:
        return os.fstat(descriptor).st_ino if sys.platform == "linux" else 0
    except OSError:
        return 0


def _accepted(descriptor: int, listening: set[Peer]) -> tuple[Peer, Peer] | None:
    """Return both ends of a connection, if it came in on one of these addresses."""
    if ends := _ends_of(descriptor):
        for each in listening:
            if ends[0].port == each.port and each.host in (ends[0].host, "0.0.0.0", "::"):
                return ends
    return None


def _ends_of(descriptor: int) -> tuple[Peer, Peer] | None:
    """Return this end and the other, if it is a connection over IP."""
    with suppress(OSError), _borrowed(descriptor) as connection:
        if isinstance(own := connection.getsockname(), tuple):
            return _endpoint(own), _endpoint(connection.getpeername())
    return None


@contextmanager
def _borrowed(descriptor: int) -> Iterator[socket.socket]:
    connection = socket.socket(fileno=descriptor)
    try:
        yield connection
    finally:
        connection.detach()


def _endpoint(name: tuple[object, ...]) -> Peer:
    return Peer(str(name[0]).removeprefix("::ffff:"), int(str(name[1])))
