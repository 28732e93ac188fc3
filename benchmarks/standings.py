"""Fills a leaderboard quickly: a real server rates one match, and SQL copies its winner."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from benchmarks import servers
from tests.support.postgres import Cluster
from turnhall import Client, Player, Settings

GAME = "tic-tac-toe"
ORIGINALS = 2

# The ids rise, which makes them quick to index. The ratings are in no order, so the leaders' rows
# lie all over the tables.
_COPY = """
    CREATE TEMP TABLE copies AS {new_ids};
    INSERT INTO users SELECT new_id, version, {body} FROM {original} CROSS JOIN copies;
    INSERT INTO user_keys SELECT 'id:' || new_id, new_id FROM copies;
    INSERT INTO standings SELECT board, 'id:' || new_id, games, {rating}, match_id, body
    FROM (SELECT * FROM standings ORDER BY score DESC LIMIT 1) AS winner CROSS JOIN copies;
"""
_ORIGINAL = "(SELECT * FROM users LIMIT 1) AS original"


def fill_sqlite(store: Path, users: int) -> int:
    """Return how many users the leaderboard then has."""
    _rate_originals(store)
    copy = _COPY.format(
        new_ids=f"""
            WITH RECURSIVE series (n) AS (SELECT {ORIGINALS + 1} UNION ALL SELECT n + 1 FROM series
                                          WHERE n < {users})
            SELECT printf('%08x', n) || lower(hex(randomblob(12))) AS new_id FROM series
        """,
        body="CAST(replace(CAST(body AS TEXT), id, new_id) AS BLOB)",
        original=_ORIGINAL,
        rating="1500 + random() % 500000000 / 1e6",
    )
    with closing(sqlite3.connect(store, isolation_level=None)) as db:
        db.executescript(f"""
            PRAGMA journal_mode = OFF;
            PRAGMA synchronous = OFF;
            PRAGMA cache_size = -200000;
            PRAGMA temp_store = MEMORY;
            BEGIN; {copy} COMMIT;
            PRAGMA journal_mode = WAL;
        """)
        (count,) = db.execute("SELECT count(*) FROM standings").fetchone()
    with store.open("rb") as file:
        os.fsync(file)
    return int(count)


def fill_postgres(cluster: Cluster, url: str, users: int) -> int:
    """Return how many users the leaderboard then has."""
    _rate_originals(url)
    copy = _COPY.format(
        new_ids=f"""
            SELECT lpad(to_hex(n), 8, '0') || left(md5(n::text), 24) AS new_id
            FROM generate_series({ORIGINALS + 1}, {users}) AS n
        """,
        body="convert_to(replace(convert_from(body, 'UTF8'), id, new_id), 'UTF8')",
        original=_ORIGINAL,
        rating="1000 + 1000 * random()",
    )
    cluster.sql(f"SET search_path = turnhall; {copy}", url)
    # PostgreSQL would otherwise do these by itself, while pages are being timed.
    cluster.sql("VACUUM ANALYZE", url)
    cluster.sql("CHECKPOINT")
    return int(cluster.sql("SELECT count(*) FROM turnhall.standings", url)[0])


def _rate_originals(store: str | Path) -> None:
    with servers.turnhall(store=store) as server, Client(server.address) as anybody:
        guests = [anybody.create_guest(name) for name in ("North", "South")]
        players = [Player(user_id=guest.user.id) for guest in guests]
        with (
            Client(server.address, user_credential=guests[0].key) as north,
            Client(server.address, user_credential=guests[1].key) as south,
        ):
            match_id = north.create_match(GAME, players, settings=Settings(rated=True)).match.id
            south.join_match(match_id)
            south.resign(match_id)
            south.list_rating_changes(match_id, wait=60)
        server.stop()
