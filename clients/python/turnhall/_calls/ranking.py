"""The daily deal, leaderboards and ratings."""

from turnhall._plans import Call
from turnhall._values import Seconds, duration, seconds
from turnhall.v1 import ranking_pb2


def play_daily(ruleset: str) -> Call[ranking_pb2.PlayDailyResponse]:
    """Start the caller's one try at today's deal, or fetch it again."""
    return Call(ranking_pb2.PlayDailyRequest(ruleset=ruleset), ranking_pb2.PlayDailyResponse)


def list_rankings(
    ruleset: str = "", *, day: str = "", user_id: str = "", page_size: int = 0, page_token: str = ""
) -> Call[ranking_pb2.ListRankingsResponse]:
    """List one page of a game's ratings or of a day's scores, best first; or one user's lines."""
    request = ranking_pb2.ListRankingsRequest(
        ruleset=ruleset, day=day, user_id=user_id, page_size=page_size, page_token=page_token
    )
    return Call(request, ranking_pb2.ListRankingsResponse)


def list_rating_changes(
    match_id: str = "",
    *,
    wait: Seconds = 0,
    ruleset: str = "",
    user_id: str = "",
    page_size: int = 0,
    page_token: str = "",
    token: str = "",
) -> Call[ranking_pb2.ListRatingChangesResponse]:
    """List what a match did to ratings or, for a `ruleset`, one page of a user's history."""
    request = ranking_pb2.ListRatingChangesRequest(
        match_id=match_id,
        wait=duration(wait) if wait else None,
        ruleset=ruleset,
        user_id=user_id,
        page_size=page_size,
        page_token=page_token,
    )
    return Call(request, ranking_pb2.ListRatingChangesResponse, token, wait=seconds(wait))
