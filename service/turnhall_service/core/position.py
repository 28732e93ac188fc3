"""All that the service knows of a game: plain data that the engine takes and gives."""

import hashlib
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass

from msgspec import Struct

from turnhall_ruleset import Info
from turnhall_ruleset.hosting import NOBODY, TIMER, Sight, forfeit_notation, quoted
from turnhall_service.core import log
from turnhall_service.core.log import Event, Moved, Outcome, Turn
from turnhall_service.core.refusal import Reason, Refusal


@dataclass(frozen=True, kw_only=True)
class Description:
    """What a ruleset says of itself."""

    info: Info
    bots: Mapping[str, str]
    """The name of each bot that can play it, and a line about that bot."""
    bot_seconds: Mapping[str, float]
    """How long each may think."""
    view_type: str
    move_type: str
    event_type: str
    decides_forfeits: bool
    draws_scenes: bool
    files: Mapping[str, bytes]
    """Its pictures and any element of its own, by name."""

    def bot_named(self, typed: str) -> str:
        if (name := typed.strip().casefold()) not in self.bots:
            known = ", ".join(self.bots)
            why = f"{self.info.title} has no bot {quoted(typed)}; its bots are {known}"
            raise Refusal(Reason.UNKNOWN_BOT, why)
        return name


class Position(Struct, frozen=True, array_like=True, gc=False):
    """Where a game stands, and the step that led there."""

    notation: str
    """The move that was made; empty at the start."""
    undoable: bool
    tentative: bool
    rolled: bool
    """Whether the step used the dice."""
    events: tuple[Event, ...]
    to_move: tuple[int, ...] | Turn
    outcome: Outcome | None
    public: Sight | None = None
    """What a spectator sees. It is missing where the position was asked for only to be checked."""
    private: dict[int, Sight] = {}
    """What each seat sees, if that is more."""

    def sight(self, seat: int | None) -> Sight:
        assert self.public is not None
        return self.public if seat is None else self.private.get(seat, self.public)


class Moves(Struct, frozen=True, eq=False):
    """The steps that stand in a match, as a linked list, so that revisions share their past."""

    count: int = 0
    key: bytes = b""
    """A hash of them all, by which the engine knows the position that they lead to."""
    last: Moved | None = None
    earlier: "Moves | None" = None

    def __repr__(self) -> str:
        return f"<{self.count} moves>"

    def __reversed__(self) -> Iterator[Moved]:
        moves = self
        while moves.last and moves.earlier:
            yield moves.last
            moves = moves.earlier

    def then(self, move: Moved) -> "Moves":
        return Moves(self.count + 1, next_key(self.key, move.seat, move.notation), move, self)

    def without(self, latest: int) -> "Moves":
        return self.route(latest)[0]

    def route(self, most: int, known: Container[bytes] = ()) -> list["Moves"]:
        """List the steps that lead here, from `most` moves back or from the nearest `known` key."""
        route = [self]
        while len(route) <= most and route[-1].key not in known and route[-1].earlier:
            route.append(route[-1].earlier)
        route.reverse()
        return route


def step_of(act: log.Act) -> Moved | None:
    """Return the step that the rules made of an act. A timer or a forfeit is nobody's move."""
    match act:
        case Moved():
            return act
        case log.TimerEnded():
            return Moved(NOBODY, TIMER)
        case log.ForfeitedByRules(seats, timed_out):
            return Moved(NOBODY, forfeit_notation(seats, timed_out))
    return None


def next_key(key: bytes, seat: int, notation: str) -> bytes:
    return hashlib.blake2s(b"%b%d %b" % (key, seat, notation.encode()), digest_size=16).digest()
