"""Playing and watching a match."""

import time
from collections.abc import AsyncIterator

from turnhall.v1 import match_pb2
from turnhall.v1 import play_pb2 as pb
from turnhall_service.api import fields, updates
from turnhall_service.api.call import Call
from turnhall_service.core.access import admit, identify
from turnhall_service.core.commands.ending import Resign
from turnhall_service.core.commands.offers import AnswerOffer, MakeOffer
from turnhall_service.core.creation import random_text
from turnhall_service.core.referee import Move, TakeHint
from turnhall_service.core.refusal import Reason, Refusal
from turnhall_service.engine.bot_pool import PoolFull
from turnhall_service.fairness import ACCOUNT
from turnhall_service.hall.watching import watch


async def get_match(call: Call, request: pb.GetMatchRequest) -> pb.GetMatchResponse:
    history = await call.hall.history(request.match_id)
    role = admit(history.match, call.caller)
    snapshot = await history.snapshot(history.match.revision)
    if not request.with_scene:
        return pb.GetMatchResponse(match=call.update_message(snapshot, role).match)
    update = match_pb2.Update.FromString(await call.update_with_scene(snapshot, role))
    return pb.GetMatchResponse(match=update.match)


async def make_move(call: Call, request: pb.MakeMoveRequest) -> bytes:
    move = Move(fields.move(request.move), request.seen_revision)
    return await call.submit(request.match_id, move, fields.request_of(request))


async def watch_match(
    call: Call, request: pb.WatchMatchRequest
) -> AsyncIterator[pb.WatchMatchResponse | bytes]:
    after = request.after_revision if request.HasField("after_revision") else None
    stream = watch(
        call.hall,
        request.match_id,
        call.caller,
        after,
        stay_on=request.stay_on,
        early_heartbeat=request.early_heartbeat,
    )
    async for seen in stream:
        if seen is None:
            yield pb.WatchMatchResponse(heartbeat_time=updates.timestamp(call.clock.now().time))
        else:
            yield await call.update_with_scene(*seen) if request.with_scene else call.update(*seen)
        # A watcher that waits must not keep a revision in memory.
        del seen


async def suggest_move(call: Call, request: pb.SuggestMoveRequest) -> pb.SuggestMoveResponse:
    history = await call.hall.history(request.match_id)
    match = history.match
    role = identify(match, call.caller)
    position = (await history.snapshot(match.revision)).position
    # Judged before the bot thinks, to refuse at once, and again after, to go on the record.
    hint = TakeHint(seen_revision=match.revision)
    hint.rule(match, role)
    assert position is not None
    sight = position.sight(role.seat)
    if not (sight.moves or sight.forms or sight.partial):
        raise Refusal(Reason.NOT_YOUR_TURN, "you have no move just now")
    bot = match.ruleset.bot_named(request.bot or "best")
    place = time.monotonic() + ACCOUNT.get().pay_for_bot(match.ruleset.bot_seconds[bot])
    try:
        choice = await call.engine.suggest(match.setup, match.moves, role.own_seat(), bot, place)
    except PoolFull:
        raise Refusal(Reason.BUSY, "the bots' queue is full; ask again in a moment") from None
    await call.hall.submit(match.id, call.caller, hint)
    move = match_pb2.Move(notation=choice.notation)
    if choice.form:
        move.form.MergeFrom(match_pb2.FilledForm(name=choice.form.name, values=choice.form.values))
    if choice.detail:
        move.detail.MergeFromString(updates.packed_any(choice.detail))
    return pb.SuggestMoveResponse(move=move)


async def resign(call: Call, request: pb.ResignRequest) -> bytes:
    return await call.submit(request.match_id, Resign(), fields.request_of(request))


async def make_offer(call: Call, request: pb.MakeOfferRequest) -> bytes:
    kinds = {number: kind for kind, number in updates.OFFER_KINDS.items()}
    if request.kind not in kinds:
        raise fields.bad("an offer's kind must be a draw, a takeback or a rematch")
    offer = MakeOffer(kinds[request.kind], random_text())
    return await call.submit(request.match_id, offer, fields.request_of(request))


async def answer_offer(call: Call, request: pb.AnswerOfferRequest) -> bytes:
    if request.offer_revision < 1:
        raise fields.bad("the request needs an offer_revision, from one of the match's offers")
    answer = AnswerOffer(request.offer_revision, request.accept, random_text())
    return await call.submit(request.match_id, answer, fields.request_of(request))
