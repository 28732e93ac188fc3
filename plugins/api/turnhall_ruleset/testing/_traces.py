"""Everything that the service would send about a position, in named parts that can be compared."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any, TypeAlias

from google.protobuf import descriptor_pool, json_format, message_factory
from google.protobuf.message import Message

from turnhall_ruleset import Dice
from turnhall_ruleset.hosting import Game, Packed, Told, printable, with_names
from turnhall_ruleset.testing._steps import TIME_IS_UP, Transition

Observer: TypeAlias = int | None
Trace: TypeAlias = dict[str, object]

_EXCERPT = 160
_LEAD_IN = 60


def observers(game: Game) -> list[Observer]:
    return [None, *range(game.seats)]


def who(observer: Observer) -> str:
    return "a spectator" if observer is None else f"seat {observer}"


def turn_shown(game: Game, observer: Observer) -> Trace:
    """Return what one observer is shown of the turn. Nobody is shown a timer's name."""
    turn = game.turn
    known = [observer] if turn.secret else range(game.seats)
    return {
        "who is to move": [seat for seat in turn.waited_for if seat in known],
        "who else may move": [seat for seat in turn.optional if seat in known],
        "whether the turn is secret": turn.secret,
        "the seconds of the timer": turn.timer and turn.timer.seconds,
    }


def shown(game: Game, observer: Observer) -> Trace:
    """Return what one observer is shown of a position."""
    sight = game.sight(observer)
    name = who(observer)
    return turn_shown(game, observer) | {
        "the outcome": game.outcome,
        f"the view of {name}": sight.view,
        f"the board of {name}": sight.board,
        f"the legal moves of {name}": sorted(sight.moves),
        f"the order of the legal moves of {name}": list(sight.moves),
        f"the typed moves of {name}": list(sight.moves.values()),
        f"whether the moves of {name} are all listed": not sight.partial,
        f"the forms of {name}": sight.forms,
    }


def heard(step: Transition, observer: Observer) -> Trace:
    """Return what one observer is told of a step."""
    events = [event for event in step.after.events if event.to.includes(observer)]
    return {
        f"the events for {who(observer)}": [event.text for event in events],
        f"the details of the events for {who(observer)}": [event.detail for event in events],
    } | timer_heard(step)


def timer_heard(step: Transition) -> Trace:
    return {"whether the timer starts anew": step.starts_timer}


def received(step: Transition, observer: Observer) -> Trace:
    return shown(step.after, observer) | heard(step, observer)


def position(game: Game) -> Trace:
    """Return what all observers are shown."""
    return {name: part for one in observers(game) for name, part in shown(game, one).items()}


def outline(game: Game) -> Trace:
    """Return the parts of a position that cost nothing more to read."""
    return {
        "the notation": game.notation,
        "the events": game.events,
        "the turn": game.turn,
        "the outcome": game.outcome,
        "whether the move can be taken back": (game.undoable, game.tentative),
    }


def everything(game: Game) -> Trace:
    return outline(game) | position(game)


def future(game: Game, moves: int) -> list[Trace]:
    """Play on in one fixed way, which brings out what a state holds and no view shows yet."""
    dice = Dice("future")
    traces: list[Trace] = []
    while not game.outcome and len(traces) < moves:
        if game.to_move:
            game = game.play(game.to_move[0], game.sample(game.to_move[0], dice))
        else:
            game = game.replay(*TIME_IS_UP)
        traces.append(everything(game))
    return traces


def difference(one: Trace, other: Trace) -> str | None:
    """Name the first part in which two traces differ, and show it both ways."""
    for name, part in one.items():
        if part != other[name]:
            first, second = _readable(part), _readable(other[name])
            pairs = enumerate(zip_longest(first, second))
            start = max(0, next((at for at, (a, b) in pairs if a != b), 0) - _LEAD_IN)
            return f"{name}:\n    {_excerpt(first, start)}\n    {_excerpt(second, start)}"
    return None


def unpacked(packed: Packed) -> Message:
    """Read a message as a client would, by the name of its type."""
    descriptor = descriptor_pool.Default().FindMessageTypeByName(packed.type_name)
    return message_factory.GetMessageClass(descriptor).FromString(packed.value)


def _readable(part: Any) -> str:
    if isinstance(part, Packed):
        fields = json_format.MessageToDict(unpacked(part), preserving_proto_field_name=True)
        return _readable(fields)
    if isinstance(part, Told):
        audience = f"{'all_but' if part.to.inverted else 'only'}{list(part.to.seats)}"
        return f"{_readable(part.text)} to {audience} with {_readable(part.detail)}"
    if isinstance(part, dict):
        return "{" + ", ".join(f"{name}: {_readable(part[name])}" for name in sorted(part)) + "}"
    if isinstance(part, str):
        return printable(repr(with_names(part)))
    if isinstance(part, Sequence):
        return "[" + ", ".join(_readable(item) for item in part) + "]"
    return f"{part:.16g}" if isinstance(part, float) else printable(repr(part))


def _excerpt(text: str, start: int) -> str:
    end = start + _EXCERPT
    return "…" * (start > 0) + text[start:end] + "…" * (end < len(text))
