"""Checks what a ruleset returned, and freezes it into values that can be stored and sent."""

import math
from collections.abc import Iterable, Mapping
from functools import lru_cache

from google.protobuf import struct_pb2
from google.protobuf.message import Message
from google.protobuf.wrappers_pb2 import StringValue
from msgspec import Struct

from turnhall_ruleset._events import Audience, Event
from turnhall_ruleset._info import Info
from turnhall_ruleset._ruleset import Outcome
from turnhall_ruleset._text import printable


class Packed(Struct, frozen=True, gc=False):
    """A protobuf message as its type's full name and its bytes."""

    type_name: str
    value: bytes


class Told(Struct, frozen=True, gc=False):
    """An event that has been checked and packed."""

    text: str
    to: Audience
    detail: Packed | None = None


def pack(content: object, declared: type[Message] | None) -> Packed:
    """Pack a message of the declared type or, where the game declares none, a dict."""
    if declared is None and isinstance(content, Mapping):
        struct = struct_pb2.Struct()
        struct.update(content)
        content, declared = struct, struct_pb2.Struct
    if declared is None or not isinstance(content, declared):
        wanted = declared.__name__ if declared else "dict, as info.messages names no type"
        raise TypeError(f"expected a {wanted}, but got a {type(content).__name__}")
    # Maps, and so every Struct, would otherwise come out in another order in each process.
    return Packed(declared.DESCRIPTOR.full_name, content.SerializeToString(deterministic=True))


@lru_cache(4096)
def pack_text(text: str) -> Packed:
    return pack(StringValue(value=text), StringValue)


def checked_event(event: Event, info: Info, seats: int) -> Told:
    if not isinstance(event, Event) or not isinstance(event.to, Audience):
        raise TypeError(f"expected Event(text, to=EVERYONE) or the like, but got {event!r}")
    checked_seats(event.to.seats, seats)
    detail = None if event.detail is None else pack(event.detail, info.messages.event)
    return Told(printable(event.text, keep="\n"), event.to, detail)


def checked_seats(given: Iterable[int], seats: int) -> tuple[int, ...]:
    found = tuple(given)
    for seat in found:
        if type(seat) is not int or not 0 <= seat < seats:
            raise ValueError(f"expected seats from 0 to {seats - 1}, but got {found!r}")
    return found if len(found) < 2 else tuple(sorted(set(found)))


def checked_outcome(outcome: Outcome, info: Info, seats: int) -> Outcome:
    """Return the outcome with its scores and its sentence filled in."""
    if not isinstance(outcome, Outcome):
        raise TypeError(f"expected an Outcome or None, but got {outcome!r}")
    winners = checked_seats(outcome.winners, seats)
    if winners and outcome.draw:
        raise ValueError("a draw has no winners")
    scores = tuple(float(score) for score in outcome.scores) or tuple(
        0.5 if outcome.draw else float(seat in winners) for seat in range(seats)
    )
    if len(scores) != seats or not all(math.isfinite(score) for score in scores):
        raise ValueError(f"expected {seats} finite scores, but got {scores!r}")
    return Outcome(
        reason=printable(outcome.reason),
        winners=winners,
        draw=bool(outcome.draw),
        scores=scores,
        text=printable(outcome.text or _sentence(winners, outcome.draw, info)),
    )


def _sentence(winners: tuple[int, ...], draw: bool, info: Info) -> str:
    if not winners:
        return "The game is drawn." if draw else "The game is lost."
    names = [info.seat_names[seat] if info.seat_names else f"Seat {seat}" for seat in winners]
    return f"{' and '.join(names)} {'wins' if len(names) == 1 else 'win'}."
