"""Requests that come without a match id, and so must be recognised across the whole store."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from msgspec.structs import replace

from turnhall_ruleset.hosting.records import Record
from turnhall_service.core.access import SPECTATOR, Caller
from turnhall_service.core.commands.ending import Abort
from turnhall_service.core.commands.seating import Join
from turnhall_service.core.creation import Luck, Plan, create
from turnhall_service.core.log import Entry
from turnhall_service.core.match import Match
from turnhall_service.core.recording import play_record
from turnhall_service.core.refusal import Reason, Refusal
from turnhall_service.core.tokens import Mint, Request
from turnhall_service.hall.hall import ATTEMPTS, Answer, Hall
from turnhall_service.hall.pacing import paced
from turnhall_service.store.base import Conflict, StoreUnavailable

_TABLE_GONE = {Reason.SEAT_TAKEN, Reason.MATCH_OVER, Reason.MATCH_NOT_FOUND}
_TABLE_STUCK = {Reason.LIMIT_REACHED, Reason.RULESET_DRIFTED}


async def once(hall: Hall, request: Request, attempt: Callable[[], Awaitable[Answer]]) -> Answer:
    """Try a request until it has no conflict, or give a repeated one its first answer.

    Repeats are rare, and the store turns each into a conflict, so only a failure is looked up.
    """
    for _ in range(ATTEMPTS):
        try:
            return await attempt()
        except StoreUnavailable:
            raise
        except Exception as failure:
            if first := await _first_answer(hall, request):
                return first
            if not isinstance(failure, Conflict):
                raise
    raise StoreUnavailable


async def _first_answer(hall: Hall, request: Request) -> Answer | None:
    receipt = request.receipt()
    if (match_id := await hall.store.find_request(receipt.key)) is None:
        return None
    room = await hall.enter(match_id)
    return Answer(await room.made_by(receipt), room.match, SPECTATOR)


async def open_match(hall: Hall, plan: Plan, request: Request) -> Answer:
    luck = Luck()
    match = create(plan, luck, hall.store.now(), Mint(request.id, luck.salt), request.receipt())
    return await _added(hall, [match.entry], match)


async def open_recorded(hall: Hall, record: Record, plan: Plan, request: Request) -> Answer:
    luck, entries = Luck(), []
    revisions = play_record(record, plan, luck, hall.store.now(), Mint(request.id, luck.salt))
    async for match in paced(revisions):
        entries.append(match.entry)
    entries[-1] = replace(entries[-1], receipt=request.receipt())
    return await _added(hall, entries, replace(match, entry=entries[-1]))


async def sit_in_pool(hall: Hall, plan: Plan, request: Request) -> Answer:
    """Seat the plan's first player. The store lets only one table wait in a pool at a time."""
    if first := await _first_answer(hall, request):
        return first
    match_id = await hall.store.find_pool(plan.pool)
    if match_id is None:
        return await open_match(hall, plan, request)
    try:
        return await hall.submit(match_id, Caller(), Join(plan.players[0], request.id), request)
    except Refusal as refusal:
        if refusal.reason in _TABLE_STUCK:
            # A pool's table has no host, and while it waits no other can open.
            with suppress(Refusal):
                await hall.submit(match_id, Caller(service=True), Abort())
        elif refusal.reason not in _TABLE_GONE:
            raise
        raise Conflict from None


async def _added(hall: Hall, entries: list[Entry], match: Match) -> Answer:
    await hall.add(entries, match)
    return Answer(match, match, SPECTATOR)
