"""The statements about users and their messages."""

import sqlite3
from collections.abc import Sequence

from turnhall_service.store.base import Conflict
from turnhall_service.store.people import MessageWrite, UserWrite

_BY_KEY = "SELECT body FROM user_keys CROSS JOIN users ON id = owner"


def secret(db: sqlite3.Connection) -> bytes:
    [(found,)] = db.execute("SELECT secret FROM store").fetchall()
    return bytes(found)


def user(db: sqlite3.Connection, key: str) -> bytes | None:
    return next(
        (body for (body,) in db.execute(f"{_BY_KEY} WHERE key = ?", [key]).fetchall()), None
    )


def users(db: sqlite3.Connection, prefix: str, limit: int) -> list[bytes]:
    statement = f"{_BY_KEY} WHERE key >= ? AND key < ? LIMIT ?"
    return [body for (body,) in db.execute(statement, (prefix, f"{prefix}~", limit))]


def has_keys(db: sqlite3.Connection, keys: Sequence[str]) -> bool:
    return all(db.execute("SELECT 1 FROM user_keys WHERE key = ?", [k]).fetchall() for k in keys)


def save_user(db: sqlite3.Connection, write: UserWrite) -> bool:
    stored = db.execute("SELECT version FROM users WHERE id = ?", [write.id]).fetchall()
    had = {key for (key,) in db.execute("SELECT key FROM user_keys WHERE owner = ?", [write.id])}
    gained = set(write.keys) - had
    if (stored or [(0,)]) != [(write.version - 1,)] or any(has_keys(db, [k]) for k in gained):
        return False
    db.execute("DELETE FROM users WHERE id = ?", [write.id])
    if write.document is not None:
        db.execute("INSERT INTO users VALUES (?, ?, ?)", (write.id, write.version, write.document))
    db.executemany("DELETE FROM user_keys WHERE key = ?", [[key] for key in had - set(write.keys)])
    db.executemany("INSERT INTO user_keys VALUES (?, ?)", [(key, write.id) for key in gained])
    return True


def matches_of(db: sqlite3.Connection, reader: str, after: str, limit: int) -> list[str]:
    statement = """
        SELECT id FROM feeds CROSS JOIN matches ON number = match
        WHERE reader = ? AND id > ? AND summary IS NOT NULL ORDER BY id LIMIT ?
    """
    return [match_id for (match_id,) in db.execute(statement, (reader, after, limit))]


def erase_traces(db: sqlite3.Connection, person: str, user_key: str) -> None:
    for table in ("standings", "past_standings"):
        db.execute(f"DELETE FROM {table} WHERE user_key = ?", [user_key])
    db.execute("DELETE FROM feeds WHERE reader = ?", [person])


def erase_messages(db: sqlite3.Connection, author: str) -> list[str]:
    statement = (
        "SELECT DISTINCT id FROM messages JOIN matches ON matches.number = match WHERE author = ?"
    )
    match_ids = [match_id for (match_id,) in db.execute(statement, [author])]
    # The row stays, so that its number is never given again.
    blank = "UPDATE messages SET author = NULL, request = NULL, body = NULL WHERE author = ?"
    db.execute(blank, [author])
    return match_ids


def add_message(db: sqlite3.Connection, write: MessageWrite) -> tuple[int, bytes] | Conflict | None:
    statement = "SELECT number FROM matches WHERE id = ? AND summary IS NOT NULL"
    found = db.execute(statement, [write.match_id]).fetchall()
    if not (found and has_keys(db, write.needed_keys)):
        return Conflict()
    [(match,)] = found
    statement = "SELECT number, body FROM messages WHERE match = ? AND request = ?"
    for number, body in db.execute(statement, (match, write.request_key)).fetchall():
        return number, body
    statement = "SELECT coalesce(max(number), 0) + 1 FROM messages WHERE match = ?"
    [(number,)] = db.execute(statement, [match]).fetchall()
    if number > write.last_number:
        return None
    row = match, number, write.author or None, write.request_key, write.document
    db.execute("INSERT INTO messages VALUES (?, ?, ?, ?, ?)", row)
    return number, write.document


def messages(
    db: sqlite3.Connection, match_id: str, after: int, limit: int
) -> list[tuple[int, bytes]]:
    statement = """
        SELECT number, body FROM messages
        WHERE match = (SELECT number FROM matches WHERE id = ?) AND number > ? AND body IS NOT NULL
        ORDER BY number LIMIT ?
    """
    return db.execute(statement, (match_id, after, limit)).fetchall()
