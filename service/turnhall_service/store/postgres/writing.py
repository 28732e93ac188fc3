"""The statements that change things. Each is a whole transaction, so no lock waits on a replica."""

from collections.abc import Sequence

from turnhall_service.core.log import Moment
from turnhall_service.store.base import Heartbeat, Job, Write
from turnhall_service.store.postgres.connection import Connection

_APPEND = "SELECT append($1, $2, $3::addition[], $4), time_now($4), downtime FROM store"
_DELETE = """
    SELECT erase($1, $2),
        ARRAY(SELECT reader FROM feeds JOIN matches ON number = match WHERE id = $1)
"""
_CLAIM = """
    WITH due AS MATERIALIZED (
        SELECT number FROM matches
        WHERE {column}_due_at <= (SELECT now - downtime_at(store, now) FROM store, time_now($1) now)
            -- A claim that lasts longer than a lease was made before the clock stepped back.
            AND ({column}_claimed_until IS NULL OR {column}_claimed_until <= now()
                OR {column}_claimed_until > clock_timestamp() + make_interval(secs => $3))
        ORDER BY {column}_due_at LIMIT $2
        FOR NO KEY UPDATE SKIP LOCKED
    ), claimed AS (
        UPDATE matches SET {column}_claimed_until = now() + make_interval(secs => $3)
        WHERE number = ANY (ARRAY(SELECT number FROM due))
        RETURNING id, {column}_due_at AS due_at
    )
    SELECT id FROM claimed ORDER BY due_at
"""


async def append(
    connection: Connection, batch: Sequence[tuple[Write, Heartbeat]], fake_time: int | None
) -> tuple[list[bool], Moment]:
    """Return whether each write went in, and the database's time."""
    writes = [_fields(write, beat) for write, beat in batch]
    sequels = [write.sequel and _fields(write.sequel, beat) for write, beat in batch]
    additions = [
        _addition(place, each)
        for place, (write, _) in enumerate(batch, start=1)
        for each in (write, write.sequel)
        if each and (each.readers or each.needed_keys or each.rewritten or each.outbox)
    ]
    [(stored, time, downtime)] = await connection.fetch(
        _APPEND, writes, sequels, additions, fake_time
    )
    return stored, Moment(time, downtime)


async def delete(connection: Connection, match_id: str, revision: int) -> list[str] | None:
    """Return the readers whose feeds now show it as deleted, or `None` on a conflict."""
    [(erased, readers)] = await connection.fetch(_DELETE, match_id, revision)
    return readers if erased else None


async def claim(
    connection: Connection, job: Job, limit: int, lease: float, fake_time: int | None
) -> list[str]:
    rows = await connection.fetch(_CLAIM.format(column=job.column), fake_time, limit, lease)
    return [match_id for (match_id,) in rows]


def _addition(place: int, write: Write) -> tuple[object, ...]:
    numbers = [number for number, _ in write.rewritten]
    documents = [document for _, document in write.rewritten]
    return place, write.match_id, write.readers, write.needed_keys, numbers, documents, write.outbox


def _fields(write: Write, beat: Heartbeat) -> dict[str, object]:
    """Fill in the database's type `write` by name, so that a later format may add to it."""
    return {
        "id": write.match_id,
        "first": write.first,
        "documents": write.documents,
        "summary": write.summary,
        "status": write.status,
        "ruleset": write.ruleset,
        "update_time": write.update_time,
        "listed": write.listed,
        "movers": [mover.encode() for mover in write.movers] if write.movers else None,
        "tags": None if write.tags is None else [tag.encode() for tag in write.tags],
        "pool": write.pool,
        "flag_due_at": write.timeout_due_at,
        "bot_due_at": write.bot_due_at,
        "request_key": write.request_key or None,
        "beat_time": beat.time,
        "downtime": beat.downtime if write.downtime is None else write.downtime,
    }
