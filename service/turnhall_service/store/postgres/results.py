"""The statements about the outbox and the leaderboards."""

import math
from collections.abc import Sequence

from turnhall_service.store.postgres.connection import Connection
from turnhall_service.store.results import Posting, Standing

_TAKE = """
    WITH due AS MATERIALIZED (
        SELECT * FROM outbox WHERE queue = $1 AND due_at <= $2 ORDER BY due_at LIMIT $3
        FOR NO KEY UPDATE SKIP LOCKED
    ), leased AS (
        UPDATE outbox SET due_at = $2 + $4 WHERE id = ANY (ARRAY(SELECT id FROM due))
    )
    SELECT * FROM due ORDER BY due_at
"""
_SETTLE = """
    WITH removed AS (DELETE FROM outbox WHERE id = ANY ($1))
    UPDATE outbox SET due_at = new.due_at, failures = new.failures
    FROM unnest($2::text[], $3::bigint[], $4::integer[]) AS new (id, due_at, failures)
    WHERE outbox.id = new.id
"""
_DROP = """
    WITH dropped AS (
        DELETE FROM outbox WHERE id = ANY (ARRAY(
            SELECT id FROM outbox WHERE queue = $1 ORDER BY failures, due_at DESC OFFSET $2
        ))
        RETURNING id
    )
    SELECT count(*) FROM dropped
"""
_REWRITE = """
    UPDATE outbox SET body = after
    FROM unnest($1::text[], $2::bytea[], $3::bytea[]) AS changes (posting, before, after)
    WHERE id = posting AND body = before
"""
_STANDINGS = """
    SELECT standings.* FROM unnest($1::text[], $2::text[]) AS wanted (on_board, of_user)
    JOIN standings ON board = on_board AND user_key = of_user
"""
# With the limit as a parameter, a large table would have this planned anew at each call.
# The inner limit makes it look up one user for each line, and never join whole tables.
_LEADERS = """
    SELECT standings.*, found.body FROM standings, LATERAL (
        SELECT body FROM user_keys JOIN users ON id = owner WHERE key = user_key LIMIT 1
    ) AS found
    WHERE board = $1 AND (score, user_key) < ($2, $3)
    ORDER BY score DESC, user_key DESC LIMIT {limit:d}
"""
_PAST = """
    SELECT * FROM past_standings WHERE board = $1 AND user_key = $2 AND games < $3
    ORDER BY games DESC LIMIT $4
"""


async def take(db: Connection, queue: str, now: int, limit: int, lease: int) -> list[Posting]:
    return [Posting(*row) for row in await db.fetch(_TAKE, queue, now, limit, lease)]


async def settle(db: Connection, removed: Sequence[Posting], retried: Sequence[Posting]) -> None:
    columns = ([getattr(each, name) for each in retried] for name in ("id", "due_at", "failures"))
    await db.fetch(_SETTLE, [each.id for each in removed], *columns)


async def trim(db: Connection, queue: str, most: int) -> tuple[int, int]:
    [(count,)] = await db.fetch("SELECT count(*) FROM outbox WHERE queue = $1", queue)
    if count <= most:
        return count, 0
    [(dropped,)] = await db.fetch(_DROP, queue, most)
    return most, dropped


async def postings_with(db: Connection, text: bytes) -> list[Posting]:
    statement = "SELECT * FROM outbox WHERE position($1 IN body) > 0"
    return [Posting(*row) for row in await db.fetch(statement, text)]


async def rewrite(db: Connection, changes: Sequence[tuple[Posting, bytes]]) -> None:
    rows = [(old.id, old.document, new) for old, new in changes]
    await db.fetch(_REWRITE, *zip(*rows, strict=True))


async def count(db: Connection, postings: Sequence[Posting], new: Sequence[Standing]) -> bool:
    ids = [each.id for each in postings]
    [(counted,)] = await db.fetch("SELECT count_results($1, $2)", ids, new)
    return bool(counted)


async def standings(db: Connection, wanted: Sequence[tuple[str, str]]) -> list[Standing]:
    boards, keys = [board for board, _ in wanted], [key for _, key in wanted]
    return [Standing(*row) for row in await db.fetch(_STANDINGS, boards, keys)]


async def leaders(
    db: Connection, board: str, after: tuple[float, str] | None, limit: int
) -> list[tuple[Standing, bytes]]:
    rows = await db.fetch(_LEADERS.format(limit=limit), board, *(after or (math.inf, "")))
    return [(Standing(*row[:-1]), row[-1]) for row in rows]


async def ahead_of(db: Connection, board: str, score: float) -> int:
    statement = "SELECT count(*) FROM standings WHERE board = $1 AND score > $2"
    [(ahead,)] = await db.fetch(statement, board, score)
    return int(ahead)


async def past_standings(
    db: Connection, board: str, user_key: str, before: int, limit: int
) -> list[Standing]:
    return [Standing(*row) for row in await db.fetch(_PAST, board, user_key, before, limit)]


async def standings_after(db: Connection, match_id: str) -> list[Standing]:
    statement = "SELECT * FROM past_standings WHERE match_id = $1"
    return [Standing(*row) for row in await db.fetch(statement, match_id)]
