"""The statements that find things."""

from collections.abc import Sequence

from turnhall_service.store.base import Query, Row
from turnhall_service.store.postgres.connection import Connection

_ROW = "SELECT number, id, revision, summary"
_LOGS = """
    SELECT (
        SELECT ARRAY(
            SELECT body FROM documents WHERE match = number AND revision >= first ORDER BY revision
        )
        FROM matches WHERE id = wanted_id AND summary IS NOT NULL
    )
    FROM unnest($1::text[], $2::bigint[]) WITH ORDINALITY AS wanted (wanted_id, first, place)
    ORDER BY place
"""


async def logs(
    connection: Connection, wanted: Sequence[tuple[str, int]]
) -> list[list[bytes] | None]:
    return [log for (log,) in await connection.fetch(_LOGS, *zip(*wanted, strict=True))]


async def match_of_request(connection: Connection, key: str) -> str | None:
    statement = "SELECT id FROM requests JOIN matches ON number = match WHERE key = $1"
    return next((str(found) for (found,) in await connection.fetch(statement, key)), None)


async def match_of_pool(connection: Connection, pool: str) -> str | None:
    statement = "SELECT id FROM matches WHERE pool = $1"
    return next((str(found) for (found,) in await connection.fetch(statement, pool)), None)


async def search(connection: Connection, query: Query, before: int | None, limit: int) -> list[Row]:
    if "\0" in query.ruleset + query.status:
        return []
    tagged = "EXISTS (SELECT FROM tags WHERE sha256(tag) = sha256(?) AND match = number)"
    filters: list[tuple[str, object]] = [
        ("ruleset = ?", query.ruleset),
        ("status = ?", query.status),
        ("? = ANY (movers)", query.mover.encode()),
        ("number < ?", before and min(before, 2**63 - 1)),
        *((tagged, tag.encode()) for tag in query.tags),
    ]
    clauses = ["listed" if query.listed_only else "summary IS NOT NULL"]
    values: list[object] = [limit]
    for clause, value in filters:
        if value:
            values.append(value)
            clauses.append(clause.replace("?", f"${len(values)}"))
    statement = f"{_ROW} FROM matches WHERE {' AND '.join(clauses)} ORDER BY number DESC LIMIT $1"
    return [Row(*row) for row in await connection.fetch(statement, *values)]


async def ids(connection: Connection, before: int | None) -> list[str]:
    statement = "SELECT id FROM matches WHERE number < $1"
    return [match_id for (match_id,) in await connection.fetch(statement, before or 2**63 - 1)]


async def idle(connection: Connection, since: int, limit: int) -> list[Row]:
    where = "flag_due_at IS NULL AND update_time < $1"
    statement = f"{_ROW} FROM matches WHERE {where} ORDER BY update_time LIMIT $2"
    return [Row(*row) for row in await connection.fetch(statement, since, limit)]
