"""The statements that change the file. Each returns false, and changes nothing, on a conflict."""

import json
import sqlite3

from turnhall_service.core.log import Moment
from turnhall_service.store.base import Write
from turnhall_service.store.sqlite.people import has_keys

_NEXT_CHANGE = "(SELECT coalesce(max(change), 0) + 1 FROM matches)"

_INSERT = f"""
    INSERT INTO matches (id, ruleset, listed, status, pool, flag_due_at, bot_due_at,
                         revision, update_time, movers, summary, change)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, {_NEXT_CHANGE})
    ON CONFLICT DO NOTHING
"""
_FIND = """
    SELECT number, status, pool, flag_due_at, bot_due_at FROM matches
    WHERE id = ? AND revision = ? AND summary IS NOT NULL
"""
_SET_STANDING = """
    UPDATE OR IGNORE matches SET status = ?, pool = ?, flag_due_at = ?, bot_due_at = ?
    WHERE number = ?
"""
_SET_PROGRESS = f"""
    UPDATE matches
    SET revision = ?, update_time = ?, movers = ?, summary = ?, change = {_NEXT_CHANGE}
    WHERE number = ?
"""
_ADD_DOCUMENT = "INSERT INTO documents (match, revision, body) VALUES (?, ?, ?)"
_ADD_TAG = "INSERT INTO tags (tag, match) VALUES (?, ?)"
_ADD_TO_FEED = """
    INSERT INTO feeds (reader, match, change) SELECT ?, number, change FROM matches WHERE number = ?
    ON CONFLICT (match, reader) DO UPDATE SET change = excluded.change
"""
_LAST_IN_FEEDS = """
    UPDATE feeds SET change = (SELECT change FROM matches WHERE number = match) WHERE match = ?
"""
_TOMBSTONE = f"""
    UPDATE matches
    SET revision = revision + 1, change = {_NEXT_CHANGE}, status = NULL, ruleset = NULL, listed = 0,
        movers = NULL, pool = NULL, flag_due_at = NULL, bot_due_at = NULL, update_time = NULL,
        summary = NULL
    WHERE number = ?
"""
_ROOM = 2**20


def append(db: sqlite3.Connection, write: Write) -> bool:
    if write.sequel is None:
        return _append_one(db, write)
    db.execute("SAVEPOINT both")
    if not (stored := _append_one(db, write) and _append_one(db, write.sequel)):
        db.execute("ROLLBACK TO both")
    db.execute("RELEASE both")
    return stored


def _append_one(db: sqlite3.Connection, write: Write) -> bool:
    key = write.request_key
    if key and db.execute("SELECT 1 FROM requests WHERE key = ?", [key]).fetchall():
        return False
    if write.needed_keys and not has_keys(db, write.needed_keys):
        return False
    if (number := _save_row(db, write)) is None:
        return False
    for revision, body in enumerate(write.documents, write.first):
        db.execute(_ADD_DOCUMENT, (number, revision, body))
    for revision, body in write.rewritten:
        statement = "UPDATE documents SET body = ? WHERE match = ? AND revision = ?"
        db.execute(statement, (body, number, revision))
    for posting in write.outbox:
        db.execute("INSERT INTO outbox VALUES (?, ?, ?, ?, ?, ?)", posting)
    for reader in write.readers:
        db.execute(_ADD_TO_FEED, (reader, number))
    if key:
        db.execute("INSERT INTO requests (key, match) VALUES (?, ?)", (key, number))
    if write.tags is not None and write.first:
        db.execute("DELETE FROM tags WHERE match = ?", [number])
    if write.tags:
        db.executemany(_ADD_TAG, [(tag, number) for tag in {*write.tags}])
    return True


def _save_row(db: sqlite3.Connection, write: Write) -> int | None:
    """Return the match's number, or `None` on a conflict."""
    movers = json.dumps([mover.encode().hex() for mover in write.movers]) if write.movers else None
    standing = str(write.status), write.pool, write.timeout_due_at, write.bot_due_at
    progress = write.revision, write.update_time, movers, write.summary
    if not write.first:
        row = write.match_id, write.ruleset, write.listed, *standing, *progress
        inserted = db.execute(_INSERT, row)
        return inserted.lastrowid if inserted.rowcount else None
    if (found := db.execute(_FIND, (write.match_id, write.first - 1)).fetchone()) is None:
        return None
    number: int = found[0]
    # Most moves leave the standing as it is, and to set a column rewrites its index entries.
    if found[1:] != standing and not db.execute(_SET_STANDING, (*standing, number)).rowcount:
        return None
    db.execute(_SET_PROGRESS, (*progress, number))
    return number


def delete(db: sqlite3.Connection, match_id: str, revision: int) -> list[str] | None:
    """Return the readers whose feeds now show it as deleted, or `None` on a conflict."""
    if (found := db.execute(_FIND, (match_id, revision)).fetchone()) is None:
        return None
    db.execute(_TOMBSTONE, [found[0]])
    for table in ("documents", "requests", "tags", "messages"):
        db.execute(f"DELETE FROM {table} WHERE match = ?", [found[0]])
    db.execute(_LAST_IN_FEEDS, [found[0]])
    return [each for (each,) in db.execute("SELECT reader FROM feeds WHERE match = ?", [found[0]])]


def save_beat(db: sqlite3.Connection, now: Moment) -> bool:
    db.execute("UPDATE store SET beat_time = ?, downtime = ?", (now.time, now.downtime))
    return True


def prove_room(db: sqlite3.Connection) -> bool:
    """Make the commit need room for many moves. A heartbeat alone may fit on a full disk."""
    db.execute("INSERT INTO documents (match, revision, body) VALUES (0, 0, zeroblob(?))", [_ROOM])
    db.execute("DELETE FROM documents WHERE match = 0")
    return True
