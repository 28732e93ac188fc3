"""What a handler is given beside its request."""

from dataclasses import dataclass, field

from msgspec import Struct

from turnhall_service.api.origin import Network
from turnhall_service.bots.pool import BotPool
from turnhall_service.core.access import Caller
from turnhall_service.core.refusal import Reason, Refusal
from turnhall_service.hall.hall import Hall


@dataclass(frozen=True, slots=True)
class Policy:
    """Whom the service trusts, and with what."""

    operator_keys: tuple[str, ...] = field(default=(), repr=False)
    open_lobby: bool = False
    trusted_proxies: tuple[Network, ...] = ()


class Call(Struct, frozen=True):
    hall: Hall
    bots: BotPool
    policy: Policy
    caller: Caller

    def check_operator(self, to: str) -> None:
        if not self.caller.operator:
            unset = "" if self.policy.operator_keys else ", and this service has none"
            raise Refusal(Reason.OPERATOR_KEY_MISSING, f"{to} needs the operator key{unset}")

    def check_lobby(self, to: str) -> None:
        if self.policy.operator_keys and not self.policy.open_lobby:
            self.check_operator(to)
