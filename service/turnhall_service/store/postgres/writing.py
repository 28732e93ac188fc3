"""The statements that change things. Each is a whole transaction, so no lock waits on a replica."""

from collections.abc import Sequence

from turnhall_service.store.base import Chore, Write
from turnhall_service.store.postgres.line import Line
from turnhall_service.store.uptime import Heartbeat

_CLAIM = """
    WITH due AS MATERIALIZED (
        SELECT number FROM matches
        WHERE {chore}_due_at <= (SELECT now - downtime_at(store, now) FROM store, time_now($1) now)
            AND ({chore}_claimed_until IS NULL OR {chore}_claimed_until <= now())
        ORDER BY {chore}_due_at LIMIT $2
        FOR NO KEY UPDATE SKIP LOCKED
    ), claimed AS (
        UPDATE matches SET {chore}_claimed_until = now() + make_interval(secs => $3)
        WHERE number = ANY (ARRAY(SELECT number FROM due))
        RETURNING id, {chore}_due_at AS due_at
    )
    SELECT id FROM claimed ORDER BY due_at
"""


async def append(
    line: Line, batch: Sequence[tuple[Write, Heartbeat]], sender: str, stand_in: int | None
) -> list[bool]:
    writes = [_fields(write, beat) for write, beat in batch]
    sequels = [write.sequel and _fields(write.sequel, beat) for write, beat in batch]
    [(stored,)] = await line.fetch(
        "SELECT append($1, $2, $3, $4)", writes, sequels, sender, stand_in
    )
    return list(stored)


async def delete(line: Line, match_id: str, revision: int, sender: str) -> bool:
    [(erased,)] = await line.fetch("SELECT erase($1, $2, $3)", match_id, revision, sender)
    return bool(erased)


async def claim(
    line: Line, chore: Chore, limit: int, lease: float, stand_in: int | None
) -> list[str]:
    rows = await line.fetch(_CLAIM.format(chore=chore), stand_in, limit, lease)
    return [match_id for (match_id,) in rows]


def _fields(write: Write, beat: Heartbeat) -> tuple[object, ...]:
    """In the order of the database's type `write`."""
    return (
        write.match_id,
        write.first,
        write.documents,
        write.summary,
        write.status,
        write.ruleset,
        write.update_time,
        write.listed,
        [mover.encode() for mover in write.movers] if write.movers else None,
        None if write.tags is None else [tag.encode() for tag in write.tags],
        write.pool,
        write.flag_due_at,
        write.bot_due_at,
        write.request_key or None,
        beat.time,
        beat.downtime,
    )
