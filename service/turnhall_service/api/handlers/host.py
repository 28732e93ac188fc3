"""What only the host or the operator may do."""

from collections.abc import AsyncIterator

from turnhall.v1 import host_pb2 as pb
from turnhall.v1.match_pb2 import MatchSummary
from turnhall_service.api import fields, updates
from turnhall_service.api.call import Call
from turnhall_service.api.tokens import seat_token
from turnhall_service.core.access import Role
from turnhall_service.core.commands.ending import Abort
from turnhall_service.core.commands.seating import ReplaceToken, SeatBot, Start
from turnhall_service.fairness import in_slices
from turnhall_service.hall import watching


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
    changes, cursor = await _changes(call, request.cursor, size, wait)
    return pb.ListChangesResponse(changes=changes, cursor=cursor)


async def watch_changes(
    call: Call, request: pb.WatchChangesRequest
) -> AsyncIterator[pb.WatchChangesResponse]:
    cursor, wait = request.cursor, 0.0
    while True:
        changes, cursor = await _changes(call, cursor, fields.LARGEST_PAGE, wait)
        wait = watching.HEARTBEAT
        yield pb.WatchChangesResponse(changes=changes, cursor=cursor)


async def _changes(
    call: Call, cursor: str, size: int, wait: float
) -> tuple[list[MatchSummary], str]:
    call.policy.check_operator(call.caller, "the change feed")
    rows, cursor = await watching.wait_for_changes(call.hall, call.feed, cursor, size, wait)
    downtime = call.clock.now().downtime
    return [
        updates.summary(row, Role(operator=True), downtime) async for row in in_slices(rows)
    ], cursor
