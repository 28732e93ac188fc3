"""Playing and watching a match."""

from collections.abc import AsyncIterator

from turnhall.v1 import match_pb2
from turnhall.v1 import play_pb2 as pb
from turnhall_service.api import answers, fields, parts, showing
from turnhall_service.api.call import Call
from turnhall_service.bots.pool import PoolFull
from turnhall_service.core.access import admit, identify
from turnhall_service.core.commands.ending import Resign
from turnhall_service.core.commands.moving import Move, TakeHint
from turnhall_service.core.commands.offers import AnswerOffer, MakeOffer
from turnhall_service.core.commands.seating import known_bot
from turnhall_service.core.creation import Luck
from turnhall_service.core.refusal import Reason, Refusal
from turnhall_service.hall.watching import watch
from turnhall_service.workers.thinking import choose


async def get_match(call: Call, request: pb.GetMatchRequest) -> pb.GetMatchResponse:
    room = await call.hall.enter(request.match_id)
    role = admit(room.match, call.caller)
    room.check_playable()
    return pb.GetMatchResponse(match=answers.show(call, room.match, role).match)


async def make_move(call: Call, request: pb.MakeMoveRequest) -> bytes:
    move = Move(fields.move(request.move), request.seen_revision)
    return await answers.change(call, request, move)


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
    async for news in stream:
        if news:
            yield answers.update(call, *news)
        else:
            yield pb.WatchMatchResponse(heartbeat_time=parts.time(call.hall.store.now().time))


async def suggest_move(call: Call, request: pb.SuggestMoveRequest) -> pb.SuggestMoveResponse:
    room = await call.hall.enter(request.match_id)
    match = room.match
    role = identify(match, call.caller)
    room.check_playable()
    # Judged before the bot thinks, to refuse at once, and again after, to go on the record.
    hint = TakeHint(seen_revision=match.revision)
    hint.rule(match, role, call.hall.store.now())
    seat, game = role.own_seat(), match.position
    try:
        notation = await choose(
            call.bots, match, seat, known_bot(game.ruleset, request.bot or "best")
        )
    except PoolFull:
        raise Refusal(Reason.BUSY, "the bots' queue is full; ask again in a moment") from None
    suggestion = match_pb2.Move.FromString(showing.move(notation, game.detail_of(seat, notation)))
    await call.hall.submit(match.id, call.caller, hint)
    return pb.SuggestMoveResponse(move=suggestion)


async def resign(call: Call, request: pb.ResignRequest) -> bytes:
    return await answers.change(call, request, Resign())


async def make_offer(call: Call, request: pb.MakeOfferRequest) -> bytes:
    kinds = {number: kind for kind, number in parts.OFFER_KINDS.items()}
    if request.kind not in kinds:
        raise fields.bad("an offer's kind must be a draw, a takeback or a rematch")
    offer = MakeOffer(kinds[request.kind], Luck())
    return await answers.change(call, request, offer)


async def answer_offer(call: Call, request: pb.AnswerOfferRequest) -> bytes:
    if request.offer_revision < 1:
        raise fields.bad("the request needs an offer_revision, from one of the match's offers")
    answer = AnswerOffer(request.offer_revision, request.accept, Luck())
    return await answers.change(call, request, answer)
