"""The statements that read the file."""

import sqlite3
import time

from turnhall_service.store.base import Job, Query, Row

_ROW = "SELECT number, id, revision, summary"
_ALL_CHANGES = f"{_ROW}, change FROM matches WHERE change > :after ORDER BY change LIMIT :limit"
_OWN_CHANGES = f"""
    {_ROW}, feeds.change FROM feeds CROSS JOIN matches ON number = match
    WHERE reader = :reader AND feeds.change > :after ORDER BY feeds.change LIMIT :limit
"""


def log(db: sqlite3.Connection, match_id: str, first: int) -> list[bytes] | None:
    rows = db.execute(
        """
        SELECT body FROM matches
        LEFT JOIN documents ON match = number AND documents.revision >= ?
        WHERE id = ? AND summary IS NOT NULL
        ORDER BY documents.revision
        """,
        (first, match_id),
    ).fetchall()
    return [body for (body,) in rows if body is not None] if rows else None


def match_of_request(db: sqlite3.Connection, key: str) -> str | None:
    statement = "SELECT id FROM requests JOIN matches ON number = match WHERE key = ?"
    return _only(db.execute(statement, [key]))


def match_of_pool(db: sqlite3.Connection, pool: str) -> str | None:
    return _only(db.execute("SELECT id FROM matches WHERE pool = ?", [pool]))


def any_clock_runs(db: sqlite3.Connection) -> bool:
    statement = "SELECT id FROM matches WHERE flag_due_at IS NOT NULL LIMIT 1"
    return _only(db.execute(statement)) is not None


def search(db: sqlite3.Connection, query: Query, before: int | None, limit: int) -> list[Row]:
    # With a tag to go by, walk its index: it is far shorter than any other.
    source, order = "matches", "number"
    filters: list[tuple[str, object]] = [
        ("ruleset = ?", query.ruleset),
        ("status = ?", query.status),
    ]
    if query.tags:
        source, order = "tags AS lead CROSS JOIN matches ON number = lead.match", "lead.match"
        filters.append(("lead.tag = ?", query.tags[0]))
    filters += [
        ("EXISTS (SELECT 1 FROM tags WHERE tag = ? AND match = number)", tag)
        for tag in query.tags[1:]
    ]
    filters += [
        # Before 3.38, SQLite may be built without its JSON functions.
        ("instr(movers, ?)", query.mover and f'"{query.mover.encode().hex()}"'),
        (f"{order} < ?", before),
    ]
    chosen = [(clause, value) for clause, value in filters if value]
    clauses = ["listed" if query.listed_only else "summary IS NOT NULL", *(c for c, _ in chosen)]
    rows = db.execute(
        f"{_ROW} FROM {source} WHERE {' AND '.join(clauses)} ORDER BY {order} DESC LIMIT ?",
        [*(value for _, value in chosen), limit],
    )
    return [Row(*row) for row in rows]


def ids(db: sqlite3.Connection, before: int | None) -> list[str]:
    """Read only the index of ids, which shares no page with the table."""
    rows = db.execute("SELECT id, number FROM matches INDEXED BY sqlite_autoindex_matches_1")
    return [match_id for match_id, number in rows if before is None or number < before]


def changes(db: sqlite3.Connection, after: int, limit: int, reader: str) -> tuple[list[Row], int]:
    given = {"after": after, "limit": limit, "reader": reader}
    rows = db.execute(_OWN_CHANGES if reader else _ALL_CHANGES, given).fetchall()
    if not rows and after > last_change(db):
        raise ValueError("the cursor is ahead of the store, as after a restore from a backup")
    return [Row(*row[:-1]) for row in rows], rows[-1][-1] if rows else after


def last_change(db: sqlite3.Connection) -> int:
    [(last,)] = db.execute("SELECT coalesce(max(change), 0) FROM matches").fetchall()
    return int(last)


def idle(db: sqlite3.Connection, since: int, limit: int) -> list[Row]:
    where = "flag_due_at IS NULL AND update_time < ?"
    rows = db.execute(
        f"{_ROW} FROM matches WHERE {where} ORDER BY update_time LIMIT ?", (since, limit)
    )
    return [Row(*row) for row in rows]


class Claims:
    """Which due matches are being seen to. Only one process claims, so memory is enough."""

    def __init__(self) -> None:
        self._held: dict[tuple[Job, str, int], float] = {}

    def take(
        self, db: sqlite3.Connection, job: Job, now: int, limit: int, lease: float
    ) -> list[str]:
        tick = time.monotonic()
        self._held = {claim: until for claim, until in self._held.items() if until > tick}
        due_at = f"{job.column}_due_at"
        due = db.execute(
            f"SELECT id, revision FROM matches WHERE {due_at} <= ? ORDER BY {due_at}", [now]
        )
        taken: list[str] = []
        while len(taken) < limit and (row := due.fetchone()):
            if (claim := (job, row[0], row[1])) not in self._held:
                self._held[claim] = tick + lease
                taken.append(row[0])
        due.close()
        return taken


def _only(rows: sqlite3.Cursor) -> str | None:
    return next((str(value) for (value,) in rows.fetchall()), None)
