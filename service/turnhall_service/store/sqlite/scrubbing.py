"""Takes what has been erased out of the files themselves.

With `secure_delete`, SQLite zeroes a row that it deletes. Two kinds of copy are left: older pages
in the journal, and rows that it once moved, in the unused middle of the page that they left. About
one erased match in 200 has such a copy. SQLite's only cure is to write the whole file anew, so
those bytes are zeroed here. SQLite never reads them, so a write that is cut short is harmless.

The page layout is that of https://www.sqlite.org/fileformat.html#b_tree_pages.
"""

import os
import sqlite3
import struct
import threading
import time
from collections.abc import Sequence
from pathlib import Path

_HEADER = struct.Struct(">BxxHH")
"""A page's kind, how many rows it has, and where they begin."""
_HEADER_SIZES = {2: 12, 5: 12, 10: 8, 13: 8}
_MOST_PAGES = 2**25
"""Other pages begin with a page number, whose first byte beyond this could pass for a kind."""
_PAGES_AT_ONCE = 256
_REST = 3


class Scrubber:
    """Close it after every connection, since to close a file drops the process's locks on it."""

    def __init__(self, path: Path, writer: sqlite3.Connection) -> None:
        self.stopping = threading.Event()
        self._writer = writer
        self._journal = Path(f"{path}-wal")
        [(self._page_size,)] = writer.execute("PRAGMA page_size").fetchall()
        self._zeros = bytes(self._page_size)
        self._file = os.open(path, os.O_RDWR)

    def close(self) -> None:
        os.close(self._file)

    def pages_with_leftovers(self) -> list[int]:
        """Return their offsets. It reads the whole file, and may run beside the writer."""
        found, step = [], self._page_size * _PAGES_AT_ONCE
        # The first page holds only the schema.
        for start in range(self._page_size, os.fstat(self._file).st_size, step):
            if self.stopping.is_set():
                break
            pages = os.pread(self._file, step, start)
            places = range(0, len(pages) - self._page_size + 1, self._page_size)
            began = time.thread_time()
            found += [start + at for at in places if self._leftovers(pages, at)]
            # Leave the interpreter to the moves for most of the time.
            time.sleep(_REST * (time.thread_time() - began))
        return found

    def scrub(self, offsets: Sequence[int]) -> bool:
        """Empty the journal, and clean these pages. Nothing else may use the writer meanwhile.

        Return false if somebody is reading the journal, as a backup does.
        """
        if not self._empty_journal():
            return False
        if not offsets or os.fstat(self._file).st_size >= _MOST_PAGES * self._page_size:
            return True
        # With this lock and an empty journal, no other program can change the file either.
        self._writer.execute("BEGIN IMMEDIATE")
        try:
            if self._journal.stat().st_size:
                return False
            for offset in offsets:
                page = os.pread(self._file, self._page_size, offset)
                if len(page) == self._page_size and (unused := self._leftovers(page, 0)):
                    os.pwrite(self._file, self._zeros[: len(unused)], offset + unused.start)
            os.fsync(self._file)
        finally:
            self._writer.rollback()
            # Or the copies in its cache would be written back.
            self._writer.execute("PRAGMA shrink_memory")
        return True

    def _leftovers(self, pages: bytes, at: int) -> range | None:
        """Return the unused middle of a page of rows, unless it is all zeros."""
        kind, rows, first_row = _HEADER.unpack_from(pages, at)
        if kind not in _HEADER_SIZES:
            return None
        start, end = at + _HEADER_SIZES[kind] + 2 * rows, at + (first_row or 2**16)
        if not start < end <= at + self._page_size or self._zeros.startswith(pages[start:end]):
            return None
        return range(start, end)

    def _empty_journal(self) -> bool:
        """Writes wait for this, so it waits for no reader."""
        [(usual,)] = self._writer.execute("PRAGMA busy_timeout").fetchall()
        self._writer.execute("PRAGMA busy_timeout = 0").fetchall()
        try:
            [(busy, _, _)] = self._writer.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
        finally:
            self._writer.execute(f"PRAGMA busy_timeout = {usual}").fetchall()
        return not busy
