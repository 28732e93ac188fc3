"""Checks the fields of a request, and turns them into the core's values."""

import dataclasses
from collections.abc import Mapping
from typing import Literal, Protocol

from google.protobuf.duration_pb2 import Duration
from google.protobuf.message import Message

from turnhall.v1 import match_pb2 as pb
from turnhall_ruleset.hosting import (
    BadSeats,
    FormValues,
    Packed,
    UnknownRuleset,
    check_seats,
    is_printable,
)
from turnhall_service.api.call import Call
from turnhall_service.core.access import Request
from turnhall_service.core.creation import random_text, refusal_of
from turnhall_service.core.days import DAY
from turnhall_service.core.log import Clock, Settings
from turnhall_service.core.names import (
    LONGEST_ID,
    LONGEST_NAME,
    is_visible,
    without_direction_controls,
)
from turnhall_service.core.position import Description
from turnhall_service.core.referee import SentMove
from turnhall_service.core.refusal import Reason, Refusal

SHORTEST_SECRET = 16
MOST_LABELS = 16
LONGEST_LABEL = 256
LONGEST_CLOCK = 366 * DAY
MOST_VALUES = 100
LONGEST_WAIT = 60
USUAL_PAGE, LARGEST_PAGE = 50, 200


class WithRequestId(Protocol):
    @property
    def request_id(self) -> str: ...


def bad(sentence: str) -> Refusal:
    return Refusal(Reason.BAD_FIELD, sentence)


def text(value: str, what: str, longest: int, *, needed: bool = False) -> str:
    if len(value) > longest:
        raise bad(f"{what} is at most {longest} characters long, not {len(value)}")
    if not is_printable(value):
        raise bad(f"{what} must not hold control codes")
    if needed and not value.strip():
        raise bad(f"{what} must not be empty")
    return value


def request_of(message: WithRequestId) -> Request | None:
    if not message.request_id:
        return None
    return Request(text(message.request_id, "a request id", LONGEST_ID), _content(message))


def secret_request_of(message: WithRequestId) -> Request:
    """Read the id of a request whose answer holds a token, or invent one."""
    request_id = text(message.request_id or random_text(), "a request id", LONGEST_ID)
    if len(request_id) < SHORTEST_SECRET:
        raise bad(
            f"this request id can fetch a token, so it must be a secret of at least "
            f"{SHORTEST_SECRET} characters"
        )
    return Request(request_id, _content(message))


def store_wide_request_of(call: Call, message: WithRequestId) -> Request:
    """Read the id of a request that comes without a match's. A user's ids are their own."""
    owner = call.caller.scope if call.caller.user else ""
    return dataclasses.replace(secret_request_of(message), store_wide=True, owner=owner)


def _content(message: WithRequestId) -> bytes:
    assert isinstance(message, Message)
    return f"{message.DESCRIPTOR.name}:".encode() + message.SerializeToString(deterministic=True)


def ruleset(call: Call, name: str) -> Description:
    try:
        return call.engine.rulesets.find(name)
    except UnknownRuleset as error:
        raise Refusal(Reason.UNKNOWN_RULESET, str(error)) from None


def check_seat_count(rules: Description, seats: int) -> None:
    try:
        check_seats(rules.info, seats)
    except BadSeats as error:
        raise refusal_of(error) from None


def name_of(given: str) -> str:
    name = text(without_direction_controls(given).strip(" "), "a name", LONGEST_NAME, needed=True)
    if not is_visible(name):
        raise bad("a name must have a character that can be seen")
    return name


def values(given: Mapping[str, str], what: str) -> dict[str, str]:
    if len(given) > MOST_VALUES:
        raise bad(f"{what} are at most {MOST_VALUES}, not {len(given)}")
    return dict(sorted(given.items()))


def move(given: pb.Move) -> SentMove:
    if given.HasField("form") and not given.notation:
        return FormValues(given.form.name, values(given.form.values, "a form's values"))
    if given.notation or not given.HasField("detail"):
        return given.notation
    return Packed(given.detail.TypeName(), given.detail.value)


def clock(given: pb.Clock) -> Clock | None:
    match given.WhichOneof("kind"):
        case "per_move":
            return Clock(_clock_time(given.per_move, "the time for a move", 1), per_move=True)
        case "bank":
            initial = _clock_time(given.bank.initial, "the bank", 1)
            return Clock(initial, _clock_time(given.bank.increment, "the increment", 0))
    return None


def _clock_time(given: Duration, what: str, least: int) -> int:
    milliseconds = given.seconds * 1000 + given.nanos // 1_000_000
    if not least <= milliseconds <= LONGEST_CLOCK:
        raise bad(
            f"{what} must be {'more than zero' if least else 'zero or more'}, and at most 366 days"
        )
    return milliseconds


def settings(given: pb.Settings) -> Settings:
    def limit(name: Literal["first_move_within", "answer_within"]) -> int:
        return _clock_time(getattr(given, name), name, 1) if given.HasField(name) else 0

    return Settings(
        listed=given.listed,
        invite_only=given.invite_only,
        no_spectators=given.no_spectators,
        no_hints=given.no_hints,
        no_takebacks=given.no_takebacks,
        no_rematch=given.no_rematch,
        no_chat=given.no_chat,
        rated=given.rated,
        first_move_within=limit("first_move_within"),
        answer_within=limit("answer_within"),
    )


def labels(given: Mapping[str, str]) -> dict[str, str]:
    if len(given) > MOST_LABELS:
        raise bad(f"a match has at most {MOST_LABELS} labels, not {len(given)}")
    return {
        text(name, "a label's key", LONGEST_NAME, needed=True): text(
            value, "a label", LONGEST_LABEL
        )
        for name, value in sorted(given.items())
    }


def after_message(given: int) -> int:
    if given < 0:
        raise bad("after_message must not be negative")
    return given


def foreign_page_token() -> Refusal:
    return Refusal(Reason.BAD_PAGE_TOKEN, "the page token does not belong to this query")


def page_size(given: int) -> int:
    if given < 0:
        raise bad("page_size must not be negative")
    return min(given or USUAL_PAGE, LARGEST_PAGE)


def wait(given: Duration) -> float:
    seconds = given.seconds + given.nanos / 1e9
    if seconds < 0:
        raise bad("wait must not be negative")
    return min(seconds, LONGEST_WAIT)
