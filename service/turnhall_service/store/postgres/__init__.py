"""The shared store: one PostgreSQL database, which any number of replicas write."""

from turnhall_service.store.postgres.store import PostgresStore

__all__ = ["PostgresStore"]
