"""Writes one moment of either store to a file, which is itself a store."""

import asyncio
import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from turnhall_service.store.opening import is_postgres
from turnhall_service.store.sqlite import files, schema


class CannotBackUp(Exception):
    """Nothing was written. The text is a sentence for the operator."""


def back_up(place: str, target: Path, *, replace: bool) -> int:
    """Return how many matches were copied. The file appears whole and synced, or not at all."""
    try:
        _check_target(place, target, replace)
        # A folder, because SQLite keeps a journal beside a file that it writes.
        with tempfile.TemporaryDirectory(".partial", ".backup-", target.parent) as folder:
            draft = Path(folder, "store").resolve()
            draft.touch(mode=0o600)
            count = _fill(place, draft)
            _sync(draft)
            _publish(draft, target, replace)
        _sync(target.parent)
    except FileExistsError:
        raise CannotBackUp(f"{target} already exists; add --force to replace it") from None
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or error
        raise CannotBackUp(f"no backup was written to {target}: {cause}") from None
    return count


def _check_target(place: str, target: Path, replace: bool) -> None:
    if not is_postgres(place):
        own = [f"{Path(place).resolve()}{suffix}" for suffix in ("", "-wal", "-shm", ".lock")]
        if str(target.resolve()) in own:
            raise CannotBackUp(f"{target} belongs to the store itself; name another file")
    # SQLite would apply another store's journal to the copy, and ruin it.
    if (journal := Path(f"{target}-wal")).exists():
        raise CannotBackUp(f"{journal} shows that {target} is in use as a store; name another file")
    if os.path.lexists(target) and not replace:
        raise FileExistsError


def _fill(place: str, draft: Path) -> int:
    if not is_postgres(place):
        files.copy(Path(place), draft)
    with closing(schema.connect(draft, read_only=False)) as db:
        if is_postgres(place):
            from turnhall_service.store.postgres.copying import copy_out

            schema.prepare(db, draft)
            asyncio.run(copy_out(place, db))
        db.execute("PRAGMA journal_mode = DELETE")
        # After a restore, a cursor from the original's feed would pass over changes. With a new
        # id it is refused instead.
        db.execute("UPDATE store SET id = lower(hex(randomblob(8)))")
        return int(db.execute("SELECT count(summary) FROM matches").fetchone()[0])


def _publish(draft: Path, target: Path, replace: bool) -> None:
    if not replace:
        try:
            # Unlike a rename, a link fails if the name has been taken meanwhile.
            target.hardlink_to(draft)
        except OSError:
            # Some file systems have no links.
            if os.path.lexists(target):
                raise FileExistsError from None
        else:
            return
    draft.replace(target)


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
