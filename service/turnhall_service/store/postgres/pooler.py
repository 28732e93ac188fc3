"""Finds out whether a pooler lends each transaction a different session.

Nothing here sets anything or names a statement, since that would stay behind for other clients.
"""

from collections.abc import Awaitable, Callable

import asyncpg

_ROUNDS = 4


async def shares_sessions(
    one: asyncpg.Connection, connect: Callable[[], Awaitable[asyncpg.Connection]]
) -> bool:
    # A pooler makes up the process id that it gives a client at login.
    if await _session(one) == one.get_server_pid():
        return False
    other = await connect()
    try:
        # A pooler that lends the session last used gives both clients the same one. A pooler that
        # lends them in turn gives one client two.
        seen = {
            (connection is one, await _session(connection))
            for connection in (one, one, other) * _ROUNDS
        }
    finally:
        other.terminate()
    return len(seen) != 2 or len({session for _, session in seen}) != 2


async def _session(connection: asyncpg.Connection) -> int:
    statement = await connection.prepare("SELECT pg_backend_pid()", name="")
    return int(await statement.fetchval())
