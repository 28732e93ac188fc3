"""What only a match's host may do, and the change feed."""

from functools import partial

from turnhall._plans import Call, Stream, advance_feed, new_id
from turnhall._values import Seconds, duration, seconds
from turnhall.v1 import host_pb2


def seat_bot(
    match_id: str,
    bot: str = "best",
    *,
    seat: int | None = None,
    token: str = "",
    request_id: str = "",
) -> Call[host_pb2.SeatBotResponse]:
    """Fill an open seat with a bot."""
    request = host_pb2.SeatBotRequest(
        match_id=match_id, bot=bot, seat=seat, request_id=request_id or new_id()
    )
    return Call(request, host_pb2.SeatBotResponse, token)


def start_match(
    match_id: str, *, token: str = "", request_id: str = ""
) -> Call[host_pb2.StartMatchResponse]:
    """Start a match that has enough players. The open seats go, and the rest close up."""
    request = host_pb2.StartMatchRequest(match_id=match_id, request_id=request_id or new_id())
    return Call(request, host_pb2.StartMatchResponse, token)


def replace_token(
    match_id: str, seat: int, *, token: str = "", request_id: str = ""
) -> Call[host_pb2.ReplaceTokenResponse]:
    """Give a seat a new token. The old one stops working."""
    request = host_pb2.ReplaceTokenRequest(
        match_id=match_id, seat=seat, request_id=request_id or new_id()
    )
    return Call(request, host_pb2.ReplaceTokenResponse, token)


def abort_match(
    match_id: str, *, token: str = "", request_id: str = ""
) -> Call[host_pb2.AbortMatchResponse]:
    """End a match with no winner."""
    request = host_pb2.AbortMatchRequest(match_id=match_id, request_id=request_id or new_id())
    return Call(request, host_pb2.AbortMatchResponse, token)


def delete_match(match_id: str, *, token: str = "") -> Call[host_pb2.DeleteMatchResponse]:
    """Erase a match."""
    request = host_pb2.DeleteMatchRequest(match_id=match_id)
    return Call(request, host_pb2.DeleteMatchResponse, token, done_if=("MATCH_NOT_FOUND",))


def list_changes(
    cursor: str = "", *, page_size: int = 0, wait: Seconds = 0, from_now: bool = False
) -> Call[host_pb2.ListChangesResponse]:
    """List one page of the change feed. If it is empty, wait up to `wait` for a change."""
    request = host_pb2.ListChangesRequest(
        cursor=cursor, page_size=page_size, wait=duration(wait) if wait else None, from_now=from_now
    )
    return Call(request, host_pb2.ListChangesResponse, wait=seconds(wait))


def watch_changes(
    cursor: str = "", *, from_now: bool = False
) -> Stream[host_pb2.WatchChangesResponse]:
    """Yield each batch of changes after `cursor`, through broken connections and restarts."""
    request = host_pb2.WatchChangesRequest(cursor=cursor, from_now=from_now)
    return Stream(request, host_pb2.WatchChangesResponse, advance=partial(advance_feed, request))
