"""The file's format, and how it is created, checked and brought up to date."""

import sqlite3
from pathlib import Path

import structlog

from turnhall_service.store.base import CannotOpen

APPLICATION_ID = int.from_bytes(b"Turn")
JOURNAL_LIMIT = 8 * 2**20
"""Bytes to which the journal is cut back. It is twice the size that starts a checkpoint."""

# Format 1 kept no tag for a player who had left, so such matches are searched to forget one.
TAG_VACATED = """
    INSERT OR IGNORE INTO tags SELECT '["vacated"]', match FROM documents
    WHERE instr(body, CAST('"act":{"kind":"left"' AS BLOB))
"""

# Step n takes a file from format n to format n + 1. Once released, a step never changes.
STEPS = [
    """
    CREATE TABLE store (
        id TEXT NOT NULL,
        beat_time INTEGER NOT NULL,
        downtime INTEGER NOT NULL
    );
    INSERT INTO store VALUES (lower(hex(randomblob(8))), 0, 0);

    CREATE TABLE matches (
        number INTEGER PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,
        revision INTEGER NOT NULL,
        change INTEGER NOT NULL UNIQUE,  -- its place in the feed
        update_time INTEGER,
        status TEXT,
        ruleset TEXT,
        listed INTEGER NOT NULL,
        movers TEXT,  -- a JSON list, each in hex, because SQLite's JSON ends a string at a NUL
        pool TEXT,
        flag_due_at INTEGER,
        bot_due_at INTEGER,
        summary BLOB  -- NULL once deleted
    );
    CREATE INDEX matches_by_status ON matches (status, number);
    CREATE INDEX matches_by_ruleset ON matches (ruleset, number);
    CREATE INDEX listed_matches ON matches (number) WHERE listed;
    CREATE UNIQUE INDEX waiting_pools ON matches (pool) WHERE pool IS NOT NULL;
    CREATE INDEX idle_matches ON matches (update_time)
        WHERE flag_due_at IS NULL AND update_time IS NOT NULL;
    CREATE INDEX flags_due ON matches (flag_due_at) WHERE flag_due_at IS NOT NULL;
    CREATE INDEX bots_due ON matches (bot_due_at) WHERE bot_due_at IS NOT NULL;

    CREATE TABLE documents (
        match INTEGER NOT NULL,
        revision INTEGER NOT NULL,
        body BLOB NOT NULL,
        PRIMARY KEY (match, revision)
    );

    CREATE TABLE requests (key TEXT PRIMARY KEY, match INTEGER NOT NULL) WITHOUT ROWID;
    CREATE INDEX requests_by_match ON requests (match);

    CREATE TABLE tags (
        tag TEXT NOT NULL,
        match INTEGER NOT NULL,
        PRIMARY KEY (tag, match)
    ) WITHOUT ROWID;
    CREATE INDEX tags_by_match ON tags (match);
    """,
    f"""
    ALTER TABLE store ADD secret BLOB;
    UPDATE store SET secret = randomblob(32);

    CREATE TABLE users (id TEXT PRIMARY KEY, version INTEGER NOT NULL, body BLOB NOT NULL);
    CREATE TABLE user_keys (key TEXT PRIMARY KEY, owner TEXT NOT NULL) WITHOUT ROWID;
    CREATE INDEX user_keys_by_owner ON user_keys (owner);

    CREATE TABLE feeds (
        reader TEXT NOT NULL,
        match INTEGER NOT NULL,
        change INTEGER NOT NULL,  -- that of the match, when it last concerned this reader
        PRIMARY KEY (match, reader)
    ) WITHOUT ROWID;
    CREATE INDEX feeds_by_reader ON feeds (reader, change);

    CREATE TABLE messages (
        match INTEGER NOT NULL,
        number INTEGER NOT NULL,
        author TEXT,
        request TEXT,
        body BLOB,  -- NULL once its author is forgotten
        PRIMARY KEY (match, number)
    );
    CREATE INDEX messages_by_author ON messages (author) WHERE author IS NOT NULL;
    CREATE UNIQUE INDEX messages_by_request ON messages (match, request) WHERE request IS NOT NULL;

    CREATE TABLE outbox (
        id TEXT PRIMARY KEY,
        queue TEXT NOT NULL,
        match_id TEXT NOT NULL,
        due_at INTEGER NOT NULL,
        body BLOB NOT NULL,
        failures INTEGER NOT NULL
    );
    CREATE INDEX outbox_by_time ON outbox (queue, due_at);

    -- Each user's latest standing on each board, and then every one that they have had.
    CREATE TABLE standings (
        board TEXT NOT NULL,
        user_key TEXT NOT NULL,
        games INTEGER NOT NULL,
        score REAL NOT NULL,
        match_id TEXT NOT NULL,
        body BLOB NOT NULL,
        PRIMARY KEY (user_key, board)
    );
    CREATE INDEX leaders ON standings (board, score, user_key);
    CREATE TABLE past_standings (
        board TEXT NOT NULL,
        user_key TEXT NOT NULL,
        games INTEGER NOT NULL,
        score REAL NOT NULL,
        match_id TEXT NOT NULL,
        body BLOB NOT NULL,
        PRIMARY KEY (user_key, board, games)
    );
    CREATE INDEX standings_by_match ON past_standings (match_id);
    {TAG_VACATED};
    """,
]
FORMAT = len(STEPS)

logger = structlog.get_logger()


def connect(path: Path, *, read_only: bool) -> sqlite3.Connection:
    return sqlite3.connect(
        f"{path.as_uri()}?mode={'ro' if read_only else 'rw'}",
        uri=True,
        isolation_level=None,
        check_same_thread=False,
        # The writer waits on the event loop, and only an outside program can make it wait.
        timeout=5 if read_only else 0.2,
    )


def format_of(db: sqlite3.Connection, path: Path) -> int:
    """Return the file's format, 0 if it is empty; or refuse one that is not ours to touch."""
    (owner,) = db.execute("PRAGMA application_id").fetchone()
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if owner != APPLICATION_ID and (owner or db.execute("SELECT 1 FROM sqlite_master").fetchone()):
        raise CannotOpen(f"{path} is a database of some other program")
    if version > FORMAT:
        raise CannotOpen(
            f"{path} has format {version}, which is newer than this release's format {FORMAT}; "
            "upgrade Turnhall"
        )
    if version and not db.execute("SELECT 1 FROM store").fetchall():
        raise CannotOpen(f"{path} is damaged: its table `store` is empty")
    return int(version)


def prepare(db: sqlite3.Connection, path: Path) -> None:
    """Make a connection durable, and its file current."""
    found = format_of(db, path)
    db.execute("PRAGMA journal_mode = WAL")
    db.execute("PRAGMA synchronous = FULL")
    db.execute("PRAGMA fullfsync = ON")
    db.execute(f"PRAGMA journal_size_limit = {JOURNAL_LIMIT}")
    db.execute("PRAGMA secure_delete = ON")
    if found == 1:
        _drop_deleted_bytes(db)
    for version, step in enumerate(STEPS[found:], start=found + 1):
        db.executescript(
            f"BEGIN IMMEDIATE; {step} PRAGMA application_id = {APPLICATION_ID};"
            f"PRAGMA user_version = {version}; COMMIT;"
        )
    # A killed server may have written a commit but not yet synced it. Sync before showing it.
    db.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _drop_deleted_bytes(db: sqlite3.Connection) -> None:
    """Format 1 was written without `secure_delete`, so its free space may hold old names."""
    try:
        db.execute("VACUUM")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_FULL:
            raise
        logger.warning("no room to compact the store, so its free space may hold deleted names")
