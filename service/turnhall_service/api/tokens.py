"""The answers that hand out tokens."""

from msgspec.structs import replace

from turnhall.v1 import match_pb2 as pb
from turnhall_service.api.call import Call
from turnhall_service.core.access import (
    SPECTATOR,
    Request,
    Role,
    TokenDeriver,
    role_of,
    token_holder,
)
from turnhall_service.core.hashing import hashed
from turnhall_service.hall.hall import Answer


def seat_token(answer: Answer, request: Request, seat: int, revision: int) -> str:
    """Return the token that a request made for a seat, unless it has been revoked since."""
    player = answer.snapshot.match.seats[seat].player
    token = TokenDeriver(request.id, answer.present.setup.salt).seat_token(seat, revision, player)
    return token if token_holder(answer.present, hashed(token)) else ""


def taken_seat(call: Call, answer: Answer, request: Request, seat: int) -> tuple[pb.Match, str]:
    token = seat_token(answer, request, seat, answer.snapshot.match.revision)
    role = token_holder(answer.present, hashed(token)) or SPECTATOR
    return call.update_message(answer.snapshot, role).match, token


def new_match(call: Call, answer: Answer, request: Request) -> tuple[pb.Match, list[str], str]:
    """Return a new match as its creator sees it, the seats' tokens, and the host's."""
    match = answer.snapshot.match
    tokens = [seat_token(answer, request, seat, 1) for seat in range(len(match.seats))]
    taken = [number for number, seat in enumerate(match.seats) if seat.player.person]
    own = token_holder(answer.present, hashed(tokens[taken[0]])) if len(taken) == 1 else None
    role = own or Role(host=True, operator=call.caller.operator)
    if call.caller.user and (as_user := role_of(answer.present, call.caller.user)).seat is not None:
        role = as_user
    elif call.caller.user:
        role = replace(role, host=as_user.host, user=True)
    host_token = match.setup.host_hash and TokenDeriver(request.id, match.setup.salt).host_token(
        match.setup.host
    )
    return call.update_message(answer.snapshot, role).match, tokens, host_token
