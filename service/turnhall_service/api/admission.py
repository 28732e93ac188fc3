"""Who is calling, from where, and whether the operator's policy lets them."""

import hmac
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address
from typing import TypeAlias

from turnhall_service.core.access import Caller
from turnhall_service.core.hashing import hashed
from turnhall_service.core.refusal import Reason, Refusal

Network: TypeAlias = IPv4Network | IPv6Network

TOKEN = "authorization"
OPERATOR_KEY = "turnhall-operator-key"
SEAT = "turnhall-seat"
FORWARDED_FOR = "x-forwarded-for"
# Some proxies write an address with its port, as 203.0.113.7:51234 or [2001:db8::1]:51234.
_WITH_PORT = re.compile(r"^(?:([\d.]+):\d+|\[(.+)\](?::\d+)?)$")


@dataclass(frozen=True, slots=True)
class Policy:
    """Whom the service trusts, and with what."""

    operator_keys: tuple[str, ...] = field(default=(), repr=False)
    open_lobby: bool = False
    trusted_proxies: tuple[Network, ...] = ()
    rankings_need_sign_in: bool = False

    def check_operator(self, caller: Caller, to: str) -> None:
        if not caller.operator:
            unset = "" if self.operator_keys else ", and this service has none"
            raise Refusal(Reason.OPERATOR_KEY_MISSING, f"{to} needs the operator key{unset}")

    def check_lobby(self, caller: Caller, to: str) -> None:
        if self.operator_keys and not self.open_lobby:
            self.check_operator(caller, to)


def caller_of(headers: Iterable[tuple[str, str]], policy: Policy) -> tuple[Caller, str]:
    """Return the caller as if its bearer were a token, and that bearer.

    Where both a token and the operator key come, the token says who acts in the match.
    """
    sent: dict[str, str] = {}
    for name, value in headers:
        if name in (TOKEN, OPERATOR_KEY, SEAT) and sent.setdefault(name, value) != value:
            raise Refusal(Reason.BAD_FIELD, f"the header {name} is given twice")
    if OPERATOR_KEY in sent:
        _check_key(sent[OPERATOR_KEY], policy)
    bearer = _bearer(sent[TOKEN]) if TOKEN in sent else ""
    caller = Caller(
        token_hash=bearer and hashed(bearer),
        operator=OPERATOR_KEY in sent,
        seat=_seat(sent) if SEAT in sent else None,
    )
    return caller, bearer


def _bearer(header: str) -> str:
    match header.split():
        case [scheme, token] if scheme.lower() == "bearer":
            return token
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
        forwarded = ",".join(value for name, value in headers if name == FORWARDED_FOR)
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
        address: IPv4Address | IPv6Address = ip_address(_WITH_PORT.sub(r"\1\2", text))
    except ValueError:
        return None
    if isinstance(address, IPv6Address) and address.ipv4_mapped:
        address = address.ipv4_mapped
    # One IPv6 subscriber has a whole /64 to choose from.
    shown = IPv6Network((int(address), 64), strict=False) if address.version == 6 else address
    return str(shown), any(address in proxy for proxy in proxies)
