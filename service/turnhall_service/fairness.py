"""Charges work to the caller who causes it, so that nobody can spoil another's game.

Calls, bytes, new matches and bots' time come out of buckets that refill. Long work is done in
slices, which callers get in turn. A move has buckets and room of its own, and waits for no slice.
"""

import asyncio
import math
import time
from collections import Counter, OrderedDict
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar
from weakref import WeakValueDictionary

from msgspec import Struct

from turnhall_service import metrics
from turnhall_service.concurrency import TimeSlicer
from turnhall_service.core.access import Caller
from turnhall_service.core.refusal import Reason, Refusal

T = TypeVar("T")

BURST_SECONDS = 5
"""A caller that has been quiet may spend this many seconds' calls at once."""
WASTE_RATE = 1000
"""How many pings and refusals a second one connection is read for."""
HOUR = 3600
_FEW_CALLS = 8
_MOST_BUCKETS = 100_000
_ROOM_FOR_MOVES = 4
"""One in this many of the calls at once is kept for moves."""
_ROOM_FOR_LIGHT_CALLERS = 8
"""And one in this many for the other calls of those who have few under way."""
_IMPORTS_WEIGH = "an import counts as many"


@dataclass(frozen=True, kw_only=True)
class Limits:
    per_caller: bool = True
    """Whether the limits for each seat, address and operator apply."""
    seat_rate: int = 200
    address_rate: int = 1000
    operator_rate: int = 10_000
    address_calls_at_once: int = 1500
    address_watchers: int = 2000
    match_quota: int = 5000
    """New matches an hour, for each address."""
    storage_quota: int = 256
    """The MiB that those may take as they are first stored."""
    address_guests: int = 600
    user_challenges: int = 120
    address_challenges: int = 1200
    """These three are for an hour."""
    author_messages: int = 30
    address_messages: int = 300
    """These two are for a minute."""
    watchers: int = 50_000
    calls_at_once: int = 4000


class Buckets:
    """A token bucket for each key. The longest unused ones are forgotten, to bound memory.

    In `refusal`, `{wait}` stands for the time until the bucket holds enough.
    """

    def __init__(
        self, per_second: float, seconds: float, refusal: str, clock: Callable[[], float]
    ) -> None:
        self._per_second = per_second
        self._seconds = seconds
        self._refusal = refusal
        self._clock = clock
        self._full_at: OrderedDict[str, float] = OrderedDict()

    def check(self, key: str, cost: float) -> float:
        """Return when the bucket would be full again after this, unless it holds too little."""
        now = self._clock()
        full_at = max(now, self._full_at.get(key, now)) + cost / self._per_second
        if full_at > now + self._seconds:
            wait = _in_words(full_at - now - self._seconds)
            raise Refusal(Reason.BUSY, self._refusal.format(wait=wait))
        return full_at

    def spend(self, key: str, cost: float) -> None:
        self._note(key, self.check(key, cost))

    def overdraw(self, key: str, cost: float) -> float:
        """Spend what there is of this, and return the seconds until the bucket is full again."""
        now = self._clock()
        behind = max(0.0, self._full_at.get(key, now) - now) + cost / self._per_second
        self._note(key, now + min(behind, self._seconds))
        return min(behind, self._seconds)

    def _note(self, key: str, full_at: float) -> None:
        self._full_at[key] = full_at
        self._full_at.move_to_end(key)
        if len(self._full_at) > _MOST_BUCKETS:
            self._full_at.popitem(last=False)


def _in_words(seconds: float) -> str:
    """Round up, so that whoever waits this long is not refused again."""
    if seconds <= 90:
        return "a second" if seconds <= 1 else f"{math.ceil(seconds)} seconds"
    return f"{math.ceil(seconds / 60)} minutes"


