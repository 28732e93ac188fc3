"""Fills a leaderboard quickly: a real server rates one match, and SQL copies its winner."""

import asyncio
import os
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from structlog.testing import capture_logs

from benchmarks.paths import PLUGIN
from tests.support.postgres import Cluster
from tests.support.service import Service
from turnhall import Player, Settings
from turnhall_service.engine.engine import Isolate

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
    _rate_originals(str(store))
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


def _rate_originals(store: str) -> None:
    """The server runs in this process, which is quicker than starting another."""
    with capture_logs():
        asyncio.run(_play_a_rated_match(store))


async def _play_a_rated_match(store: str) -> None:
    service = Service(store, plugins=(PLUGIN,), isolate=Isolate.NONE)
    service.time = round(time.time() * 1000)
    await service.start()
    try:
        guests = [await service.client.create_guest(name) for name in ("North", "South")]
        north, south = [await service.connect(user_credential=guest.key) for guest in guests]
        players = [Player(user_id=guest.user.id) for guest in guests]
        match_id = (await north.create_match(GAME, players, settings=Settings(rated=True))).match.id
        await south.join_match(match_id)
        await south.resign(match_id)
        await south.list_rating_changes(match_id, wait=60)
    finally:
        await service.stop()
