"""Fills a SQLite store quickly: a real server plays some matches, and SQL copies them."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from benchmarks import servers
from benchmarks.scripts import scripts
from turnhall import Client, Settings


def play_originals(store: Path, count: int) -> None:
    """Play listed games of tic-tac-toe, and leave every tenth unfinished."""
    with servers.turnhall(store=store) as server, Client(server.address) as client:
        for number, script in enumerate(scripts("tic-tac-toe", count)[:count], 1):
            names, listed = ["North", "South"], Settings(listed=True)
            created = client.create_match("tic-tac-toe", names, settings=listed)
            for move in script["moves"][: None if number % 10 else 3]:
                token = created.tokens[move["seat"]]
                client.make_move(created.match.id, move["notation"], token=token)
        server.stop()


def fill(store: Path, originals: Path, total: int) -> None:
    """Make a store of this many matches: the originals, and then each again under a new id."""
    with closing(sqlite3.connect(originals)) as source:
        source.execute("VACUUM INTO ?", [str(store)])
    with closing(sqlite3.connect(store, isolation_level=None)) as db:
        db.executescript("""
            PRAGMA journal_mode = OFF;
            PRAGMA synchronous = OFF;
            PRAGMA cache_size = -1000000;
            PRAGMA temp_store = MEMORY;
            BEGIN;
            CREATE TEMP TABLE copies (new_number INTEGER PRIMARY KEY, new_id, old_number, old_id);
        """)
        count, change = db.execute("SELECT count(*), max(change) FROM matches").fetchone()
        db.execute(
            """
            WITH RECURSIVE series (n) AS (SELECT :count + 1 UNION ALL SELECT n + 1 FROM series
                                          WHERE n < :total)
            INSERT INTO copies SELECT n, lower(hex(randomblob(16))), number, id
            FROM series CROSS JOIN matches ON number = (n - 1) % :count + 1 WHERE n <= :total
            """,
            {"count": count, "total": total},
        )
        place = f"new_number + {change}"
        _copy(db, "matches", "number", id="new_id", change=place, summary=_renamed("summary"))
        _copy(db, "documents", "match", body=_renamed("body"))
        _copy(db, "requests", "match", key="substr(lower(hex(randomblob(32))), 1, length(key))")
        db.execute("COMMIT")
        db.execute("PRAGMA journal_mode = WAL")
    # Otherwise the server's first commit would wait for all of this to reach the disk.
    with store.open("rb") as file:
        os.fsync(file)


def _renamed(column: str) -> str:
    return f"CAST(replace(CAST({column} AS TEXT), old_id, new_id) AS BLOB)"


def _copy(db: sqlite3.Connection, table: str, number: str, **changed: str) -> None:
    changed[number] = "new_number"
    columns = [name for (name,) in db.execute("SELECT name FROM pragma_table_info(?)", [table])]
    values = ", ".join(changed.get(column, column) for column in columns)
    # Reading from a small twin lets SQLite write each row at once, and not gather them all first.
    db.execute(f"CREATE TEMP TABLE original AS SELECT * FROM {table}")
    db.execute(f"CREATE INDEX temp.by_match ON original ({number})")
    source = f"copies CROSS JOIN original ON {number} = old_number"
    db.execute(f"INSERT INTO {table} SELECT {values} FROM {source}")
    db.execute("DROP TABLE original")


def census(store: Path, sample: int) -> tuple[int, list[str]]:
    """Return how many matches a store holds, and ids spread evenly over its life."""
    with closing(sqlite3.connect(store)) as db:
        (count,) = db.execute("SELECT count(*) FROM matches").fetchone()
        numbers = range(count, 0, -max(1, count // sample))[:sample]
        find = "SELECT id FROM matches WHERE number = ?"
        return count, [db.execute(find, [number]).fetchone()[0] for number in numbers]