class Limiter:
    """All callers' accounts with one server. Past a limit comes a quick refusal that names it."""

    def __init__(self, limits: Limits, clock: Callable[[], float] = time.monotonic) -> None:
        def calls(rate: int, whose: str) -> Buckets:
            refusal = (
                f"too many calls: the limit is {rate} calls a second for each {whose}, "
                f"and a large request or {_IMPORTS_WEIGH}"
            )
            return Buckets(rate, BURST_SECONDS, refusal, clock)

        def quota(most: int, what: str, whose: str, unit: str = "", seconds: int = HOUR) -> Buckets:
            refusal = (
                f"too many {what}: the limit is {most} {unit or what} "
                f"{'an hour' if seconds == HOUR else 'a minute'} for each {whose}; "
                "try again in {wait}"
            )
            # Half of one more, so that rounding never refuses the last that is allowed.
            return Buckets(most / seconds, seconds * (1 + 0.5 / most), refusal, clock)

        self.limits = limits
        self.slicer = TimeSlicer()
        self.matches = quota(limits.match_quota, "new matches", "address", "matches")
        self.storage = quota(limits.storage_quota, "new matches", "address", "MiB")
        self.guests = quota(limits.address_guests, "new guests", "address", "guests")
        self.challenges = (
            quota(limits.user_challenges, "challenges", "user"),
            quota(limits.address_challenges, "challenges", "address"),
        )
        self.messages = (
            quota(limits.author_messages, "messages", "author", seconds=60),
            quota(limits.address_messages, "messages", "address", seconds=60),
        )
        self.bot_time = Buckets(1, HOUR, "", clock)
        self.import_locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._seats = calls(limits.seat_rate, "seat")
        self._addresses = calls(limits.address_rate, "address")
        self._moves_by_address = calls(limits.address_rate, "address")
        self._operator = calls(limits.operator_rate, "operator")
        self._calls = 0
        self._calls_from: Counter[tuple[str, bool]] = Counter()
        self._watchers = 0
        self._watchers_from: Counter[str] = Counter()

    def account(self, caller: Caller, address: str) -> "Account":
        if caller.operator or caller.service:
            return Account(self, "operator" if caller.operator else "service", limited=False)
        return Account(self, address, self.limits.per_caller)

    def charge(self, caller: Caller, address: str, cost: int, is_move: bool = False) -> None:
        """Moves are counted apart, so that nothing else from their address can crowd them out."""
        if not self.limits.per_caller:
            return
        if caller.operator:
            self._operator.spend("", cost)
            return
        if caller.token_hash:
            self._seats.spend(caller.token_hash, cost)
        (self._moves_by_address if is_move else self._addresses).spend(address, cost)

    def charge_for_bytes(self, caller: Caller, address: str, cost: int) -> None:
        """They have been read already, so a caller who cannot afford them is left with nothing."""
        try:
            self.charge(caller, address, cost)
        except Refusal:
            if not caller.operator:
                self._addresses.overdraw(address, cost)
            raise

    def begin_call(self, account: "Account", cost: int, is_move: bool) -> bool:
        """Return whether the caller has so much under way that this counts as long work too."""
        most = self.limits.calls_at_once
        heavy = (
            account.limited
            and not is_move
            and self._calls_from[account.name, False] + cost > _FEW_CALLS
        )
        kept = 0 if is_move else most // _ROOM_FOR_MOVES + heavy * (most // _ROOM_FOR_LIGHT_CALLERS)
        if self._calls + cost > most - kept:
            why = f"the server is overloaded: the limit is {most} calls at once"
            raise Refusal(Reason.BUSY, why)
        most = self.limits.address_calls_at_once
        if account.limited and self._calls_from[account.name, is_move] + cost > most:
            why = (
                f"too many calls: the limit is {most} at once for each address, "
                f"and {_IMPORTS_WEIGH}"
            )
            raise Refusal(Reason.BUSY, why)
        self._calls += cost
        self._calls_from[account.name, is_move] += cost
        return heavy

    def end_call(self, account: "Account", cost: int, is_move: bool) -> None:
        self._calls -= cost
        _count_down(self._calls_from, (account.name, is_move), cost)

    @contextmanager
    def watcher(self, account: "Account") -> Iterator[None]:
        if self._watchers >= (most := self.limits.watchers):
            raise Refusal(Reason.BUSY, f"too many watchers: the limit is {most} for each server")
        most = self.limits.address_watchers
        if account.limited and self._watchers_from[account.name] >= most:
            raise Refusal(Reason.BUSY, f"too many watchers: the limit is {most} for each address")
        self._watchers += 1
        self._watchers_from[account.name] += 1
        metrics.WATCHERS.inc()
        try:
            yield
        finally:
            self._watchers -= 1
            _count_down(self._watchers_from, account.name, 1)
            metrics.WATCHERS.dec()


