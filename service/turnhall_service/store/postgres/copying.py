"""Copies a whole store from a file into the database, or out of the database into a file."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import asyncpg

from turnhall_service.store.base import CannotOpen
from turnhall_service.store.postgres import schema
from turnhall_service.store.postgres.database import Database
from turnhall_service.store.sqlite.schema import TAG_VACATED

_ROWS_AT_ONCE = 2000


@dataclass(frozen=True)
class _Table:
    name: str
    columns: str
    to_database: Callable[..., Sequence[Any]] = lambda *row: row
    to_file: Callable[..., Sequence[Any]] = lambda *row: row
    own_number: str = ""
    """In a table that has places in the feed: the column with the match's number."""


def _match_to_database(listed: int, movers: str | None, *rest: Any) -> Sequence[Any]:
    return bool(listed), movers and [bytes.fromhex(mover) for mover in json.loads(movers)], *rest


def _match_to_file(listed: bool, movers: list[bytes] | None, *rest: Any) -> Sequence[Any]:
    return listed, movers and json.dumps([mover.hex() for mover in movers]), *rest


_MATCHES = _Table(
    "matches",
    "listed, movers, number, id, revision, update_time, status, ruleset, pool, flag_due_at, "
    "bot_due_at, summary",
    _match_to_database,
    _match_to_file,
    own_number="number",
)
_TABLES = [
    _MATCHES,
    _Table("documents", "match, revision, body"),
    _Table("requests", "key, match"),
    _Table(
        "tags",
        "tag, match",
        lambda tag, match: (tag.encode(), match),
        lambda tag, match: (tag.decode(), match),
    ),
    _Table("users", "id, version, body"),
    _Table("user_keys", "key, owner"),
    _Table("feeds", "reader, match", own_number="match"),
    _Table("messages", "match, number, author, request, body"),
    _Table("outbox", "id, queue, match_id, due_at, body, failures"),
    _Table("standings", "board, user_key, games, score, match_id, body"),
    _Table("past_standings", "board, user_key, games, score, match_id, body"),
]

# Clocks go on from where they stood, whatever the two machines think the time is.
_RESUME_CLOCKS = """
    UPDATE store SET (beat_time, downtime) = (SELECT now, now - $1 FROM time_now(NULL) AS now)
"""
# A copy of an older store passes by the step of the format that does this.
_TAG_VACATED = """
    INSERT INTO tags (tag, match) SELECT DISTINCT '["vacated"]'::bytea, match FROM documents
    WHERE position('"act":{"kind":"left"'::bytea IN body) > 0
"""
_COUNT_ON = """
    SELECT setval(pg_get_serial_sequence('matches', 'number'), max(number)) FROM matches
"""


async def copy_in(file: sqlite3.Connection, url: str, report: Callable[[int, int], None]) -> bool:
    """Copy in one transaction; or return false if that was done before. `report` counts rows."""
    database = Database(url, read_only=False)
    [(origin, beat_time, downtime)] = file.execute(
        "SELECT id || '.' || (SELECT coalesce(max(change), 0) FROM matches), beat_time, downtime "
        "FROM store"
    )
    async with database.one_connection() as db:
        await schema.prepare(db, database)
        await db.execute("BEGIN; SET LOCAL statement_timeout = 0")
        await db.execute("LOCK store, matches IN EXCLUSIVE MODE")
        if await db.fetchval("SELECT origin FROM store") == origin:
            return False
        if await db.fetchval("SELECT EXISTS (SELECT FROM matches) OR EXISTS (SELECT FROM users)"):
            raise CannotOpen(
                f"{database.name} already holds matches or users, and not from this file as it "
                "now is; migrate into an empty database"
            )
        tables = _tables_among(name for (name,) in file.execute("SELECT name FROM sqlite_master"))
        await _copy_rows_in(file, db, tables, report)
        if tables == _TABLES:
            [(secret,)] = file.execute("SELECT secret FROM store")
            await db.execute("UPDATE store SET secret = $1", secret)
        else:
            await db.execute(_TAG_VACATED)
        await db.execute(_COUNT_ON)
        if beat_time:
            await db.execute(_RESUME_CLOCKS, beat_time - downtime)
        await db.execute("UPDATE store SET origin = $1", origin)
        await db.execute(f"ANALYZE {', '.join(table.name for table in tables)}; COMMIT")
    return True


async def _copy_rows_in(
    file: sqlite3.Connection,
    db: asyncpg.Connection,
    tables: list[_Table],
    report: Callable[[int, int], None],
) -> None:
    done = 0
    total = sum(file.execute(f"SELECT count(*) FROM {t.name}").fetchone()[0] for t in tables)
    change = int(await db.fetchval("SELECT this_change()"))
    for table in tables:
        columns = _with_change(table, "change").split(", ")
        rows = file.execute(f"SELECT {_with_change(table, str(change))} FROM {table.name}")
        while some := rows.fetchmany(_ROWS_AT_ONCE):
            records = [table.to_database(*row) for row in some]
            await db.copy_records_to_table(table.name, records=records, columns=columns)
            report(done := done + len(some), total)


async def copy_out(url: str, file: sqlite3.Connection) -> None:
    """Fill a new file with one moment of the database, which may be in use."""
    database = Database(url, read_only=True)
    async with database.one_connection() as db:
        await schema.prepare(db, database)
        file.execute("BEGIN")
        async with db.transaction(isolation="repeatable_read"):
            await db.execute("SET LOCAL statement_timeout = 0")
            [beat] = await db.fetch("SELECT coalesce(beat_time, 0), downtime FROM store")
            file.execute("UPDATE store SET beat_time = ?, downtime = ?", [*beat])
            names = await db.fetch("SELECT tablename FROM pg_tables WHERE schemaname = 'turnhall'")
            tables = _tables_among(name for (name,) in names)
            for table in tables:
                columns = _with_change(table, "change")
                marks = ", ".join("?" for _ in columns.split(", "))
                rows = await db.cursor(
                    f"SELECT {_with_change(table, table.own_number)} FROM {table.name}"
                )
                while some := await rows.fetch(_ROWS_AT_ONCE):
                    file.executemany(
                        f"INSERT INTO {table.name} ({columns}) VALUES ({marks})",
                        (table.to_file(*row) for row in some),
                    )
            if tables == _TABLES:
                file.execute(
                    "UPDATE store SET secret = ?", [await db.fetchval("SELECT secret FROM store")]
                )
            else:
                file.execute(TAG_VACATED)
        file.commit()


def _tables_among(names: Iterable[str]) -> list[_Table]:
    """A store that is only read is not upgraded, and may lack the newer tables."""
    found = set(names)
    return [table for table in _TABLES if table.name in found]


def _with_change(table: _Table, change: str) -> str:
    """A place in the feed means nothing in another store, so each match is given a new one."""
    return f"{table.columns}, {change}" if table.own_number else table.columns
