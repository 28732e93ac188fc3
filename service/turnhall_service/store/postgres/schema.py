"""The database's format, and how it is created, checked and brought up to date."""

from importlib.resources import files

import asyncpg
import structlog

from turnhall_service.store.base import CannotOpen
from turnhall_service.store.postgres.database import Database

FORMAT = 3
"""`format_n.sql` takes a database from format n - 1 to n. Once released, it never changes."""

_OLDEST_POSTGRES = 14
_UPGRADE_LOCK = int.from_bytes(b"Turnhall")

# One message, so that the database finishes a long job even if this server gives up waiting.
_MEND = "SET LOCAL statement_timeout = 0; SET LOCAL lock_timeout = '5s'; SELECT mend_after_move()"

logger = structlog.get_logger()


async def prepare(db: asyncpg.Connection, database: Database) -> None:
    """Make the database current, unless it is only to be read."""
    if (major := db.get_server_version().major) < _OLDEST_POSTGRES:
        raise CannotOpen(
            f"{database.name} is PostgreSQL {major}, and Turnhall needs {_OLDEST_POSTGRES} or later"
        )
    if database.read_only:
        if not await _format_of(db, database):
            raise CannotOpen(f"{database.name} is not a Turnhall store")
    else:
        try:
            await _upgrade(db, database)
        except asyncpg.LockNotAvailableError:
            raise CannotOpen(
                f"{database.name} cannot be upgraded while a long transaction, such as a backup, "
                "is using it; start again when that has ended"
            ) from None
        await mend_after_move(db)
        for setting in ("fsync", "full_page_writes"):
            if await db.fetchval("SELECT current_setting($1)", setting) == "off":
                logger.warning("a power cut may lose moves", postgres_setting=f"{setting} = off")


async def mend_after_move(db: asyncpg.Connection) -> None:
    """Call this on each new connection, which may lead to a copy in another cluster."""
    await db.execute(_MEND)


async def _upgrade(db: asyncpg.Connection, database: Database) -> None:
    async with db.transaction():
        # Replicas that start together take turns, and all but the first find nothing to do.
        await db.execute("SET LOCAL statement_timeout = 0")
        await db.execute("SELECT pg_advisory_xact_lock($1)", _UPGRADE_LOCK)
        found = await _format_of(db, database)
        # Running servers queue behind a step that waits for a table.
        await db.execute("SET LOCAL lock_timeout = '2s'")
        # IF NOT EXISTS would need the right to create a schema, even where one has been provided.
        if not await db.fetchval("SELECT true FROM pg_namespace WHERE nspname = 'turnhall'"):
            await db.execute("CREATE SCHEMA turnhall")
        for version in range(found + 1, FORMAT + 1):
            await db.execute(files(__package__).joinpath(f"format_{version}.sql").read_text())
        # Only now, because a publication refuses this while the table has no key.
        if found < FORMAT:
            await db.execute("UPDATE store SET format = $1", FORMAT)
            logger.info("store upgraded", format=FORMAT)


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
