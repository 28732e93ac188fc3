"""What happened in a step, and who may hear of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from google.protobuf.message import Message


@dataclass(frozen=True, slots=True)
class Audience:
    """Who hears an event. Make one with `EVERYONE`, `only` or `all_but`."""

    seats: tuple[int, ...]
    inverted: bool

    def includes(self, seat: int | None) -> bool:
        """Whether this seat, or a spectator for `None`, is in the audience."""
        return (seat in self.seats) != self.inverted


def only(*seats: int) -> Audience:
    """These seats and no spectator."""
    return Audience(tuple(sorted(set(seats))), inverted=False)


def all_but(*seats: int) -> Audience:
    """Spectators, and every seat except these."""
    return Audience(tuple(sorted(set(seats))), inverted=True)


EVERYONE = all_but()


@dataclass(frozen=True, slots=True)
class Event:
    """A sentence for people and a `detail` for programs. `to` has no default, on purpose."""

    text: str
    to: Audience
    detail: Message | Mapping[str, Any] | None = None
