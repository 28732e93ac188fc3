"""A match's past, and game records."""

import dataclasses

from msgspec.structs import replace

from turnhall.v1 import history_pb2 as pb
from turnhall_ruleset.hosting.records import BadRecord, Record, read_by_lines, write_record
from turnhall_service.api import fields
from turnhall_service.api.call import Call
from turnhall_service.api.players import host_of, players_of
from turnhall_service.api.tokens import new_match
from turnhall_service.core.access import Role
from turnhall_service.core.creation import Plan
from turnhall_service.core.days import end_of
from turnhall_service.core.log import Player
from turnhall_service.core.match import Match, Snapshot
from turnhall_service.core.recording import plan_of, record_of
from turnhall_service.core.refusal import Reason, Refusal
from turnhall_service.engine.engine import RulesFailed
from turnhall_service.fairness import ACCOUNT, in_slices, pause
from turnhall_service.hall.hall import Answer
from turnhall_service.hall.history import History
from turnhall_service.hall.watching import wait_for_more

_PAGE_BYTES = 1024 * 1024
"""A page ends once it passes this, to stay well within the 4 MiB that gRPC clients accept."""


async def list_updates(call: Call, request: pb.ListUpdatesRequest) -> pb.ListUpdatesResponse:
    size, wait = fields.page_size(request.page_size), fields.wait(request.wait)
    room = call.hall.room(request.match_id)
    role = _check_start((await call.hall.history(room.id)).match, call, request.after_revision)
    with call.presence.visit(room.id, polling=True) as visit:
        if wait:
            visit.take(role)
        await wait_for_more(call.hall, room, request.after_revision, wait)

    history = await room.history()
    # One who waits is following the game, and must not take a failure for an update with no view.
    with_views = await _has_rules(history, or_fail=wait > 0)
    page, page_bytes, snapshot = pb.ListUpdatesResponse(), 0, None
    for revision in range(request.after_revision + 1, history.match.revision + 1):
        if with_views:
            snapshot = await history.snapshot(revision, snapshot)
        else:
            await pause()
            snapshot = Snapshot(history.match_at(revision, snapshot), None)
        role = call.hall.admit(history.match, call.caller)
        update = await call.update_as_asked(snapshot, role, request.with_scene)
        page.updates.add().MergeFromString(update)
        page_bytes += len(update)
        if len(page.updates) == size or page_bytes > _PAGE_BYTES:
            break
    page.latest_revision = history.match.revision
    return page


def _check_start(match: Match, call: Call, after_revision: int) -> Role:
    role = call.hall.admit(match, call.caller)
    match.check_reached(after_revision, "after_revision")
    return role


async def _has_rules(history: History, or_fail: bool) -> bool:
    try:
        await history.check()
    except Refusal as refusal:
        if refusal.reason is Reason.SHUTTING_DOWN or (or_fail and isinstance(refusal, RulesFailed)):
            raise
        return False
    return True


async def export_match(call: Call, request: pb.ExportMatchRequest) -> pb.ExportMatchResponse:
    history = await call.hall.history(request.match_id)
    match = history.match
    role = call.hall.admit(match, call.caller)
    if match.outcome is None and not role.operator:
        why = "a record shows the seed and every move, so the game must be over"
        raise Refusal(Reason.MATCH_NOT_OVER, why)
    if match.setup.day and call.clock.now().time < end_of(match.setup.day):
        why = "a record shows the seed, so that of a daily deal is given once its day is over"
        raise Refusal(Reason.MATCH_NOT_OVER, why)
    if match.setup.chosen_deal and not role.host:
        why = "the creator chose this deal, and others may still be playing it: send the host token"
        raise Refusal(Reason.HOST_REQUIRED, why)
    entries = [entry async for entry in in_slices(history.entries())]
    record = record_of(match.setup, entries)
    await pause()
    return pb.ExportMatchResponse(record=write_record(record))


async def import_match(call: Call, request: pb.ImportMatchRequest) -> pb.ImportMatchResponse:
    once = fields.store_wide_request_of(call, request)

    async def attempt() -> Answer:
        if request.settings.rated:
            raise fields.bad("an imported match has a chosen deal and moves, and cannot be rated")
        ACCOUNT.get().check_quotas()
        record = await _read(request.record or request.record_file)
        plan = plan_of(record, call.engine.rulesets)
        plan = dataclasses.replace(
            plan,
            players=await _players(call, request, plan) if request.players else plan.players,
            host=host_of(call),
            settings=fields.settings(request.settings),
            labels=fields.labels(request.labels),
        )
        return await call.lobby.import_record(record, plan, once)

    try:
        async with ACCOUNT.get().import_lock():
            answer = await call.lobby.once(once, attempt)
    except BadRecord as error:
        if isinstance(error.__cause__, RulesFailed):
            raise error.__cause__ from None
        raise Refusal(Reason.BAD_RECORD, str(error)) from None
    match, tokens, host_token = new_match(call, answer, once)
    return pb.ImportMatchResponse(match=match, tokens=tokens, host_token=host_token)


async def _read(source: bytes | str) -> Record:
    [record] = [each async for each in in_slices(read_by_lines(source)) if each]
    return record


async def _players(call: Call, request: pb.ImportMatchRequest, plan: Plan) -> list[Player]:
    seats = len(plan.players)
    fits = len(request.players) == seats
    players = await players_of(call, request.players, plan.ruleset) if fits else []
    if not (fits and all(each.seated for each in players)):
        raise Refusal(Reason.BAD_PLAYERS, f"the record needs {seats} players, each a name or a bot")
    if any(player.options for player in request.players):
        raise Refusal(Reason.BAD_PLAYERS, "the players' options come from the record")
    return [
        replace(given, options=recorded.options)
        for given, recorded in zip(players, plan.players, strict=True)
    ]
