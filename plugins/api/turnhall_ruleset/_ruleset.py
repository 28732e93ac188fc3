"""The interface that a game implements."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeAlias, TypeVar, cast

from google.protobuf import json_format
from google.protobuf.message import Message

from turnhall_ruleset._dice import Dice
from turnhall_ruleset._errors import UnreadableMove
from turnhall_ruleset._events import Event
from turnhall_ruleset._forms import Form, filled_at_random
from turnhall_ruleset._info import Info
from turnhall_ruleset._options import Options
from turnhall_ruleset._scene import Scene
from turnhall_ruleset._text import listed, quoted
from turnhall_ruleset._turn import Turn

State = TypeVar("State")
Move = TypeVar("Move")

View: TypeAlias = Message | Mapping[str, Any]
"""What one observer sees: the game's own message, or a dict of what JSON can hold."""


@dataclass(frozen=True, slots=True)
class Step(Generic[State]):
    """The result of starting a game, or of one move, timer or forfeit."""

    state: State
    events: Sequence[Event] = ()
    undoable: bool | None = None
    """Whether it may be taken back. Unset means yes in a game that hides nothing, else no.
    A step that rolled the dice never may."""
    tentative: bool = False
    """Whether the mover may take it back alone until somebody else moves, if it is undoable."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Outcome:
    """How a game ended."""

    reason: str
    """A word for programs, such as `checkmate`."""
    winners: Sequence[int] = ()
    draw: bool = False
    scores: Sequence[float] = ()
    """One for each seat. Left out, a win scores 1, a draw 0.5 and a loss 0."""
    text: str = ""
    """A sentence for people. Left out, it names the winners."""
    ranks: Sequence[int] = ()
    """Each seat's place: 1 is first, and ties share. Left out, winners are 1 and the rest 2."""
    teams: Sequence[int] = ()
    """For each seat, the number of the team that it played in."""

    def __post_init__(self) -> None:
        if self.ranks and not (self.winners or self.draw):
            first = tuple(seat for seat, rank in enumerate(self.ranks) if rank == 1)
            object.__setattr__(self, "winners", first)


class PartialMoves(tuple[Move, ...]):
    """Return this from `legal_moves` where they are too many to list, and write `sample_move`."""


class Ruleset(ABC, Generic[State, Move]):
    """A game's rules, as pure functions over a state that is never changed in place.

    Seats count from 0. Methods that take a seat and a move are called only for a seat that is to
    move. One instance serves every match, so keep nothing about a match on it.
    """

    info: Info

    @abstractmethod
    def start(self, seats: int, options: Options, dice: Dice) -> Step[State]:
        """Set up a game for this many seats, or raise `BadOptions`."""

    @abstractmethod
    def to_move(self, state: State) -> Sequence[int] | Turn:
        """Return who may move, in a game with no outcome yet. Only a `Turn` can keep it secret."""

    @abstractmethod
    def legal_moves(self, state: State, seat: int) -> Sequence[Move | Form]:
        """Return the seat's moves, in an order that gives nothing away."""

    @abstractmethod
    def play(self, state: State, seat: int, move: Move, dice: Dice) -> Step[State]:
        """Make a move, or raise `IllegalMove` with the rule that forbids it."""

    @abstractmethod
    def view(self, state: State, seat: int | None) -> View:
        """Return all that this seat, or a spectator for `None`, may know."""

    @abstractmethod
    def outcome(self, state: State) -> Outcome | None:
        """Return how the game ended, or `None` while it goes on."""

    def on_timer(self, state: State, dice: Dice) -> Step[State]:
        """Go on when the turn's timer has run out, in a game that sets one."""
        raise NotImplementedError("a game with a Timer needs on_timer")

    def on_forfeit(
        self, state: State, seat: int, timed_out: bool, dice: Dice
    ) -> Step[State] | None:
        """Say what a resignation or a timeout does, for a seat that need not be to move.

        With `None`, a bot takes the seat over, or the last player who is left wins.
        """
        return None

    def notation(self, state: State, seat: int, move: Move) -> str:
        """Write a move as one line of text. Stored matches keep it, so it is part of play."""
        return str(move)

    def parse(self, state: State, seat: int, text: str) -> Move:
        """Read a move, legal or not, so that `play` can judge it; or raise `UnreadableMove`."""
        legal = [move for move in self.legal_moves(state, seat) if not isinstance(move, Form)]
        moves = {self.notation(state, seat, move): move for move in legal}
        if text in moves:
            return moves[text]
        if all(isinstance(move, str) for move in moves.values()):
            return cast(Move, text)
        raise UnreadableMove(f"{quoted(text)} is none of your moves: {listed(list(moves))}")

    def board(self, view: Any) -> str:
        """Draw a view as plain text. It gets no state, so it cannot leak one."""
        if isinstance(view, Message):
            view = json_format.MessageToDict(view, preserving_proto_field_name=True)
        return "\n".join(f"{name}: {value}" for name, value in view.items())

    def draw_scene(self, view: Any, seat: int | None, moves: Mapping[str, Move]) -> Scene:
        """Optional: say what is on the table, so that any front end can show a board.

        `moves` are this observer's listed legal moves, by notation. Like `board`, it gets no state.
        """
        raise NotImplementedError

    def move_to_message(self, state: State, seat: int, move: Move) -> Message:
        """Write a legal move as an `info.messages.move`, in a game that names one."""
        raise NotImplementedError("a game with a move message needs move_to_message")

    def move_from_message(self, state: State, seat: int, message: Any) -> Move:
        """Read an `info.messages.move`, legal or not; or raise `UnreadableMove`."""
        raise NotImplementedError("a game with a move message needs move_from_message")

    def sample_move(self, state: State, seat: int, dice: Dice) -> Move:
        """Pick a legal move at random, from what the seat knows."""
        moves = self.legal_moves(state, seat)
        move = moves[dice.below(len(moves))]
        return cast(Move, filled_at_random(move, dice)) if isinstance(move, Form) else move

    def redeal(self, state: State, seat: int | None, dice: Dice) -> State:
        """Optional: deal anew all that this observer may not know.

        The result must depend only on what the observer knows, so sort before you shuffle.
        It gives the game fair bots and the kit's check for leaks.
        """
        raise NotImplementedError

    def best_move(self, state: State, seat: int, dice: Dice, seconds: float) -> Move:
        """Optional: the game's own bot, which should think for `seconds` at most.

        In a game that hides something, `state` is a redealt one, and `redeal` gives more.
        """
        raise NotImplementedError
