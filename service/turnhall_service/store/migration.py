"""Moves a service from the embedded store to PostgreSQL."""

import asyncio
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path

import filelock

from turnhall_service.store.base import CannotOpen
from turnhall_service.store.opening import is_postgres
from turnhall_service.store.sqlite import files


def migrate(source: str, url: str, report: Callable[[int, int], None]) -> int | None:
    """Return how many matches were copied, or `None` if this was done before."""
    if is_postgres(source) or not is_postgres(url):
        raise CannotOpen("name the file to copy first, and then a postgresql:// URL")

    from turnhall_service.store.postgres.copying import copy_in

    path = Path(source)
    with files.explained(path), ExitStack() as held:
        file = held.enter_context(closing(files.connect_to_read(path)))
        try:
            held.enter_context(files.lock(path))
        except filelock.Timeout:
            raise CannotOpen(
                f"a server is using {path}; stop it first, or its next moves would be left behind"
            ) from None
        (count,) = file.execute("SELECT count(summary) FROM matches").fetchone()
        return int(count) if asyncio.run(copy_in(file, url, report)) else None
