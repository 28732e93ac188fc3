"""What the page may ask for. Each is a JSON object, whose `type` is the name of its class."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

Count: TypeAlias = Annotated[int, Meta(ge=0)]


class _Command(Struct, frozen=True, tag=True, forbid_unknown_fields=True):
    pass


class Deal(_Command, frozen=True):
    """Start afresh. A seat's option is named as in a record: `faction@0`."""

    game: str
    seats: Annotated[int, Meta(ge=1)] | None = None
    options: dict[str, str] = {}
    seed: str = ""


class Play(_Command, frozen=True):
    seat: Count
    move: bytes
    """A serialized `Move` of the contract."""


class Act(_Command, frozen=True):
    text: str
    """As in a record, without the `!`."""


class GoTo(_Command, frozen=True):
    steps: Count


class PlayOn(_Command, frozen=True):
    """Forget the steps after the position that is shown."""


class SetBot(_Command, frozen=True):
    seat: Count
    bot: str
    """Empty to give the seat back to the author."""


Command: TypeAlias = Deal | Play | Act | GoTo | PlayOn | SetBot
