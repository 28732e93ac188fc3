"""The statements that change the file. Each returns false, and changes nothing, on a conflict."""

import json
import sqlite3

from turnhall_service.store.base import Write

_NEXT_CHANGE = "(SELECT coalesce(max(change), 0) + 1 FROM matches)"

_INSERT = f"""
    INSERT INTO matches (id, revision, change, status, ruleset, listed, movers, pool,
                         update_time, flag_due_at, bot_due_at, summary)
    VALUES (:id, :revision, {_NEXT_CHANGE}, :status, :ruleset, :listed, :movers, :pool,
            :update_time, :flag_due_at, :bot_due_at, :summary)
    ON CONFLICT DO NOTHING
    RETURNING number
"""
_UPDATE = f"""
    UPDATE OR IGNORE matches
    SET revision = :revision, change = {_NEXT_CHANGE}, status = :status, movers = :movers,
        pool = :pool, flag_due_at = :flag_due_at, bot_due_at = :bot_due_at,
        update_time = :update_time, summary = :summary
    WHERE id = :id AND revision = :first - 1 AND summary IS NOT NULL
    RETURNING number
"""
# Most moves change none of the other indexed columns, and to set one rewrites its index entry.
_PLAIN_UPDATE = f"""
    UPDATE matches
    SET revision = :revision, change = {_NEXT_CHANGE}, movers = :movers,
        update_time = :update_time, summary = :summary
    WHERE id = :id AND revision = :first - 1 AND status = :status AND pool IS :pool
        AND flag_due_at IS :flag_due_at AND bot_due_at IS :bot_due_at
    RETURNING number
"""
_BURY = f"""
    UPDATE matches
    SET revision = revision + 1, change = {_NEXT_CHANGE}, status = NULL, ruleset = NULL, listed = 0,
        movers = NULL, pool = NULL, flag_due_at = NULL, bot_due_at = NULL, update_time = NULL,
        summary = NULL
    WHERE id = ? AND revision = ? AND summary IS NOT NULL
    RETURNING number
"""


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
    movers = [mover.encode().hex() for mover in write.movers]
    columns = {
        "id": write.match_id,
        "first": write.first,
        "revision": write.revision,
        "status": str(write.status),
        "ruleset": write.ruleset,
        "update_time": write.update_time,
        "listed": write.listed,
        "movers": json.dumps(movers) if movers else None,
        "pool": write.pool,
        "flag_due_at": write.flag_due_at,
        "bot_due_at": write.bot_due_at,
        "summary": write.summary,
    }
    for statement in (_PLAIN_UPDATE, _UPDATE) if write.first else (_INSERT,):
        if rows := db.execute(statement, columns).fetchall():
            break
    else:
        return False
    [(number,)] = rows
    db.executemany(
        "INSERT INTO documents VALUES (?, ?, ?)",
        [(number, revision, body) for revision, body in enumerate(write.documents, write.first)],
    )
    if key:
        db.execute("INSERT INTO requests VALUES (?, ?)", (key, number))
    if write.tags is not None and write.first:
        db.execute("DELETE FROM tags WHERE match = ?", [number])
    if write.tags:
        db.executemany("INSERT INTO tags VALUES (?, ?)", [(tag, number) for tag in {*write.tags}])
    return True


def delete(db: sqlite3.Connection, match_id: str, revision: int) -> bool:
    rows = db.execute(_BURY, (match_id, revision)).fetchall()
    for table in ("documents", "requests", "tags"):
        db.executemany(f"DELETE FROM {table} WHERE match = ?", rows)
    return bool(rows)
