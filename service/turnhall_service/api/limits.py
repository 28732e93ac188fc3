"""How much callers may ask at once. Past a limit comes a quick refusal that names it."""

import time
from collections import Counter, OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from turnhall_service import metrics
from turnhall_service.core.access import Caller
from turnhall_service.core.refusal import Reason, Refusal

BURST_SECONDS = 5
"""A caller that has been quiet may spend this many seconds' calls at once."""
_MOST_BUCKETS = 100_000


@dataclass(frozen=True, kw_only=True)
class Limits:
    per_caller: bool = True
    """Whether the three rates and the watchers for each address apply."""
    seat_rate: int = 200
    address_rate: int = 1000
    operator_rate: int = 10_000
    address_watchers: int = 2000
    watchers: int = 50_000
    calls_at_once: int = 4000


class Rate:
    """A token bucket for each key. The longest unused ones are forgotten, to bound memory."""

    def __init__(self, per_second: int, whose: str, clock: Callable[[], float]) -> None:
        self._per_second = per_second
        self._whose = whose
        self._clock = clock
        self._full_at: OrderedDict[str, float] = OrderedDict()

    def spend(self, key: str, cost: int) -> None:
        now = self._clock()
        full_at = max(now, self._full_at.get(key, now)) + cost / self._per_second
        if full_at > now + BURST_SECONDS:
            limit = f"{self._per_second} calls a second for each {self._whose}"
            raise Refusal(Reason.BUSY, f"too many calls: the limit is {limit}")
        self._full_at[key] = full_at
        self._full_at.move_to_end(key)
        if len(self._full_at) > _MOST_BUCKETS:
            self._full_at.popitem(last=False)


class Limiter:
    def __init__(self, limits: Limits, clock: Callable[[], float] = time.monotonic) -> None:
        self._limits = limits
        self._seats = Rate(limits.seat_rate, "seat", clock)
        self._addresses = Rate(limits.address_rate, "address", clock)
        self._operator = Rate(limits.operator_rate, "operator", clock)
        self._calls = 0
        self._watchers = 0
        self._watchers_from: Counter[str] = Counter()

    def charge(self, caller: Caller, address: str, cost: int) -> None:
        if not self._limits.per_caller:
            return
        if caller.operator:
            self._operator.spend("", cost)
            return
        if caller.token_hash:
            self._seats.spend(caller.token_hash, cost)
        self._addresses.spend(address, cost)

    def begin_call(self, cost: int) -> None:
        if self._calls + cost > (most := self._limits.calls_at_once):
            raise Refusal(
                Reason.BUSY, f"the server is overloaded: the limit is {most} calls at once"
            )
        self._calls += cost

    def end_call(self, cost: int) -> None:
        self._calls -= cost

    @contextmanager
    def watcher(self, caller: Caller, address: str) -> Iterator[None]:
        if self._watchers >= (most := self._limits.watchers):
            raise Refusal(Reason.BUSY, f"too many watchers: the limit is {most} for each server")
        most = self._limits.address_watchers
        if self._limits.per_caller and not caller.operator and self._watchers_from[address] >= most:
            raise Refusal(Reason.BUSY, f"too many watchers: the limit is {most} for each address")
        self._count_watcher(address, 1)
        try:
            yield
        finally:
            self._count_watcher(address, -1)

    def _count_watcher(self, address: str, change: int) -> None:
        self._watchers += change
        self._watchers_from[address] += change
        if not self._watchers_from[address]:
            del self._watchers_from[address]
        metrics.WATCHERS.inc(change)
