"""All that can be set about a server."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from turnhall_service.transports.address import Address


def default_bot_workers() -> int:
    """Leave a core to the server itself."""
    return max(1, min(4, (os.cpu_count() or 1) - 1))


@dataclass(frozen=True, kw_only=True)
class Config:
    store: str = field(repr=False)
    listen: Address
    http: Address | None = None
    allowed_origins: tuple[str, ...] = ()
    plugins: tuple[Path, ...] = ()
    operator_keys: tuple[str, ...] = field(default=(), repr=False)
    open_lobby: bool = False
    bot_workers: int = field(default_factory=default_bot_workers)
    bot_queue: int = 16
