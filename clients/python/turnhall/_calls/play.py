"""Playing a match, and following it."""

from functools import partial
from typing import Literal

from google.protobuf.message import Message

from turnhall._plans import Call, Stream, advance_watch, new_id
from turnhall._values import move_message
from turnhall.v1 import play_pb2
from turnhall.v1.match_pb2 import OfferKind

_THINKING_TIME = 50


def get_match(
    match_id: str,
    *,
    with_scene: bool = False,
    with_presence: bool = False,
    token: str = "",
    as_seat: int | None = None,
) -> Call[play_pb2.GetMatchResponse]:
    """Fetch a match as it is now."""
    request = play_pb2.GetMatchRequest(
        match_id=match_id, with_scene=with_scene, with_presence=with_presence
    )
    return Call(request, play_pb2.GetMatchResponse, token, as_seat)


def make_move(
    match_id: str,
    move: str | Message,
    *,
    seen_revision: int = 0,
    token: str = "",
    as_seat: int | None = None,
    request_id: str = "",
) -> Call[play_pb2.MakeMoveResponse]:
    """Make a move, given as text, a `Move` or the game's own message."""
    request = play_pb2.MakeMoveRequest(
        match_id=match_id,
        move=move_message(move),
        seen_revision=seen_revision,
        request_id=request_id or new_id(),
    )
    return Call(request, play_pb2.MakeMoveResponse, token, as_seat)


def watch_match(
    match_id: str,
    *,
    after_revision: int | None = None,
    stay_on: bool = False,
    with_scene: bool = False,
    with_presence: bool = False,
    after_message: int | None = None,
    token: str = "",
    as_seat: int | None = None,
) -> Stream[play_pb2.WatchMatchResponse]:
    """Yield each revision once and in order, from the present or after `after_revision`.

    It outlasts broken connections and restarts, and ends with the game unless `stay_on`.
    `with_presence` and `after_message` add items that have `presence` or `messages`, and no match.
    """
    request = play_pb2.WatchMatchRequest(
        match_id=match_id,
        after_revision=after_revision,
        stay_on=stay_on,
        early_heartbeat=True,
        with_scene=with_scene,
        with_presence=with_presence,
        after_message=after_message,
    )
    return Stream(
        request,
        play_pb2.WatchMatchResponse,
        token,
        as_seat,
        advance=partial(advance_watch, request),
    )


def suggest_move(
    match_id: str, bot: str = "", *, token: str = "", as_seat: int | None = None
) -> Call[play_pb2.SuggestMoveResponse]:
    """Ask what a bot, by default the best, would play for this seat."""
    request = play_pb2.SuggestMoveRequest(match_id=match_id, bot=bot)
    return Call(request, play_pb2.SuggestMoveResponse, token, as_seat, wait=_THINKING_TIME)


def resign(
    match_id: str, *, token: str = "", as_seat: int | None = None, request_id: str = ""
) -> Call[play_pb2.ResignResponse]:
    """Forfeit a seat."""
    request = play_pb2.ResignRequest(match_id=match_id, request_id=request_id or new_id())
    return Call(request, play_pb2.ResignResponse, token, as_seat)


def make_offer(
    match_id: str,
    kind: OfferKind.ValueType | Literal["draw", "takeback", "rematch"],
    *,
    token: str = "",
    as_seat: int | None = None,
    request_id: str = "",
) -> Call[play_pb2.MakeOfferResponse]:
    """Propose a draw, a takeback or a rematch."""
    if isinstance(kind, str):
        kind = OfferKind.Value(f"OFFER_KIND_{kind.upper()}")
    request = play_pb2.MakeOfferRequest(
        match_id=match_id, kind=kind, request_id=request_id or new_id()
    )
    return Call(request, play_pb2.MakeOfferResponse, token, as_seat)


def answer_offer(
    match_id: str,
    offer_revision: int,
    *,
    accept: bool,
    token: str = "",
    as_seat: int | None = None,
    request_id: str = "",
) -> Call[play_pb2.AnswerOfferResponse]:
    """Accept or decline the offer that was made at `offer_revision`."""
    request = play_pb2.AnswerOfferRequest(
        match_id=match_id,
        offer_revision=offer_revision,
        accept=accept,
        request_id=request_id or new_id(),
    )
    return Call(request, play_pb2.AnswerOfferResponse, token, as_seat)


def withdraw_offer(
    match_id: str,
    offer_revision: int,
    *,
    token: str = "",
    as_seat: int | None = None,
    request_id: str = "",
) -> Call[play_pb2.WithdrawOfferResponse]:
    """Withdraw the seat's own offer, which was made at `offer_revision`."""
    request = play_pb2.WithdrawOfferRequest(
        match_id=match_id, offer_revision=offer_revision, request_id=request_id or new_id()
    )
    return Call(request, play_pb2.WithdrawOfferResponse, token, as_seat)
