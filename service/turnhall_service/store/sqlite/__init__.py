"""The embedded store: one SQLite file, which one server writes."""

from turnhall_service.store.sqlite.store import SqliteStore

__all__ = ["SqliteStore"]
