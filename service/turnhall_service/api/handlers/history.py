"""A match's past, and game records."""

import dataclasses

from turnhall.v1 import history_pb2 as pb
from turnhall_ruleset.hosting import RulesetFault
from turnhall_ruleset.hosting.records import BadRecord, read_record, write_record
from turnhall_service.api import answers, fields
from turnhall_service.api.call import Call
from turnhall_service.core.access import admit
from turnhall_service.core.creation import Plan
from turnhall_service.core.log import Player
from turnhall_service.core.recording import plan_of, record_of
from turnhall_service.core.refusal import Reason, Refusal
from turnhall_service.hall import opening
from turnhall_service.hall.hall import Answer
from turnhall_service.hall.watching import wait_for_more

_PAGE_BYTES = 1024 * 1024
"""A page ends once it passes this, to stay well within the 4 MiB that gRPC clients accept."""


async def list_updates(call: Call, request: pb.ListUpdatesRequest) -> pb.ListUpdatesResponse:
    size, wait = fields.page_size(request.page_size), fields.wait(request.wait)
    room = await call.hall.enter(request.match_id)
    admit(room.match, call.caller)
    room.match.check_reached(request.after_revision, "after_revision")
    await wait_for_more(call.hall, room, request.after_revision, wait)

    page, page_bytes = pb.ListUpdatesResponse(), 0
    match, revision = None, request.after_revision
    while revision < room.match.revision:
        revision += 1
        match = await room.at(revision, match)
        page.updates.append(answers.show(call, match, admit(room.match, call.caller)))
        page_bytes += page.updates[-1].ByteSize()
        if len(page.updates) == size or page_bytes > _PAGE_BYTES:
            break
    page.latest_revision = room.match.revision
    return page


async def export_match(call: Call, request: pb.ExportMatchRequest) -> pb.ExportMatchResponse:
    room = await call.hall.enter(request.match_id)
    match = room.match
    role = admit(match, call.caller)
    if match.outcome is None:
        why = "a record shows the seed and every move, so the game must be over"
        raise Refusal(Reason.MATCH_NOT_OVER, why)
    if match.setup.chosen_deal and not role.host:
        why = "the creator chose this deal, and others may still be playing it: send the host token"
        raise Refusal(Reason.HOST_REQUIRED, why)
    return pb.ExportMatchResponse(record=write_record(record_of(match.setup, room.entries)))


async def import_match(call: Call, request: pb.ImportMatchRequest) -> pb.ImportMatchResponse:
    call.check_lobby("importing a match")
    once = fields.secret_request_of(request, store_wide=True)

    async def attempt() -> Answer:
        record = read_record(request.record or request.record_file)
        plan = plan_of(record, call.hall.catalog)
        plan = dataclasses.replace(
            plan,
            players=_players(call, request, plan) if request.players else plan.players,
            settings=fields.settings(request.settings),
            labels=fields.labels(request.labels),
        )
        return await opening.open_recorded(call.hall, record, plan, once)

    try:
        answer = await opening.once(call.hall, once, attempt)
    except BadRecord as error:
        if isinstance(error.__cause__, RulesetFault):
            raise error.__cause__ from error.__cause__.__cause__
        raise Refusal(Reason.BAD_RECORD, str(error)) from None
    match, tokens, host_token = answers.new_match(call, answer, once)
    return pb.ImportMatchResponse(match=match, tokens=tokens, host_token=host_token)


def _players(call: Call, request: pb.ImportMatchRequest, plan: Plan) -> list[Player]:
    seats = len(plan.players)
    if len(request.players) != seats or not all(each.name or each.bot for each in request.players):
        raise Refusal(Reason.BAD_PLAYERS, f"the record needs {seats} players, each a name or a bot")
    return [fields.player(call, player, plan.ruleset) for player in request.players]
