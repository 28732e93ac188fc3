"""The statements about the outbox and the leaderboards."""

import math
import sqlite3
from collections.abc import Sequence

from turnhall_service.store.results import Posting, Standing
from turnhall_service.store.sqlite.people import has_keys

_LEADERS = """
    SELECT standings.*, users.body FROM standings
    CROSS JOIN user_keys ON key = user_key CROSS JOIN users ON id = owner
    WHERE board = ? AND (score, user_key) < (?, ?) ORDER BY score DESC, user_key DESC LIMIT ?
"""


def due(db: sqlite3.Connection, queue: str, now: int, limit: int) -> list[Posting]:
    statement = "SELECT * FROM outbox WHERE queue = ? AND due_at <= ? ORDER BY due_at LIMIT ?"
    return [Posting(*row) for row in db.execute(statement, (queue, now, limit))]


def settle(db: sqlite3.Connection, removed: Sequence[Posting], retried: Sequence[Posting]) -> bool:
    """Return whether any of those removed held the last traces of a deleted match."""
    db.executemany("DELETE FROM outbox WHERE id = ?", [[each.id] for each in removed])
    statement = "UPDATE outbox SET due_at = ?, failures = ? WHERE id = ?"
    db.executemany(statement, [(each.due_at, each.failures, each.id) for each in retried])
    deleted = "SELECT 1 FROM matches WHERE id = ? AND status IS NULL"
    return any(db.execute(deleted, [each]).fetchall() for each in {p.match_id for p in removed})


def backlog(db: sqlite3.Connection, queue: str) -> int:
    [(count,)] = db.execute("SELECT count(*) FROM outbox WHERE queue = ?", [queue]).fetchall()
    return int(count)


def drop(db: sqlite3.Connection, queue: str, count: int) -> int:
    worst = "SELECT id FROM outbox WHERE queue = ? ORDER BY failures DESC, due_at LIMIT ?"
    return db.execute(f"DELETE FROM outbox WHERE id IN ({worst})", (queue, count)).rowcount


def postings_with(db: sqlite3.Connection, text: bytes) -> list[Posting]:
    return [
        Posting(*row) for row in db.execute("SELECT * FROM outbox WHERE instr(body, ?)", [text])
    ]


def rewrite(db: sqlite3.Connection, changes: Sequence[tuple[Posting, bytes]]) -> None:
    statement = "UPDATE outbox SET body = ? WHERE id = ? AND body = ?"
    db.executemany(statement, [(new, old.id, old.document) for old, new in changes])


def can_count(db: sqlite3.Connection, postings: Sequence[Posting], new: Sequence[Standing]) -> bool:
    posted = "SELECT 1 FROM outbox WHERE id = ?"
    counted = "SELECT 1 FROM past_standings WHERE board = ? AND user_key = ? AND games = ?"
    return all(db.execute(posted, [each.id]).fetchall() for each in postings) and not any(
        db.execute(counted, each[:3]).fetchall() for each in new
    )


def add_standings(db: sqlite3.Connection, new: Sequence[Standing]) -> None:
    kept = [each for each in new if has_keys(db, [each.user_key])]
    db.executemany("INSERT INTO past_standings VALUES (?, ?, ?, ?, ?, ?)", kept)
    db.executemany("INSERT OR REPLACE INTO standings VALUES (?, ?, ?, ?, ?, ?)", kept)


def standings(db: sqlite3.Connection, wanted: Sequence[tuple[str, str]]) -> list[Standing]:
    statement = "SELECT * FROM standings WHERE board = ? AND user_key = ?"
    return [Standing(*row) for each in wanted for row in db.execute(statement, each)]


def leaders(
    db: sqlite3.Connection, board: str, after: tuple[float, str] | None, limit: int
) -> list[tuple[Standing, bytes]]:
    rows = db.execute(_LEADERS, (board, *(after or (math.inf, "")), limit))
    return [(Standing(*row[:-1]), row[-1]) for row in rows]


def ahead_of(db: sqlite3.Connection, board: str, score: float) -> int:
    statement = "SELECT count(*) FROM standings WHERE board = ? AND score > ?"
    [(count,)] = db.execute(statement, (board, score)).fetchall()
    return int(count)


def past_standings(
    db: sqlite3.Connection, board: str, user_key: str, before: int, limit: int
) -> list[Standing]:
    statement = """
        SELECT * FROM past_standings WHERE board = ? AND user_key = ? AND games < ?
        ORDER BY games DESC LIMIT ?
    """
    return [Standing(*row) for row in db.execute(statement, (board, user_key, before, limit))]


def standings_after(db: sqlite3.Connection, match_id: str) -> list[Standing]:
    statement = "SELECT * FROM past_standings WHERE match_id = ?"
    return [Standing(*row) for row in db.execute(statement, [match_id])]
