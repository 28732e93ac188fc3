"""All that can be set about a server."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from turnhall_ruleset.hosting.time_limit import USUAL_SECONDS
from turnhall_service.api.admission import Policy
from turnhall_service.engine.engine import Isolate
from turnhall_service.fairness import Limits
from turnhall_service.people.credentials import SignInSettings
from turnhall_service.transports.address import Address
from turnhall_service.transports.capacity import PortLimits
from turnhall_service.transports.tls import Tls
from turnhall_service.transports.webhooks import WebhookSettings


def default_bot_workers() -> int:
    """Leave a core to the server itself."""
    return max(1, min(4, (os.cpu_count() or 1) - 1))


@dataclass(frozen=True, kw_only=True)
class Config:
    store: str = field(repr=False)
    listen: Address
    http: Address | None = None
    tls: Tls | None = None
    allowed_origins: tuple[str, ...] = ()
    max_connection_age: int = 0
    plugins: tuple[Path, ...] = ()
    isolate: Isolate = Isolate.PLUGINS
    rules_timeout: float = USUAL_SECONDS
    policy: Policy = field(default_factory=Policy)
    sign_in: SignInSettings | None = None
    webhooks: WebhookSettings | None = None
    limits: Limits = field(default_factory=Limits)
    port_limits: PortLimits = field(default_factory=PortLimits)
    bot_workers: int = field(default_factory=default_bot_workers)
    bot_queue: int = 16
    expire_after: float | None = None
