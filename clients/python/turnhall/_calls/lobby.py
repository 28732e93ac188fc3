"""Finding a game, and a seat at it."""

from collections.abc import Mapping
from typing import Literal

from turnhall._plans import Call, new_id
from turnhall._values import (
    Options,
    Players,
    option_texts,
    seats,
)
from turnhall.v1 import lobby_pb2
from turnhall.v1.match_pb2 import Clock, MatchStatus, Settings


def list_rulesets(*, with_scene: bool = False) -> Call[lobby_pb2.ListRulesetsResponse]:
    """List the games that the service hosts."""
    request = lobby_pb2.ListRulesetsRequest(with_scene=with_scene)
    return Call(request, lobby_pb2.ListRulesetsResponse)


def create_match(
    ruleset: str,
    players: Players,
    *,
    options: Options | None = None,
    seed: str = "",
    clock: Clock | None = None,
    settings: Settings | None = None,
    labels: Mapping[str, str] | None = None,
    request_id: str = "",
) -> Call[lobby_pb2.CreateMatchResponse]:
    """Create a match. Each player is a name, `bot()`, a `User`, a `Player`, or None if open."""
    request = lobby_pb2.CreateMatchRequest(
        ruleset=ruleset,
        players=seats(players),
        options=option_texts(options),
        seed=seed,
        clock=clock,
        settings=settings,
        labels=labels,
        request_id=request_id or new_id(),
    )
    return Call(request, lobby_pb2.CreateMatchResponse)


def join_match(
    match_id: str,
    name: str = "",
    *,
    seat: int | None = None,
    invite_code: str = "",
    external_id: str = "",
    validate_only: bool = False,
    options: Options | None = None,
    token: str = "",
    request_id: str = "",
) -> Call[lobby_pb2.JoinMatchResponse]:
    """Take an open or reserved seat, with its `options`. A user needs no `name`.

    The host's `token` does instead of an invite code.
    With `validate_only` no seat is taken, but the call is refused as the real one would be.
    """
    request = lobby_pb2.JoinMatchRequest(
        match_id=match_id,
        name=name,
        seat=seat,
        invite_code=invite_code,
        external_id=external_id,
        validate_only=validate_only,
        options=option_texts(options),
        request_id=request_id or new_id(),
    )
    return Call(request, lobby_pb2.JoinMatchResponse, token)


def quick_match(
    pool: str,
    ruleset: str,
    name: str = "",
    *,
    seats: int = 0,
    options: Options | None = None,
    clock: Clock | None = None,
    external_id: str = "",
    seat_options: Options | None = None,
    while_present: bool = False,
    settings: Settings | None = None,
    labels: Mapping[str, str] | None = None,
    request_id: str = "",
) -> Call[lobby_pb2.QuickMatchResponse]:
    """Take a seat at a pool's waiting table, or open one."""
    request = lobby_pb2.QuickMatchRequest(
        pool=pool,
        ruleset=ruleset,
        name=name,
        seats=seats,
        options=option_texts(options),
        clock=clock,
        external_id=external_id,
        seat_options=option_texts(seat_options),
        while_present=while_present,
        settings=settings,
        labels=labels,
        request_id=request_id or new_id(),
    )
    return Call(request, lobby_pb2.QuickMatchResponse)


def leave_match(
    match_id: str,
    *,
    seat: int | None = None,
    token: str = "",
    as_seat: int | None = None,
    request_id: str = "",
) -> Call[lobby_pb2.LeaveMatchResponse]:
    """Give up a seat or a challenge before the start. The host may empty a bot's `seat`."""
    request = lobby_pb2.LeaveMatchRequest(
        match_id=match_id, seat=seat, request_id=request_id or new_id()
    )
    return Call(request, lobby_pb2.LeaveMatchResponse, token, as_seat)


def list_matches(
    *,
    mine: bool = False,
    ruleset: str = "",
    status: MatchStatus.ValueType | Literal["waiting", "playing", "finished"] | None = None,
    player: str = "",
    player_to_move: str = "",
    labels: Mapping[str, str] | None = None,
    page_size: int = 0,
    page_token: str = "",
) -> Call[lobby_pb2.ListMatchesResponse]:
    """List one page of matches, newest first."""
    if isinstance(status, str):
        status = MatchStatus.Value(f"MATCH_STATUS_{status.upper()}")
    request = lobby_pb2.ListMatchesRequest(
        mine=mine,
        ruleset=ruleset,
        status=status or MatchStatus.MATCH_STATUS_UNSPECIFIED,
        player=player,
        player_to_move=player_to_move,
        labels=labels,
        page_size=page_size,
        page_token=page_token,
    )
    return Call(request, lobby_pb2.ListMatchesResponse)
