"""Tells other replicas what has changed, and hears from them. It is only a hint.

PostgreSQL holds one lock, for the whole cluster, through every commit that notifies. So a
notification follows its write in a transaction of its own, which has nothing to sync.
"""

import asyncio
import secrets
from collections.abc import Callable, Iterable
from contextlib import suppress

import asyncpg

from turnhall_service.concurrency import Notifier
from turnhall_service.store.base import StoreUnavailable
from turnhall_service.store.postgres.connection import Connection
from turnhall_service.store.postgres.database import Database

_PING = 1.0
_SEND = "SELECT pg_notify('turnhall', payload) FROM unnest($1::text[]) AS payload"
_IDS_IN_PAYLOAD = 200
"""A payload holds under 8,000 bytes, a match's id has 32, and a topic 34."""
_MOST_UNSENT = 10_000

ANYTHING = "*"
"""Says that some notifications may have been lost."""


class Notifications(Connection):
    """A notification is its sender's name and then match ids and topics, with spaces between."""

    def __init__(self, database: Database, on_change: Callable[[str], None]) -> None:
        super().__init__(database, "notifications")
        self._on_change = on_change
        self.sender = secrets.token_hex(8)
        self._unsent: list[str] = []
        self._announced = Notifier()
        self._sending: asyncio.Task[None] | None = None

    async def start(self) -> None:
        await self._send()
        self._sending = asyncio.create_task(self._keep_sending())

    def announce(self, names: Iterable[str]) -> None:
        if len(self._unsent) < _MOST_UNSENT:
            self._unsent += names
            if len(self._unsent) >= _MOST_UNSENT:
                self._unsent.append(ANYTHING)
            self._announced.notify()

    async def close(self) -> None:
        if self._sending:
            self._sending.cancel()
            self._sending = None
            if self._unsent:
                with suppress(StoreUnavailable):
                    await self._send()
        await super().close()

    async def _keep_sending(self) -> None:
        """Send even when there is nothing to say: a dead connection looks like a quiet one."""
        while True:
            if not self._unsent:
                await self._announced.wait(_PING)
            try:
                await self._send()
            except StoreUnavailable:
                await asyncio.sleep(_PING)

    async def _send(self) -> None:
        ids = self._unsent.copy()
        starts = range(0, len(ids), _IDS_IN_PAYLOAD)
        payloads = [" ".join([self.sender, *ids[at : at + _IDS_IN_PAYLOAD]]) for at in starts]
        await self.fetch(_SEND, payloads)
        del self._unsent[: len(ids)]

    async def _prepare(self, connection: asyncpg.Connection) -> None:
        await super()._prepare(connection)
        await connection.add_listener("turnhall", self._hear)
        # Only now, so that whatever commits after the catching up has its notification heard.
        self._on_change(ANYTHING)

    def _hear(self, connection: object, pid: int, channel: str, payload: object) -> None:
        sender, _, names = str(payload).partition(" ")
        if sender != self.sender:
            for name in names.split():
                self._on_change(name)
