"""Playing and watching a match."""

import time
from collections.abc import AsyncGenerator
from typing import TypeAlias

from turnhall.v1 import match_pb2
from turnhall.v1 import play_pb2 as pb
from turnhall_service.api import fields, updates
from turnhall_service.api.call import Call
from turnhall_service.api.handlers.chat import chat_message
from turnhall_service.concurrency import merged
from turnhall_service.core.access import identify
from turnhall_service.core.commands.ending import Resign
from turnhall_service.core.commands.offers import AnswerOffer, MakeOffer, WithdrawOffer
from turnhall_service.core.creation import random_text
from turnhall_service.core.referee import Move, TakeHint
from turnhall_service.core.refusal import Reason, Refusal
from turnhall_service.engine.bot_pool import PoolFull
from turnhall_service.fairness import ACCOUNT
from turnhall_service.hall.watching import watch

_Responses: TypeAlias = AsyncGenerator[pb.WatchMatchResponse | bytes, None]


async def get_match(call: Call, request: pb.GetMatchRequest) -> pb.GetMatchResponse:
    history = await call.hall.history(request.match_id)
    role = call.hall.admit(history.match, call.caller)
    snapshot = await history.snapshot(history.match.revision)
    update = await call.update_as_asked(snapshot, role, request.with_scene)
    answer = pb.GetMatchResponse(match=match_pb2.Update.FromString(update).match)
    if request.with_presence:
        answer.presence.CopyFrom(
            match_pb2.Presence(seats=await call.presence.seats(snapshot.match))
        )
    return answer


async def make_move(call: Call, request: pb.MakeMoveRequest) -> bytes:
    move = Move(fields.move(request.move), request.seen_revision)
    return await call.submit(request.match_id, move, fields.request_of(request))


def watch_match(call: Call, request: pb.WatchMatchRequest) -> _Responses:
    others = []
    if request.with_presence:
        others.append(_presence(call, request.match_id))
    if request.HasField("after_message"):
        others.append(
            _messages(call, request.match_id, fields.after_message(request.after_message))
        )
    # The others begin after the first response, so that must not be waited for.
    revisions = _revisions(call, request, request.early_heartbeat or bool(others))
    return merged(revisions, *others) if others else revisions


async def _revisions(
    call: Call, request: pb.WatchMatchRequest, early_heartbeat: bool
) -> _Responses:
    after = request.after_revision if request.HasField("after_revision") else None
    with call.presence.visit(request.match_id) as visit:
        stream = watch(
            call.hall,
            request.match_id,
            call.caller,
            after,
            stay_on=request.stay_on,
            early_heartbeat=early_heartbeat,
            on_role=visit.take,
        )
        async for seen in stream:
            if seen is None:
                yield pb.WatchMatchResponse(heartbeat_time=updates.timestamp(call.clock.now().time))
            else:
                yield await call.update_as_asked(*seen, request.with_scene)
            # A watcher that waits must not keep a revision in memory.
            del seen


async def _presence(call: Call, match_id: str) -> _Responses:
    async for seats in call.presence.follow(call.hall, match_id):
        yield pb.WatchMatchResponse(presence=match_pb2.Presence(seats=seats))


async def _messages(call: Call, match_id: str, after: int) -> _Responses:
    async for page in call.chat.follow(match_id, call.caller, after, fields.LARGEST_PAGE, 0):
        if page:
            yield pb.WatchMatchResponse(messages=[chat_message(*each) for each in page])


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
    answer = AnswerOffer(_offer_revision(request.offer_revision), request.accept, random_text())
    return await call.submit(request.match_id, answer, fields.request_of(request))


async def withdraw_offer(call: Call, request: pb.WithdrawOfferRequest) -> bytes:
    withdrawal = WithdrawOffer(_offer_revision(request.offer_revision))
    return await call.submit(request.match_id, withdrawal, fields.request_of(request))


def _offer_revision(given: int) -> int:
    if given < 1:
        raise fields.bad("the request needs an offer_revision, from one of the match's offers")
    return given
