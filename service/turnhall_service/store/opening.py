"""Opens the store that `--store` names."""

from collections.abc import Callable
from pathlib import Path

from turnhall_service.store.base import CannotOpen, Store
from turnhall_service.store.sqlite import SqliteStore
from turnhall_service.store.uptime import wall_time


async def open_store(
    place: str, *, read_only: bool = False, wall: Callable[[], int] = wall_time
) -> Store:
    """Open a store, or raise `CannotOpen`. A read-only one may be opened beside a server."""
    if "://" in place:
        raise CannotOpen("the store must be the path of a file, not a URL")
    return SqliteStore(Path(place), read_only=read_only, wall=wall)
