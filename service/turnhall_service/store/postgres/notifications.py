"""Hears which matches other replicas have changed. A notification is only a hint."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress

import asyncpg

from turnhall_service.store.base import StoreUnavailable
from turnhall_service.store.postgres.connection import Connection
from turnhall_service.store.postgres.database import Database

_PING = 1.0


class Notifications(Connection):
    """A notification is the name of its sender and then match ids, with spaces between."""

    def __init__(self, database: Database) -> None:
        super().__init__(database, "notifications")
        self.sender = secrets.token_hex(8)
        self.on_change: Callable[[str | None], None] = lambda match_id: None
        self._pinging: asyncio.Task[None] | None = None

    async def start(self) -> None:
        await self._ping()
        self._pinging = asyncio.create_task(self._keep_pinging())

    async def close(self) -> None:
        if self._pinging:
            self._pinging.cancel()
        await super().close()

    async def _keep_pinging(self) -> None:
        """A connection that has died in silence looks like a quiet one, until it is asked."""
        while True:
            await asyncio.sleep(_PING)
            with suppress(StoreUnavailable):
                await self._ping()

    async def _ping(self) -> None:
        await self.fetch("SELECT 'listening'")

    async def _open(self) -> asyncpg.Connection:
        connection = await super()._open()
        try:
            await connection.add_listener("turnhall", self._hear)
        except BaseException:
            connection.terminate()
            raise
        # Only now, so that whatever commits after the catching up has its notification heard.
        self.on_change(None)
        return connection

    def _hear(self, connection: object, pid: int, channel: str, payload: object) -> None:
        sender, _, match_ids = str(payload).partition(" ")
        if sender != self.sender:
            for match_id in match_ids.split():
                self.on_change(match_id)
