"""The statements about users, their messages, and who is there."""

from collections.abc import Sequence

from turnhall_service.store.base import Conflict
from turnhall_service.store.people import MessageWrite, Sighting, UserWrite
from turnhall_service.store.postgres.connection import Connection

_BY_KEY = "SELECT body FROM user_keys JOIN users ON id = owner"
_USERS = f"""
    SELECT ({_BY_KEY} WHERE key = wanted)
    FROM unnest($1::text[]) WITH ORDINALITY AS asked (wanted, place) ORDER BY place
"""
_MATCHES_OF = """
    SELECT id FROM feeds JOIN matches ON number = match
    WHERE reader = $1 AND id > $2 AND summary IS NOT NULL ORDER BY id LIMIT $3
"""
# A message's row stays, so that its number is never given again.
_ERASE_MESSAGES = """
    WITH erased AS (
        UPDATE messages SET author = NULL, request = NULL, body = NULL WHERE author = $1
        RETURNING match
    )
    SELECT id FROM matches WHERE number IN (SELECT match FROM erased)
"""
_ERASE_TRACES = """
    WITH latest AS (DELETE FROM standings WHERE user_key = $2),
        past AS (DELETE FROM past_standings WHERE user_key = $2)
    DELETE FROM feeds WHERE reader = $1
"""
_MESSAGES = """
    SELECT number, body FROM messages
    WHERE match = (SELECT number FROM matches WHERE id = $1) AND number > $2 AND body IS NOT NULL
    ORDER BY number LIMIT $3
"""


async def secret(connection: Connection) -> bytes:
    [(found,)] = await connection.fetch("SELECT secret FROM store")
    return bytes(found)


async def users_by_key(connection: Connection, keys: Sequence[str]) -> list[bytes | None]:
    return [body for (body,) in await connection.fetch(_USERS, keys)]


async def users_by_prefix(connection: Connection, prefix: str, limit: int) -> list[bytes]:
    statement = f"{_BY_KEY} WHERE key >= $1 AND key < $2 LIMIT $3"
    return [body for (body,) in await connection.fetch(statement, prefix, f"{prefix}~", limit)]


async def save_user(connection: Connection, write: UserWrite) -> bool:
    given = write.id, write.version, write.document, write.keys
    [(saved,)] = await connection.fetch("SELECT save_user($1, $2, $3, $4)", *given)
    return bool(saved)


async def matches_of(connection: Connection, reader: str, after: str, limit: int) -> list[str]:
    return [match_id for (match_id,) in await connection.fetch(_MATCHES_OF, reader, after, limit)]


async def erase_messages(connection: Connection, author: str) -> list[str]:
    return [match_id for (match_id,) in await connection.fetch(_ERASE_MESSAGES, author)]


async def erase_traces(connection: Connection, person: str, user_key: str) -> None:
    await connection.fetch(_ERASE_TRACES, person, user_key)


async def add_message(connection: Connection, write: MessageWrite) -> tuple[int, bytes] | None:
    rows = await connection.fetch(
        "SELECT * FROM add_message($1, $2, $3, $4, $5, $6)",
        write.match_id,
        write.document,
        write.author or None,
        write.request_key,
        write.needed_keys,
        write.last_number,
    )
    for number, document in rows:
        return (number, document) if number else None
    raise Conflict


async def messages(
    connection: Connection, match_id: str, after: int, limit: int
) -> list[tuple[int, bytes]]:
    rows = await connection.fetch(_MESSAGES, match_id, after, limit)
    return [(number, body) for number, body in rows]


async def report(
    connection: Connection, replica: str, now: int, sightings: Sequence[Sighting]
) -> tuple[bool, bool]:
    """Return whether this replica was still known, and whether another has fallen silent."""
    columns = list(zip(*sightings, strict=True)) or [(), (), ()]
    statement = "SELECT * FROM report($1, $2, $3, $4, $5)"
    [(known, lost)] = await connection.fetch(statement, replica, now, *columns)
    return known, lost


async def sightings(
    connection: Connection, but_of: str, match_ids: Sequence[str]
) -> list[Sighting]:
    statement = (
        "SELECT match_id, seat, until FROM sightings WHERE match_id = ANY ($1) AND replica <> $2"
    )
    return [Sighting(*row) for row in await connection.fetch(statement, match_ids, but_of)]
