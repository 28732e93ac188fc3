"""Who is calling, from where, and whether there is room for the call now.

Past a limit comes a quick refusal that names it.
"""

import hmac
import time
from collections import Counter, OrderedDict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address
from typing import TypeAlias

from turnhall_service import metrics
from turnhall_service.core.access import Caller, hashed
from turnhall_service.core.refusal import Reason, Refusal

Network: TypeAlias = IPv4Network | IPv6Network

TOKEN = "authorization"
OPERATOR_KEY = "turnhall-operator-key"
SEAT = "turnhall-seat"
BURST_SECONDS = 5
"""A caller that has been quiet may spend this many seconds' calls at once."""
_MOST_BUCKETS = 100_000


@dataclass(frozen=True, slots=True)
class Policy:
    """Whom the service trusts, and with what."""

    operator_keys: tuple[str, ...] = field(default=(), repr=False)
    open_lobby: bool = False
    trusted_proxies: tuple[Network, ...] = ()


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


def caller_of(headers: Iterable[tuple[str, str]], policy: Policy) -> Caller:
    """Where both a token and the operator key come, the token says who acts in the match."""
    sent: dict[str, str] = {}
    for name, value in headers:
        if name in (TOKEN, OPERATOR_KEY, SEAT) and sent.setdefault(name, value) != value:
            raise Refusal(Reason.BAD_FIELD, f"the header {name} is given twice")
    if OPERATOR_KEY in sent:
        _check_key(sent[OPERATOR_KEY], policy)
    return Caller(
        token_hash=_token_hash(sent[TOKEN]) if TOKEN in sent else "",
        operator=OPERATOR_KEY in sent,
        seat=_seat(sent) if SEAT in sent else None,
    )


def _token_hash(header: str) -> str:
    match header.split():
        case [scheme, token] if scheme.lower() == "bearer":
            return hashed(token)
    raise Refusal(Reason.TOKEN_INVALID, f'the header {TOKEN} must read "Bearer TOKEN"')


def _check_key(sent: str, policy: Policy) -> None:
    key = sent.strip().encode()
    if not any(hmac.compare_digest(key, valid.encode()) for valid in policy.operator_keys):
        why = (
            "the operator key is wrong"
            if policy.operator_keys
            else "this service has no operator key"
        )
        raise Refusal(Reason.OPERATOR_KEY_INVALID, why)


def _seat(sent: dict[str, str]) -> int:
    if OPERATOR_KEY not in sent:
        raise Refusal(Reason.OPERATOR_KEY_MISSING, f"the header {SEAT} needs the operator key")
    text = sent[SEAT].strip()
    if TOKEN in sent or not (text.isdecimal() and len(text) <= 4):
        raise Refusal(
            Reason.BAD_FIELD, f"the header {SEAT} must be a number, and come with no token"
        )
    return int(text)


def address_of(peer: str, headers: Sequence[tuple[str, str]], proxies: tuple[Network, ...]) -> str:
    """Return the nearest address that is no trusted proxy's. Anything beyond it could be forged."""
    hops = [peer]
    if proxies:
        forwarded = ",".join(value for name, value in headers if name == "x-forwarded-for")
        hops += reversed(forwarded.split(",")) if forwarded else []
    nearest = peer
    for hop in hops:
        if (known := _known(hop.strip()[:64], proxies)) is None:
            break
        nearest, is_proxy = known
        if not is_proxy:
            break
    return nearest


@lru_cache(maxsize=4096)
def _known(text: str, proxies: tuple[Network, ...]) -> tuple[str, bool] | None:
    try:
        address: IPv4Address | IPv6Address = ip_address(text)
    except ValueError:
        return None
    if isinstance(address, IPv6Address) and address.ipv4_mapped:
        address = address.ipv4_mapped
    # One IPv6 subscriber has a whole /64 to choose from.
    shown = IPv6Network((int(address), 64), strict=False) if address.version == 6 else address
    return str(shown), any(address in proxy for proxy in proxies)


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
