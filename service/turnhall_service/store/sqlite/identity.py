"""Checks that the files which a server has open are still those that its next start would find.

SQLite goes on writing to a file that has lost its name, and reports success.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

from turnhall_service.store.base import LONGEST_GAP


class Displaced(Exception):
    """A file was deleted, moved or replaced. What the server has open is still whole."""


class Overwritten(Exception):
    """Something else was written into the very file that the server has open."""


class Identity:
    def __init__(self, path: Path) -> None:
        self._path = path.absolute()
        self.journal = Path(f"{path.resolve()}-wal")
        names = self._path, self.journal, Path(f"{path.resolve()}-shm")
        self._inodes = {name: _inode(name) for name in names}
        self._stamp = self._read_stamp()
        self._id, self._age = self._read_without_journal()

    def needs_check(self) -> bool:
        """Unlike `check`, this may be called while a commit is in flight."""
        try:
            return bool(self._displaced()) or self._read_stamp() != self._stamp
        except OSError:
            return True

    def check(self) -> None:
        displaced = self._displaced()
        if self._path not in displaced and (stamp := self._read_stamp()) != self._stamp:
            self._check_contents()
            self._stamp = stamp
        if displaced:
            raise Displaced(f"{displaced[0]} was deleted, moved or replaced")

    def _check_contents(self) -> None:
        """A checkpoint changes the file too, but never to another store or to an older state."""
        try:
            store_id, age = self._read_without_journal()
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_ERROR:
                raise
            raise Overwritten(f"{self._path} no longer holds a store") from None
        if store_id != self._id or age < self._age - LONGEST_GAP:
            # The next start would apply this journal to the other store, and ruin it.
            kept = Path(f"{self.journal}.orphaned")
            if self.journal not in self._displaced():
                self.journal.replace(kept)
            raise Overwritten(f"{self._path} was overwritten; its old journal is now {kept}")
        self._age = age

    def _displaced(self) -> list[Path]:
        return [name for name, inode in self._inodes.items() if _inode(name) != inode]

    def _read_stamp(self) -> tuple[int, int]:
        status = self._path.stat()
        return status.st_size, status.st_ctime_ns

    def _read_without_journal(self) -> tuple[str, int]:
        """Return the store's id, and the time on players' clocks at its last heartbeat."""
        # Through SQLite, because to close the file by other means would drop this process's locks.
        uri = f"{self._path.resolve().as_uri()}?mode=ro&immutable=1"
        with closing(sqlite3.connect(uri, uri=True)) as db:
            # Or a file that is part of the way through a checkpoint would be called malformed.
            db.execute("PRAGMA writable_schema = ON")
            found = db.execute("SELECT id, beat_time - downtime FROM store").fetchone()
        return found or ("", 0)


def _inode(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    return status.st_dev, status.st_ino
