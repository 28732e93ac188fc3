"""What only the host may do, and the change feed."""

from collections.abc import AsyncGenerator
from contextlib import aclosing

from turnhall.v1 import host_pb2 as pb
from turnhall.v1.match_pb2 import MatchSummary
from turnhall_service.api import fields
from turnhall_service.api.call import Call
from turnhall_service.api.summaries import in_feed
from turnhall_service.api.tokens import seat_token
from turnhall_service.core.commands.ending import Abort
from turnhall_service.core.commands.seating import ReplaceToken, SeatBot, Start
from turnhall_service.core.refusal import Reason, Refusal
from turnhall_service.core.users import person_key
from turnhall_service.fairness import in_slices
from turnhall_service.hall.watching import HEARTBEAT, SLOW_POLL, follow
from turnhall_service.store.topics import feed_topic

_USERS_HEARTBEAT = 28.0
"""It is all that an idle user costs. With 14 seconds, 10,000 of them slowed moves by an eighth."""
_OPERATORS_POLL = 1.0


async def seat_bot(call: Call, request: pb.SeatBotRequest) -> bytes:
    command = SeatBot(request.bot, request.seat if request.HasField("seat") else None)
    return await call.submit(request.match_id, command, fields.request_of(request))


async def start_match(call: Call, request: pb.StartMatchRequest) -> bytes:
    return await call.submit(request.match_id, Start(), fields.request_of(request))


async def replace_token(call: Call, request: pb.ReplaceTokenRequest) -> pb.ReplaceTokenResponse:
    once = fields.secret_request_of(request)
    command = ReplaceToken(request.seat, once.id)
    answer = await call.hall.submit(request.match_id, call.caller, command, once)
    shown = call.update_message(answer.snapshot, answer.role)
    token = seat_token(answer, once, request.seat, answer.snapshot.match.revision)
    return pb.ReplaceTokenResponse(match=shown.match, events=shown.events, token=token)


async def abort_match(call: Call, request: pb.AbortMatchRequest) -> bytes:
    return await call.submit(request.match_id, Abort(), fields.request_of(request))


async def delete_match(call: Call, request: pb.DeleteMatchRequest) -> pb.DeleteMatchResponse:
    await call.hall.delete(request.match_id, call.caller)
    return pb.DeleteMatchResponse()


async def list_changes(call: Call, request: pb.ListChangesRequest) -> pb.ListChangesResponse:
    size, wait = fields.page_size(request.page_size), fields.wait(request.wait)
    async with aclosing(_pages(call, request, size, wait)) as pages:
        page = await anext(pages)
    return pb.ListChangesResponse(changes=page.changes, cursor=page.cursor)


def watch_changes(
    call: Call, request: pb.WatchChangesRequest
) -> AsyncGenerator[pb.WatchChangesResponse, None]:
    return _pages(call, request, fields.LARGEST_PAGE, first_wait=0)


async def _pages(
    call: Call,
    request: pb.ListChangesRequest | pb.WatchChangesRequest,
    size: int,
    first_wait: float,
) -> AsyncGenerator[pb.WatchChangesResponse, None]:
    """A user's feed has a topic of its own, and so costs nothing when others move."""
    if user := call.caller.user:
        reader = person_key(user)
        notifier, wait, poll = call.topics[feed_topic(reader)], _USERS_HEARTBEAT, SLOW_POLL
    else:
        call.policy.check_operator(call.caller, "the change feed, but for a user's own,")
        reader, notifier, wait, poll = "", call.hall.changed, HEARTBEAT, _OPERATORS_POLL
    cursor = request.cursor or (await call.feed.end_of_changes() if request.from_now else "")

    async def look() -> list[MatchSummary]:
        nonlocal cursor
        try:
            rows, cursor = await call.feed.changes(cursor, size, reader)
        except ValueError as error:
            raise Refusal(Reason.BAD_PAGE_TOKEN, f"{error}; start again without one") from None
        downtime = call.clock.now().downtime
        return (
            [in_feed(row, call.caller, downtime) async for row in in_slices(rows)] if rows else []
        )

    async for changes in follow(
        call.hall, notifier, look, first_wait=first_wait, wait=wait, poll=poll
    ):
        yield pb.WatchChangesResponse(changes=changes, cursor=cursor)
