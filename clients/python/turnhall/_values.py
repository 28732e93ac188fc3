"""Plain Python values to the contract's messages, and a game's messages back out."""

import json
from collections.abc import Iterable, Mapping
from datetime import timedelta
from typing import Any, TypeAlias, TypeVar, overload

from google.protobuf import any_pb2, descriptor_pool, json_format, message_factory
from google.protobuf.duration_pb2 import Duration
from google.protobuf.message import Message
from google.protobuf.struct_pb2 import Struct

from turnhall.v1.match_pb2 import Bank, Clock, FilledForm, Move, Player
from turnhall.v1.user_pb2 import User

M = TypeVar("M", bound=Message)

Seconds: TypeAlias = float | timedelta
Options: TypeAlias = Mapping[str, str | int | bool]
Players: TypeAlias = Iterable[str | Player | User | None]


def bot(name: str = "best") -> Player:
    """A seat for a bot, to list among a new match's players."""
    return Player(bot=name)


def form(name: str, /, **values: str | int | bool | Iterable[str | int]) -> Move:
    """A move that fills in one of `Match.forms`, as in `form("pass", cards=["2C", "3C", "QS"])`."""
    texts: dict[str, str | int] = {}
    for field, value in values.items():
        if isinstance(value, str | int):
            texts[field] = value
        elif isinstance(value, Iterable):
            texts[field] = json.dumps([str(item) for item in value])
        else:
            kinds = "text, a whole number, a bool or a list"
            raise TypeError(f"the field {field} must be {kinds}, not {value!r}")
    return Move(form=FilledForm(name=name, values=option_texts(texts)))


def per_move(limit: Seconds) -> Clock:
    """A clock that gives this long for each move."""
    return Clock(per_move=duration(limit))


def bank(initial: Seconds, increment: Seconds = 0) -> Clock:
    """A clock that gives `initial` for the whole game, and adds `increment` at each move."""
    return Clock(bank=Bank(initial=duration(initial), increment=duration(increment)))


@overload
def unpack(packed: any_pb2.Any, kind: type[M]) -> M: ...
@overload
def unpack(packed: any_pb2.Any) -> Any: ...
def unpack(packed: any_pb2.Any, kind: type[Message] | None = None) -> Any:
    """Open a view or a detail, as a message of class `kind`.

    Without `kind` it is a dict if the game has no messages of its own, None if nothing was sent,
    and otherwise whichever imported class has its type's name.
    """
    if kind is None and not packed.type_url:
        return None
    message = (kind or _imported(packed.TypeName()))()
    if not packed.Unpack(message):
        held = packed.TypeName() or "nothing"
        raise TypeError(f"this holds {held}, not {message.DESCRIPTOR.full_name}")
    if kind is None and isinstance(message, Struct):
        return json_format.MessageToDict(message)
    return message


def _imported(name: str) -> type[Message]:
    try:
        descriptor = descriptor_pool.Default().FindMessageTypeByName(name)
    except KeyError:
        raise TypeError(f"import the generated module that defines {name} first") from None
    return message_factory.GetMessageClass(descriptor)


def seconds(length: Seconds) -> float:
    return length.total_seconds() if isinstance(length, timedelta) else length


def duration(length: Seconds) -> Duration:
    made = Duration()
    made.FromTimedelta(length if isinstance(length, timedelta) else timedelta(seconds=length))
    return made


def option_texts(options: Options | None) -> dict[str, str]:
    return {
        name: str(value).lower() if isinstance(value, bool) else str(value)
        for name, value in (options or {}).items()
    }


def seats(players: Players) -> list[Player]:
    if isinstance(players, str):
        raise TypeError(f"players is a list with an item for each seat, such as [{players!r}]")
    return [_seat(each) for each in players]


def _seat(player: str | Player | User | None) -> Player:
    if isinstance(player, User):
        return Player(user_id=player.id)
    if not isinstance(player, str | Player | None):
        raise TypeError(f"a player is a name, bot(), a User, a Player or None, not {player!r}")
    return player if isinstance(player, Player) else Player(name=player or "")


def move_message(move: str | Message) -> Move:
    if isinstance(move, str):
        return Move(notation=move)
    if isinstance(move, Move):
        return move
    if isinstance(move, any_pb2.Any):
        return Move(detail=move)
    if not isinstance(move, Message):
        raise TypeError(f"a move is text, a Move or a game's message, not {type(move).__name__}")
    made = Move()
    made.detail.Pack(move)
    return made
