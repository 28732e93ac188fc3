"""Opens a store's file for one job, and copies it."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import filelock

from turnhall_service.store.base import CannotOpen
from turnhall_service.store.sqlite import schema


def lock(path: Path) -> filelock.BaseFileLock:
    """Whoever writes a file holds this. Every name that leads to the file shares it."""
    return filelock.FileLock(f"{path.resolve()}.lock", timeout=0, thread_local=False)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn whatever goes wrong with a file into `CannotOpen`."""
    try:
        yield
    except filelock.Timeout:
        raise CannotOpen(f"another server is already using {path}") from None
    except (sqlite3.Error, OSError) as error:
        cause = getattr(error, "strerror", None) or error
        if not path.parent.exists():
            cause = f"there is no folder {path.parent}"
        elif path.is_dir():
            cause = "it is a folder"
        raise CannotOpen(f"the store {path} cannot be opened: {cause}") from None


def connect_to_read(path: Path) -> sqlite3.Connection:
    if not path.exists():
        raise CannotOpen(f"there is no store {path}")
    with ExitStack() as on_failure:
        db = on_failure.enter_context(closing(schema.connect(path.resolve(), read_only=True)))
        if not schema.format_of(db, path):
            raise CannotOpen(f"{path} is not a Turnhall store")
        on_failure.pop_all()
    return db


def copy(source: Path, target: Path) -> None:
    """Fill an empty file with one moment of a store, which may be in use."""
    with explained(source):
        db = connect_to_read(source)
    with closing(db):
        db.execute("VACUUM INTO ?", [str(target)])
