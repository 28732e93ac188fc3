"""Writes to store, and ways to look at what was stored."""

import asyncio
import resource
import time
from contextlib import contextmanager

from turnhall_service.store.base import Conflict, Query, Write

START = 1_800_000_000_000


class Wall:
    """A clock that moves only when told to."""

    def __init__(self):
        self.time = START

    def __call__(self):
        return self.time


def new(match_id, **fields):
    """Create a match, at revision 1."""
    return entry(match_id, 1, **{"first": 0, "documents": log(match_id, 1)} | fields)


def entry(match_id, revision, **fields):
    usual = {
        "first": revision,
        "documents": log(match_id, revision)[-1:],
        "summary": f"{match_id} at {revision}".encode(),
        "status": "playing",
        "ruleset": "noughts",
        "update_time": START,
    }
    return Write(match_id=match_id, **usual | fields)


def log(match_id, revision):
    return [f"{match_id}/{number}".encode() for number in range(revision + 1)]


async def together(store, *writes):
    """Submit writes as one group, and say of each whether it went in."""

    async def went_in(write):
        try:
            await store.write(write)
        except Conflict:
            return False
        return True

    return await asyncio.gather(*map(went_in, writes))


async def found(store, **filters):
    return [row.match_id for row in await store.search(Query(**filters), None, 1000)]


async def feed(store, cursor="", page=100):
    """Read the feed to its end. Return each id with its revision, and the cursor."""
    seen = []
    while True:
        rows, cursor = await store.changes(cursor, page)
        assert len(rows) <= page
        if not rows:
            return seen, cursor
        seen += [(row.match_id, row.revision) for row in rows]


async def until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, f"it did not come true in {seconds} s"
        await asyncio.sleep(0.02)


@contextmanager
def disk_refusing_writes(beyond=0):
    """Have the kernel refuse any write that is further than this into a file."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (beyond, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
