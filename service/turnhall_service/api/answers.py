"""The parts that several calls' answers share."""

from typing import Protocol

from turnhall.v1 import match_pb2 as pb
from turnhall_service.api import fields, showing
from turnhall_service.api.call import Call
from turnhall_service.core.access import SPECTATOR, Role, seated
from turnhall_service.core.match import Match
from turnhall_service.core.referee import Command
from turnhall_service.core.tokens import Mint, Request, hashed
from turnhall_service.hall.hall import Answer


class _AboutMatch(fields.WithRequestId, Protocol):
    @property
    def match_id(self) -> str: ...


def update(call: Call, match: Match, role: Role) -> bytes:
    downtime = call.hall.store.now().downtime if match.setup.clock else 0
    return showing.update(match, role, downtime)


def show(call: Call, match: Match, role: Role) -> pb.Update:
    return pb.Update.FromString(update(call, match, role))


async def change(call: Call, request: _AboutMatch, command: Command) -> bytes:
    """Submit a command, and answer with the revision that it made."""
    once = fields.request_of(request)
    answer = await call.hall.submit(request.match_id, call.caller, command, once)
    return update(call, answer.match, answer.role)


def seat_token(answer: Answer, request: Request, seat: int, revision: int) -> str:
    """Return the token that a request made for a seat, unless it has been revoked since."""
    token = Mint(request.id, answer.match.setup.salt).seat_token(seat, revision)
    return token if answer.present.seats[seat].player.token_hash == hashed(token) else ""


def taken_seat(call: Call, answer: Answer, request: Request, seat: int) -> tuple[pb.Match, str]:
    token = seat_token(answer, request, seat, answer.match.revision)
    role = seated(answer.match, seat) if token else SPECTATOR
    return show(call, answer.match, role).match, token


def new_match(call: Call, answer: Answer, request: Request) -> tuple[pb.Match, list[str], str]:
    """Return a new match as its creator sees it, the seats' tokens, and the host's."""
    match = answer.match
    tokens = [seat_token(answer, request, seat, 1) for seat in range(len(match.seats))]
    taken = [number for number, seat in enumerate(match.seats) if seat.player.person]
    if len(taken) == 1 and tokens[taken[0]]:
        role = seated(match, taken[0])
    else:
        role = Role(host=True, operator=call.caller.operator)
    return show(call, match, role).match, tokens, Mint(request.id, match.setup.salt).host_token()
