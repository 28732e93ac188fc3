"""Where a call comes from: its address, and the trace that it is part of."""

import re
from collections.abc import Sequence
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address
from typing import TypeAlias

Network: TypeAlias = IPv4Network | IPv6Network

_TRACEPARENT = re.compile("[0-9a-f]{2}-[0-9a-f]{32}-[0-9a-f]{16}-[0-9a-f]{2}")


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


def traceparent_of(headers: Sequence[tuple[str, str]]) -> str:
    """Return the W3C `traceparent` header if it is well formed, and so safe to log."""
    for name, value in headers:
        if name == "traceparent" and _TRACEPARENT.fullmatch(value):
            return value
    return ""
