"""One position of one game, with every call into its ruleset guarded and checked."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import islice
from typing import Any, Self

from google.protobuf.message import DecodeError
from google.protobuf.wrappers_pb2 import StringValue
from msgspec import Struct
from msgspec.structs import replace

from turnhall_ruleset._dice import Dice
from turnhall_ruleset._errors import AmbiguousMove, BadOptions, IllegalMove, UnreadableMove
from turnhall_ruleset._options import Options
from turnhall_ruleset._ruleset import Outcome, PartialMoves, Step
from turnhall_ruleset._text import is_printable, listed, printable, quoted
from turnhall_ruleset.hosting import packing, spelling
from turnhall_ruleset.hosting.guard import AnyRuleset, Guard
from turnhall_ruleset.hosting.packing import Packed, Told
from turnhall_ruleset.hosting.setup import check_seats

MOST_LISTED_MOVES = 2000


class Sight(Struct, frozen=True):
    """All that one observer is shown of a position."""

    view: Packed
    board: str
    moves: Mapping[str, Packed] = {}
    """The observer's own legal moves, by notation."""
    partial: bool = False


class Legal(Struct, frozen=True):
    """A seat's listed moves, by notation."""

    moves: Mapping[str, Any]
    partial: bool


class Game(Struct, frozen=True, eq=False):
    """A position and the step that led to it.

    Methods raise `IllegalMove`, `UnreadableMove` or `BadOptions` where the rules say no, and
    `RulesetFault` where the ruleset is broken.
    """

    ruleset: AnyRuleset
    seats: int
    seed: str
    state: Any
    moves_made: int
    to_move: tuple[int, ...]
    outcome: Outcome | None
    notation: str
    """The move that led here; empty at the start."""
    events: tuple[Told, ...]
    undoable: bool
    rolled: bool
    """Whether the step used the dice."""
    _legal: dict[int, Legal] = {}
    _sights: dict[int | None, Sight] = {}

    def __repr__(self) -> str:
        """Leave out the seed, the state and all else that may be secret."""
        return f"<{self.ruleset.info.id} after {self.moves_made} moves>"

    @classmethod
    def start(cls, ruleset: AnyRuleset, seats: int, options: Options, seed: str) -> Self:
        """Begin a game from options that `resolve_options` gave."""
        check_seats(ruleset.info, seats)
        dice = Dice(seed)
        with Guard(ruleset, "start", BadOptions):
            step = ruleset.start(seats, dict(options), dice)
            return cls._reached(ruleset, seats, seed, step, dice, 0, "")

    def afresh(self) -> Self:
        """Return this position without what has been built from it, to ask the ruleset again."""
        return replace(self, _legal={}, _sights={})

    def with_state(self, state: Any) -> Self:
        """Return this position with another state in its place, such as a redealt one."""
        where = self.ruleset, self.seats, self.seed
        return self._reached(*where, Step(state), Dice(""), self.moves_made, "")

    @classmethod
    def _reached(
        cls,
        ruleset: AnyRuleset,
        seats: int,
        seed: str,
        step: Step[Any],
        dice: Dice,
        moves_made: int,
        notation: str,
    ) -> Self:
        info = ruleset.info
        if not isinstance(step, Step):
            raise TypeError(f"expected a Step, but got a {type(step).__name__}")
        events = tuple([packing.checked_event(event, info, seats) for event in step.events])
        undoable = not dice.used and bool(
            not info.hidden if step.undoable is None else step.undoable
        )
        with Guard(ruleset, "outcome"):
            ended = ruleset.outcome(step.state)
            outcome = None if ended is None else packing.checked_outcome(ended, info, seats)
        with Guard(ruleset, "to_move"):
            to_move = () if outcome else packing.checked_seats(ruleset.to_move(step.state), seats)
            if not (to_move or outcome):
                raise ValueError("nobody is to move, yet the game has no outcome")
        return cls(
            ruleset,
            seats,
            seed,
            step.state,
            moves_made,
            to_move,
            outcome,
            notation,
            events,
            undoable,
            dice.used,
        )

    def legal(self, seat: int) -> Legal:
        """List the moves of a seat that is to move."""
        if seat not in self._legal:
            with Guard(self.ruleset, "legal_moves"):
                moves = self.ruleset.legal_moves(self.state, seat)
                partial = isinstance(moves, PartialMoves)
                if isinstance(moves, str) or not (len(moves) or partial):
                    raise ValueError(f"seat {seat} is to move, so it needs a list of moves")
                with Guard(self.ruleset, "notation"):
                    write, state = self.ruleset.notation, self.state
                    by_notation = {_one_line(write(state, seat, move)): move for move in moves}
                if len(by_notation) < len(moves):
                    raise ValueError("two legal moves have the same notation")
            self._legal[seat] = Legal(by_notation, partial)
        return self._legal[seat]

    def write(self, seat: int, move: Any) -> str:
        """Return the notation of a legal move."""
        with Guard(self.ruleset, "notation"):
            return _one_line(self.ruleset.notation(self.state, seat, move))

    def play(self, seat: int, text: str) -> Self:
        """Make a move, as a person typed it, for a seat that is to move."""
        moves = self.legal(seat).moves
        if text in moves:
            return self._after(seat, moves[text], text)
        text = spelling.tidy(text)
        near = spelling.closest(text, moves)
        if near is not None and (meant := self._meant(seat, text, near)) is not None:
            return self._after(seat, moves[meant], meant)
        with Guard(self.ruleset, "parse", UnreadableMove, IllegalMove):
            try:
                move = self.ruleset.parse(self.state, seat, text)
            except AmbiguousMove:
                raise
            except UnreadableMove:
                move = self.ruleset.parse(self.state, seat, text.casefold())
        return self._after_unlisted(seat, move)

    def _meant(self, seat: int, text: str, near: str) -> str | None:
        """Return the listed move meant by text that looks like `near`, or None if it is another.

        Only the rules know what is mere spelling: in chess, Bxc6 may be Bxc6+, but never bxc6.
        """
        moves = self.legal(seat).moves
        with Guard(self.ruleset, "parse", AmbiguousMove):
            try:
                read = self.ruleset.parse(self.state, seat, text)
            except AmbiguousMove:
                raise
            except UnreadableMove:
                return near
            except IllegalMove:
                pass
            else:
                for notation, move in moves.items():
                    if move == read:
                        return notation
            # Many a `parse` lets any word through for `play` to judge, and so has recognised none.
            return near if self._is_readable(seat, spelling.garbled(text, near)) else None

    def _is_readable(self, seat: int, text: str) -> bool:
        try:
            self.ruleset.parse(self.state, seat, text)
        except UnreadableMove:
            return False
        except IllegalMove:
            pass
        return True

    def play_packed(self, seat: int, detail: Packed) -> Self:
        """Make a move that came as a message."""
        kind = self.ruleset.info.messages.move or StringValue
        name = kind.DESCRIPTOR.full_name
        if detail.type_name != name:
            raise UnreadableMove(
                f"a move's detail must be a {name}, not {quoted(detail.type_name)}"
            )
        try:
            message = kind.FromString(detail.value)
        except DecodeError:
            raise UnreadableMove(f"the move's detail is not a valid {name}") from None
        if isinstance(message, StringValue):
            return self.play(seat, message.value)
        with Guard(self.ruleset, "move_from_message", UnreadableMove, IllegalMove):
            move = self.ruleset.move_from_message(self.state, seat, message)
        return self._after_unlisted(seat, move)

    def replay(self, seat: int, notation: str) -> Self:
        """Make a move from its exact notation, without the cost of listing the legal ones."""
        with Guard(self.ruleset, "parse", UnreadableMove, IllegalMove):
            move = self.ruleset.parse(self.state, seat, notation)
        return self._after(seat, move, notation)

    def sample(self, seat: int, dice: Dice) -> str:
        """Return the notation of a random legal move."""
        with Guard(self.ruleset, "sample_move"):
            return self.write(seat, self.ruleset.sample_move(self.state, seat, dice))

    def _after_unlisted(self, seat: int, move: Any) -> Self:
        """Let the rules give their reason first, but never accept what a complete list lacks."""
        after = self._after(seat, move, None)
        legal = self.legal(seat)
        if not legal.partial and after.notation not in legal.moves:
            moves = listed(list(legal.moves))
            raise IllegalMove(f"{quoted(after.notation)} is not among your moves: {moves}")
        return after

    def _after(self, seat: int, move: Any, notation: str | None) -> Self:
        number = self.moves_made + 1
        dice = Dice(self.seed, number)
        with Guard(self.ruleset, "play", IllegalMove, UnreadableMove):
            step = self.ruleset.play(self.state, seat, move, dice)
            notation = notation or self.write(seat, move)
            return self._reached(self.ruleset, self.seats, self.seed, step, dice, number, notation)

    def sight(self, seat: int | None) -> Sight:
        """Return what a seat, or a spectator for `None`, is shown."""
        if seat not in self._sights:
            with Guard(self.ruleset, "view"):
                sight = self._drawn(self.ruleset.view(self.state, seat))
            self._sights[seat] = self._with_moves(sight, seat)
        return self._sights[seat]

    def show_everyone(self) -> None:
        """Build every observer's sight now. A seat that sees only the public view shares it."""
        with Guard(self.ruleset, "view"):
            public = self.ruleset.view(self.state, None)
            self._sights[None] = shared = self._drawn(public)
            for seat in range(self.seats):
                view = self.ruleset.view(self.state, seat)
                sight = shared if view is public or view == public else self._drawn(view)
                self._sights[seat] = self._with_moves(sight, seat)

    def forget_sights(self) -> None:
        """Free them, in a position that is kept only to be played on from."""
        self._sights.clear()

    def _drawn(self, view: Any) -> Sight:
        packed = packing.pack(view, self.ruleset.info.messages.view)
        with Guard(self.ruleset, "board"):
            return Sight(packed, printable(self.ruleset.board(view), keep="\n\t"))

    def _with_moves(self, sight: Sight, seat: int | None) -> Sight:
        if seat is None or seat not in self.to_move:
            return sight
        legal = self.legal(seat)
        details = self._details(seat, islice(legal.moves.items(), MOST_LISTED_MOVES))
        partial = legal.partial or len(details) < len(legal.moves)
        return Sight(sight.view, sight.board, details, partial)

    def detail_of(self, seat: int, notation: str) -> Packed:
        """Return the message of the legal move that has this exact notation."""
        with Guard(self.ruleset, "parse"):
            return self.detail(seat, notation, self.ruleset.parse(self.state, seat, notation))

    def detail(self, seat: int, notation: str, move: Any) -> Packed:
        """Return a legal move as the game's message or, if it has none, as a `StringValue`."""
        return self._details(seat, [(notation, move)])[notation]

    def _details(self, seat: int, moves: Iterable[tuple[str, Any]]) -> dict[str, Packed]:
        if (kind := self.ruleset.info.messages.move) is None:
            return {text: packing.pack_text(text) for text, _ in moves}
        to_message, state = self.ruleset.move_to_message, self.state
        with Guard(self.ruleset, "move_to_message"):
            return {text: packing.pack(to_message(state, seat, move), kind) for text, move in moves}


@lru_cache(4096)
def _one_line(notation: str) -> str:
    if not 0 < len(notation) <= spelling.LONGEST_MOVE or not is_printable(notation):
        raise ValueError(f"a notation is one short line of text, not {notation!r}")
    return notation
