"""What callers hold of a server before any call is admitted: connections, and bytes on their way.

Each is a pool. When one is full, a newcomer is still let in, and the address that holds the most
gives something up. So a flood displaces itself, and a probe always finds room.
"""

import heapq
import math
import resource
from collections import OrderedDict
from dataclasses import dataclass
from ipaddress import ip_address
from typing import NamedTuple, Protocol

from turnhall_service.api.admission import Network, address_of
from turnhall_service.fairness import Limits

SMALL_BUFFER = 16 * 1024
"""The limit on connections bounds buffers up to this size, so they are not counted."""
_CALLERS_BEHIND_A_PROXY = 100
_SHED_TO = 0.99
"""Making a little more room than is needed saves ranking all addresses for each newcomer."""


@dataclass(frozen=True, kw_only=True)
class PortLimits:
    request_seconds: float = 30
    """How long a request may take to arrive, and a new connection may say nothing."""
    address_idle_connections: int = 4000
    buffered_bytes: int = 64 * 2**20
    open_files: int | None = None
    """By default, as many as the system allows the process."""


class Source(NamedTuple):
    address: str
    callers: int = 1
    """How many it counts for."""


class Holder(Protocol):
    source: Source

    def drop(self) -> None:
        """Give up what is held, and end."""


class Pool:
    def __init__(self, total: int, for_each_caller: float = math.inf) -> None:
        self._total = total
        self._for_each_caller = for_each_caller
        self._used = 0
        self._used_by: dict[Source, int] = {}
        self._holders: dict[Source, OrderedDict[Holder, int]] = {}

    def hold(self, holder: Holder, amount: int = 1) -> None:
        """Note all that it holds now. That may drop any holder, the oldest of a source first."""
        source = holder.source
        holders = self._holders.setdefault(source, OrderedDict())
        added = amount - holders.get(holder, 0)
        holders[holder] = amount
        self._used += added
        self._used_by[source] = self._used_by.get(source, 0) + added
        while self._share_of(source) > self._for_each_caller:
            self._drop_oldest(source)
        if self._used > self._total:
            self._shed()

    def release(self, holder: Holder) -> None:
        source = holder.source
        holders = self._holders.get(source)
        if holders and holder in holders:
            amount = holders.pop(holder)
            self._used -= amount
            self._used_by[source] -= amount
            if not holders:
                del self._holders[source], self._used_by[source]

    def _share_of(self, source: Source) -> float:
        return self._used_by.get(source, 0) / source.callers

    def _shed(self) -> None:
        # Of sources that hold the same, the one that came first loses.
        ranked = [(-self._share_of(each), age, each) for age, each in enumerate(self._holders)]
        heapq.heapify(ranked)
        while self._used > math.ceil(self._total * _SHED_TO):
            _, age, source = heapq.heappop(ranked)
            self._drop_oldest(source)
            if source in self._holders:
                heapq.heappush(ranked, (-self._share_of(source), age, source))

    def _drop_oldest(self, source: Source) -> None:
        holder = next(iter(self._holders[source]))
        self.release(holder)
        holder.drop()


class Capacity:
    """Both ports share it, as they share the process's memory and file descriptors."""

    def __init__(self, ports: PortLimits, limits: Limits, proxies: tuple[Network, ...]) -> None:
        files = ports.open_files or resource.getrlimit(resource.RLIMIT_NOFILE)[0]
        # The store, the workers and the page's files need descriptors too.
        spare = min(files // 4, 2048)
        most = min(files - spare, 2 * (limits.watchers + limits.calls_at_once))
        self.request_seconds = ports.request_seconds
        self.most_accepted = most + spare // 2
        """For a port that can count its connections only after it has accepted them."""
        self.connections = Pool(most)
        self.idle = Pool(
            most * 3 // 4, ports.address_idle_connections if limits.per_caller else math.inf
        )
        """The connections on which nothing is being answered. The API limits the others."""
        self.buffers = Pool(ports.buffered_bytes)
        self._proxies = proxies

    def source_of(self, host: str) -> Source:
        address = address_of(host, (), ())
        if host and any(ip_address(host.removeprefix("::ffff:")) in each for each in self._proxies):
            return Source(address, _CALLERS_BEHIND_A_PROXY)
        return Source(address)

    def release(self, holder: Holder) -> None:
        for pool in (self.connections, self.idle, self.buffers):
            pool.release(holder)
