"""Opens the store that `--store` names."""

import re
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

from turnhall_service.store.base import CannotOpen, Store, wall_time
from turnhall_service.store.sqlite import SqliteStore


def is_postgres(place: str) -> bool:
    """Tell a PostgreSQL URL from a path; or raise `CannotOpen` if it cannot be used as either."""
    if re.match(r"\s*postgres(ql)?:", place, re.IGNORECASE):
        if find_spec("asyncpg") is None:
            raise CannotOpen(
                "a PostgreSQL store needs the extra `postgres`: "
                "run `pip install '.[postgres]'` in Turnhall's source folder"
            )
        return True
    # Messages name a file in full, so nothing that may hold a password passes for one.
    if re.search(r"://|\bpassword\s*=|:[^/]*@", place) or not place:
        raise CannotOpen("the store must be the path of a file, or a postgresql:// URL")
    return False


async def open_store(
    place: str, *, read_only: bool = False, wall: Callable[[], int] = wall_time
) -> Store:
    """Open a store, or raise `CannotOpen`. A read-only one may be opened beside a server.

    A `wall` other than the real one also stands in for PostgreSQL's clock.
    """
    if not is_postgres(place):
        return SqliteStore(Path(place), read_only=read_only, wall=wall)

    from turnhall_service.store.postgres import PostgresStore

    fake_time = None if wall is wall_time else wall
    return await PostgresStore.open(place, read_only=read_only, wall=fake_time)
