"""Checks what a ruleset returned, and freezes it into values that can be stored and sent."""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from google.protobuf import struct_pb2
from google.protobuf.message import Message
from google.protobuf.wrappers_pb2 import StringValue
from msgspec import Struct

from turnhall_ruleset._events import Audience, Event
from turnhall_ruleset._forms import Field, Form, Pick, most_picks
from turnhall_ruleset._info import Info
from turnhall_ruleset._options import Choice, Flag, Number
from turnhall_ruleset._ruleset import Outcome
from turnhall_ruleset._text import games_text, printable
from turnhall_ruleset._turn import Timer, Turn
from turnhall_ruleset.hosting.setup import option_text

LONGEST_TIMER = 366 * 86_400


class Packed(Struct, frozen=True, gc=False):
    """A protobuf message as its type's full name and its bytes."""

    type_name: str
    value: bytes


class Told(Struct, frozen=True, gc=False):
    """An event that has been checked and packed."""

    text: str
    to: Audience
    detail: Packed | None = None


class PackedField(Struct, frozen=True, gc=False):
    """An option, or a field of a form, as a front end needs it to draw a control."""

    kind: str
    name: str
    help: str
    default: str = ""
    secret: bool = False
    low: int = 0
    high: int = 0
    """The range of a number, or of how many items are picked."""
    choices: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()


class PackedForm(Struct, frozen=True, gc=False):
    name: str
    help: str
    fields: tuple[PackedField, ...]


def pack_form(form: Form) -> PackedForm:
    return PackedForm(form.name, games_text(form.help), tuple(map(pack_field, form.fields)))


def pack_field(field: Field) -> PackedField:
    about = field.name, games_text(field.help, keep="\n")
    if isinstance(field, Pick):
        among, labels = tuple(map(str, field.among)), tuple(map(games_text, field.labels))
        return PackedField("pick", *about, "", False, field.least, most_picks(field), among, labels)
    usual = *about, printable(option_text(field.default)), bool(field.secret)
    match field:
        case Flag():
            return PackedField("flag", *usual)
        case Number():
            return PackedField("number", *usual, field.low, field.high)
        case Choice():
            return PackedField("choice", *usual, choices=tuple(field.choices))
    return PackedField("text", *usual)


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
    return Told(games_text(event.text, keep="\n"), event.to, detail)


def checked_seats(given: Iterable[int], seats: int) -> tuple[int, ...]:
    found = tuple(given)
    for seat in found:
        if type(seat) is not int or not 0 <= seat < seats:
            raise ValueError(f"expected seats from 0 to {seats - 1}, but got {found!r}")
    return found if len(found) < 2 else tuple(sorted(set(found)))


def checked_turn(turn: Sequence[int] | Turn, info: Info, seats: int) -> Turn:
    if not isinstance(turn, Turn):
        if not (waited_for := checked_seats(turn, seats)):
            raise ValueError("nobody is to move, yet the game has no outcome")
        return _plain_turn(waited_for)
    waited_for, timer = checked_seats(turn.waited_for, seats), turn.timer
    optional = tuple(seat for seat in checked_seats(turn.optional, seats) if seat not in waited_for)
    if timer is None and (turn.secret or not waited_for):
        which = "a secret turn" if turn.secret else "a turn that waits for nobody"
        raise ValueError(f"{which} needs a timer, or it might never end")
    if turn.secret and not info.hidden:
        raise ValueError("a game with a secret turn must say hidden=True")
    if timer is not None:
        if not (isinstance(timer, Timer) and isinstance(timer.name, str) and timer.name):
            raise TypeError(f'expected Timer("a name", seconds), but got {timer!r}')
        if not 0 < timer.seconds <= LONGEST_TIMER:
            raise ValueError(f"a timer runs for over 0 seconds and up to 366 days, not {timer!r}")
        timer = Timer(printable(timer.name), timer.seconds)
    return Turn(waited_for, optional, bool(turn.sealed), bool(turn.secret), timer)


_plain_turn = lru_cache(1024)(Turn)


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
        text=games_text(outcome.text or _sentence(winners, outcome.draw, info)),
        ranks=_for_each_seat(outcome.ranks, seats, "ranks", least=1),
        teams=_for_each_seat(outcome.teams, seats, "teams", least=0),
    )


def _for_each_seat(given: Sequence[int], seats: int, what: str, least: int) -> tuple[int, ...]:
    whole = all(type(number) is int and least <= number < 2**31 for number in given)
    if given and not (whole and len(given) == seats):
        raise ValueError(f"{what} must be {seats} whole numbers from {least} up, not {given!r}")
    return tuple(given)


def _sentence(winners: tuple[int, ...], draw: bool, info: Info) -> str:
    if not winners:
        return "The game is drawn." if draw else "The game is lost."
    names = [info.seat_names[seat] if info.seat_names else f"Seat {seat}" for seat in winners]
    return f"{' and '.join(names)} {'wins' if len(names) == 1 else 'win'}."
