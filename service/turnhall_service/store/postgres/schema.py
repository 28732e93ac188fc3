"""The database's format, and how it is created, checked and brought up to date."""

from importlib.resources import files

import asyncpg
import structlog

from turnhall_service.store.base import CannotOpen
from turnhall_service.store.postgres.database import Database

FORMAT = 1
"""`format_n.sql` takes a database from format n - 1 to n. Once released, it never changes."""

_OLDEST_POSTGRES = 14
_UPGRADE_LOCK = int.from_bytes(b"Turnhall")

# A dump that is restored in another cluster brings transaction numbers that mean nothing there.
_RESTART_FEED = """
    WITH foreign_numbers AS (
        UPDATE store SET id = left(md5(gen_random_uuid()::text), 16)
        WHERE (SELECT max(change) FROM matches)
            >= pg_snapshot_xmax(pg_current_snapshot())::text::bigint
        RETURNING id
    )
    UPDATE matches SET change = 0 WHERE EXISTS (SELECT FROM foreign_numbers)
"""

logger = structlog.get_logger()


async def prepare(db: asyncpg.Connection, database: Database) -> str:
    """Make the database current, unless it is only to be read. Return the store's id."""
    if (major := db.get_server_version().major) < _OLDEST_POSTGRES:
        raise CannotOpen(
            f"{database.name} is PostgreSQL {major}, and Turnhall needs {_OLDEST_POSTGRES} or later"
        )
    if database.read_only:
        if not await _format_of(db, database):
            raise CannotOpen(f"{database.name} is not a Turnhall store")
    else:
        await _upgrade(db, database)
        for setting in ("fsync", "full_page_writes"):
            if await db.fetchval("SELECT current_setting($1)", setting) == "off":
                logger.warning("a power cut may lose moves", postgres_setting=f"{setting} = off")
    return str(await db.fetchval("SELECT id FROM store"))


async def _upgrade(db: asyncpg.Connection, database: Database) -> None:
    async with db.transaction():
        # Replicas that start together take turns, and all but the first find nothing to do.
        await db.execute("SET LOCAL statement_timeout = 0")
        await db.execute("SELECT pg_advisory_xact_lock($1)", _UPGRADE_LOCK)
        found = await _format_of(db, database)
        # IF NOT EXISTS would need the right to create a schema, even where one has been provided.
        if not await db.fetchval("SELECT true FROM pg_namespace WHERE nspname = 'turnhall'"):
            await db.execute("CREATE SCHEMA turnhall")
        for version in range(found + 1, FORMAT + 1):
            await db.execute(files(__package__).joinpath(f"format_{version}.sql").read_text())
            await db.execute("UPDATE store SET format = $1", version)
            logger.info("store upgraded", format=version)
        await db.execute(_RESTART_FEED)


async def _format_of(db: asyncpg.Connection, database: Database) -> int:
    """Return the format, 0 if there is none yet; or refuse a schema that is not ours to touch."""
    tables = await db.fetch("SELECT tablename FROM pg_tables WHERE schemaname = 'turnhall'")
    if not tables:
        return 0
    if not {"store", "matches"} <= {table["tablename"] for table in tables}:
        raise CannotOpen(f"the schema turnhall in {database.name} belongs to some other program")
    version = int(await db.fetchval("SELECT format FROM turnhall.store"))
    if version > FORMAT:
        raise CannotOpen(
            f"{database.name} has format {version}, which is newer than this release's format "
            f"{FORMAT}; upgrade Turnhall"
        )
    return version
