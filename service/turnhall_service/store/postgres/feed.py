"""The change feed, which walks matches in the order of the transactions that last wrote them.

Transactions are numbered as they begin, but commit in any order. So besides the furthest place
that it has reached, a cursor keeps a place in each earlier transaction that was still open when
the walk passed it. Nothing is missed, and an open transaction holds nothing up.
"""

import re
from typing import NamedTuple

from turnhall_service.store.base import Row
from turnhall_service.store.postgres.connection import Connection

_PAGE = """
    SELECT store.id AS store_id, pg_current_snapshot()::text AS snapshot, page.*
    FROM store LEFT JOIN (
        (
            SELECT * FROM {changes}
            WHERE (change, number) > ($1::bigint, $2::bigint)
            ORDER BY change, number LIMIT $5
        )
        UNION ALL
        SELECT change, number, id, revision, summary
        FROM unnest($3::bigint[], $4::bigint[]) AS passed (in_change, after)
        JOIN {changes} ON change = in_change AND number > after
        ORDER BY change, number LIMIT $5
    ) AS page ON true
    ORDER BY change, number
"""
_ALL = _PAGE.format(changes="(SELECT change, number, id, revision, summary FROM matches) AS every")
_OWN = _PAGE.format(
    changes="""(
        SELECT feeds.change, match AS number, id, revision, summary
        FROM feeds JOIN matches ON number = match WHERE reader = $6
    ) AS own"""
)
_FOREIGN = "the cursor is not one of this store's"
_PLACE = re.compile("([0-9a-f]{1,15})(?:-([0-9a-f]{1,15}))?")


class Place(NamedTuple):
    change: int
    number: int = 0

    def __str__(self) -> str:
        return f"{self.change:x}-{self.number:x}" if self.number else f"{self.change:x}"


async def changes(
    connection: Connection, cursor: str, limit: int, reader: str
) -> tuple[list[Row], str]:
    owner, *parts = (cursor or ".0").split(".")
    *passed, furthest = _parse(parts)
    given = *furthest, [each.change for each in passed], [each.number for each in passed], limit
    found = await (
        connection.fetch(_OWN, *given, reader) if reader else connection.fetch(_ALL, *given)
    )
    # The id is read with each page, because a move or a restore changes it under running servers.
    store_id = found[0]["store_id"]
    if cursor and owner != store_id:
        raise ValueError(_FOREIGN)
    _, next_change, open_list = found[0]["snapshot"].split(":")
    if furthest.change >= int(next_change):
        raise ValueError("the cursor is ahead of the store, as after a restore from a backup")
    still_open = {int(change) for change in open_list.split(",") if change}
    rows = [Row(*row[-4:]) for row in found if row["id"] is not None]
    last = Place(found[-1]["change"], found[-1]["number"]) if rows else Place(0)

    kept = [place for place in passed if place.change in still_open]
    if len(rows) == limit:
        # The page was cut short, so what lies beyond its last row is still to come.
        unread = (each for each in passed if each not in kept and each.change >= last.change)
        kept += [max(place, last) for place in unread]
    kept += [Place(change) for change in still_open if furthest.change < change < last.change]
    return rows, ".".join([store_id, *map(str, sorted(kept)), str(max(furthest, last))])


async def end(connection: Connection) -> str:
    [(store_id, snapshot)] = await connection.fetch(
        "SELECT id, pg_current_snapshot()::text FROM store"
    )
    _, next_change, open_list = snapshot.split(":")
    still_open = sorted(Place(int(change)) for change in open_list.split(",") if change)
    return ".".join([store_id, *map(str, still_open), str(Place(int(next_change) - 1, 16**15 - 1))])


def _parse(parts: list[str]) -> list[Place]:
    spelt = [found for part in parts if (found := _PLACE.fullmatch(part))]
    places = [Place(int(found[1], 16), int(found[2] or "0", 16)) for found in spelt]
    in_order = [place.change for place in places] == sorted({place.change for place in places})
    if not parts or len(places) != len(parts) or not in_order:
        raise ValueError(_FOREIGN)
    return places