def _count_down(counts: Counter[T], key: T, by: int) -> None:
    if left := counts[key] - by:
        counts[key] = left
    else:
        del counts[key]


class Account(Struct, frozen=True):
    """Whom work is charged to: an address, the operator, or the service itself."""

    limiter: Limiter
    name: str
    limited: bool

    def check_quotas(self) -> None:
        """Refuse at once what `pay_for_match` would refuse after the work."""
        if self.limited:
            self.limiter.matches.check(self.name, 1)
            self.limiter.storage.check(self.name, 0.5)

    def pay_for_match(self, size: int) -> None:
        if self.limited:
            self.check_quotas()
            self.limiter.storage.overdraw(self.name, size / 2**20)
            self.limiter.matches.spend(self.name, 1)

    def pay_for_guest(self) -> None:
        if self.limited:
            self.limiter.guests.spend(self.name, 1)

    def pay_for_challenge(self, user_id: str) -> None:
        self._pay_both(*self.limiter.challenges, user_id)

    def pay_for_message(self, author: str) -> None:
        self._pay_both(*self.limiter.messages, author)

    def _pay_both(self, of_people: Buckets, of_addresses: Buckets, person: str) -> None:
        if self.limited:
            of_addresses.check(self.name, 1)
            of_people.spend(person, 1)
            of_addresses.spend(self.name, 1)

    def pay_for_bot(self, seconds: float) -> float:
        """Return how far the account is ahead of its share, which is its place in bots' queues."""
        return self.limiter.bot_time.overdraw(self.name, seconds)

    def import_lock(self) -> asyncio.Lock:
        """One import at a time, so that one caller's many are not all in memory together."""
        return self.limiter.import_locks.setdefault(self.name, asyncio.Lock())


class Throttle:
    """Slows a connection that sends what no call pays for, such as pings and refused frames."""

    __slots__ = ("_host", "_paid_until", "_slicer", "spent")

    def __init__(self, slicer: TimeSlicer, host: str) -> None:
        self._slicer = slicer
        self._host = host
        self.spent = 0
        self._paid_until = 0.0

    def spend(self, cost: int) -> None:
        self.spent += cost

    async def wait(self) -> None:
        """Return when the connection may be read again."""
        if self.spent:
            now, spent, self.spent = time.monotonic(), self.spent, 0
            self._paid_until = max(self._paid_until, now - BURST_SECONDS) + spent / WASTE_RATE
            await asyncio.sleep(self._paid_until - now)
            await self._slicer.pause(self._host)


ACCOUNT: ContextVar[Account] = ContextVar("account")
"""That of the call or job in hand. A task that it starts inherits it."""


async def pause() -> None:
    """Long work calls this between its steps. It returns at once while a slice of time lasts."""
    if account := ACCOUNT.get(None):
        await account.limiter.slicer.pause(account.name)
    else:
        await asyncio.sleep(0)


async def in_slices(items: Iterable[T]) -> AsyncIterator[T]:
    """Yield the items of something long, and `pause` before each is worked out."""
    await pause()
    for item in items:
        yield item
        await pause()
