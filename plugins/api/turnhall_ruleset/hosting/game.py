"""One position of one game, with every call into its ruleset guarded and checked."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any, Self

from google.protobuf.message import DecodeError
from google.protobuf.wrappers_pb2 import StringValue
from msgspec import Struct
from msgspec.structs import replace

from turnhall_ruleset._dice import Dice
from turnhall_ruleset._errors import BadOptions, IllegalMove, UnreadableMove
from turnhall_ruleset._forms import Filled
from turnhall_ruleset._names import NAME_MARKS
from turnhall_ruleset._options import Options
from turnhall_ruleset._ruleset import Outcome, Step
from turnhall_ruleset._scene import Scene
from turnhall_ruleset._text import games_text, quoted
from turnhall_ruleset._turn import Turn
from turnhall_ruleset.hosting import forms, packing, sampling
from turnhall_ruleset.hosting.forms import FormValues
from turnhall_ruleset.hosting.guard import AnyRuleset, Guard, implements
from turnhall_ruleset.hosting.legal_moves import Legal, one_line
from turnhall_ruleset.hosting.packing import Packed, PackedForm, Told
from turnhall_ruleset.hosting.scenes import checked_scene
from turnhall_ruleset.hosting.setup import check_seats
from turnhall_ruleset.hosting.static_files import pictures

MOST_LISTED_MOVES = 2000

NOBODY = -1
"""The seat of a step that is no move. Its notation is `TIMER`, or one from `forfeit_notation`."""
TIMER = "timer"

_OVER = Turn()
_START_OF_NAME, _END_OF_NAME = (mark.encode() for mark in NAME_MARKS)


def forfeit_notation(seats: Sequence[int], timed_out: bool) -> str:
    return " ".join(["timeout" if timed_out else "resign", *map(str, seats)])


class Sight(Struct, frozen=True):
    """All that one observer is shown of a position."""

    view: Packed
    board: str
    moves: Mapping[str, Packed] = {}
    """The observer's own legal moves, by notation."""
    partial: bool = False
    forms: tuple[PackedForm, ...] = ()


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
    """Timers, and forfeits that the rules decided, count too."""
    turn: Turn
    outcome: Outcome | None
    notation: str
    """The move that led here; empty at the start."""
    events: tuple[Told, ...]
    undoable: bool
    tentative: bool
    rolled: bool
    """Whether the step used the dice."""
    _legal: dict[int, Legal] = {}
    _sights: dict[int | None, Sight] = {}

    def __repr__(self) -> str:
        """Leave out the seed, the state and all else that may be secret."""
        return f"<{self.ruleset.info.id} after {self.moves_made} moves>"

    @property
    def to_move(self) -> tuple[int, ...]:
        """The seats that are waited for. A game that goes on may have none."""
        return tuple(self.turn.waited_for)

    @property
    def movers(self) -> tuple[int, ...]:
        """Those seats, and the ones that are free to move."""
        return (*self.turn.waited_for, *self.turn.optional)

    @classmethod
    def start(cls, ruleset: AnyRuleset, seats: int, options: Options, seed: str) -> Self:
        """Begin a game from options that `resolve_options` gave."""
        check_seats(ruleset.info, seats)
        dice = Dice(seed)
        usual = {option.name: (option.default,) * seats for option in ruleset.info.seat_options}
        with Guard(ruleset, "start", BadOptions):
            step = ruleset.start(seats, {**usual, **options}, dice)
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
        _check_is_step(step)
        events = tuple([packing.checked_event(event, info, seats) for event in step.events])
        undoable = not dice.used and bool(
            not info.hidden if step.undoable is None else step.undoable
        )
        with Guard(ruleset, "outcome"):
            ended = ruleset.outcome(step.state)
            outcome = None if ended is None else packing.checked_outcome(ended, info, seats)
        with Guard(ruleset, "to_move"):
            turn = (
                _OVER if outcome else packing.checked_turn(ruleset.to_move(step.state), info, seats)
            )
            if turn.timer and not implements(ruleset, "on_timer"):
                raise TypeError("a game with a Timer needs on_timer")
        return cls(
            ruleset,
            seats,
            seed,
            step.state,
            moves_made,
            turn,
            outcome,
            notation,
            events,
            undoable,
            undoable and bool(step.tentative),
            dice.used,
        )

    def legal(self, seat: int) -> Legal:
        """List the moves of a seat that may move. One that is not waited for may have none."""
        if (legal := self._legal.get(seat)) is None:
            optional = seat in self.turn.optional
            legal = self._legal[seat] = Legal.of(self.ruleset, self.state, seat, optional)
        return legal

    def write(self, seat: int, move: Any) -> str:
        """Return the notation of a legal move."""
        with Guard(self.ruleset, "notation"):
            if isinstance(move, Filled):
                return forms.write_form(move)
            return one_line(self.ruleset.notation(self.state, seat, move))

    def play(self, seat: int, text: str) -> Self:
        """Make a move, as a person typed it, for a seat that may move."""
        move, notation = self.legal(seat).read(text)
        return self._after(seat, move, notation) if notation else self._after_unlisted(seat, move)

    def filled(self, seat: int, text: str) -> Filled | None:
        return self.legal(seat).filled(text)

    def play_form(self, seat: int, sent: FormValues) -> Self:
        return self._after_unlisted(seat, forms.fill_named(self.legal(seat).forms, sent))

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
        if _END_OF_NAME in detail.value and _START_OF_NAME in detail.value:
            raise UnreadableMove("the move's detail holds a control code")
        self.legal(seat).check_not_only_forms()
        with Guard(self.ruleset, "move_from_message", UnreadableMove, IllegalMove):
            move = self.ruleset.move_from_message(self.state, seat, message)
        return self._after_unlisted(seat, move)

    def replay(self, seat: int, notation: str) -> Self:
        """Make a move from its exact notation, without the cost of listing the legal ones."""
        if seat == NOBODY:
            if (after := self.act(notation)) is None:
                raise IllegalMove("the rules leave this forfeit to the service")
            return after
        return self._after(seat, self.read(seat, notation), notation)

    def read(self, seat: int, notation: str) -> Any:
        """Return the move that has this exact notation."""
        if forms.looks_like_form(notation) and (filled := self.filled(seat, notation)):
            return filled
        with Guard(self.ruleset, "parse", UnreadableMove, IllegalMove):
            return self.ruleset.parse(self.state, seat, notation)

    def act(self, notation: str) -> Self | None:
        """Make a step that is no move; or return `None`, for a forfeit that the rules leave be."""
        number = self.moves_made + 1
        dice = Dice(self.seed, number)
        if notation == TIMER and not self.turn.timer:
            raise IllegalMove("no timer is running")
        with Guard(self.ruleset, "on_timer" if notation == TIMER else "on_forfeit"):
            if (step := self.raw_act(notation, dice)) is None:
                return None
            after = self._reached(self.ruleset, self.seats, self.seed, step, dice, number, notation)
        return replace(after, undoable=False, tentative=False)

    def raw_act(self, notation: str, dice: Dice) -> Step[Any] | None:
        """Seats that run out of time together forfeit in one step, in the order of the table."""
        if notation == TIMER:
            return _check_is_step(self.ruleset.on_timer(self.state, dice))
        (kind, *seats), so_far = notation.split(), None
        for seat in seats:
            before = so_far or Step(self.state)
            step = self.ruleset.on_forfeit(before.state, int(seat), kind == "timeout", dice)
            if step is not None:
                so_far = Step(_check_is_step(step).state, [*before.events, *step.events])
                if self.ruleset.outcome(step.state):
                    break
        return so_far

    def sample(self, seat: int, dice: Dice) -> str:
        """Return the notation of a random legal move."""
        with Guard(self.ruleset, "sample_move"):
            return self.write(seat, sampling.sample_move(self.ruleset, self.state, seat, dice))

    def _after_unlisted(self, seat: int, move: Any) -> Self:
        """Let the rules give their reason first, which is the better one."""
        after = self._after(seat, move, None)
        self.legal(seat).check_allows(move, after.notation)
        return after

    def _after(self, seat: int, move: Any, notation: str | None) -> Self:
        number = self.moves_made + 1
        dice = Dice(self.seed, number)
        with Guard(self.ruleset, "play", IllegalMove, UnreadableMove):
            step = self.ruleset.play(self.state, seat, move, dice)
            notation = notation or self.write(seat, move)
            after = self._reached(self.ruleset, self.seats, self.seed, step, dice, number, notation)
        # To take a secret move back would tell who made it.
        if self.turn.secret:
            return replace(after, undoable=False, tentative=False)
        # Taken back alone, a move that ends a timer would give its mover that time again.
        if after.tentative and after.turn.timer != self.turn.timer:
            return replace(after, tentative=False)
        return after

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

    def scene(self, seat: int | None, with_moves: bool = True) -> Scene:
        """Draw what an observer sees, in a game that has `draw_scene`."""
        legal = (
            self.legal(seat) if with_moves and seat is not None and seat in self.movers else None
        )
        moves = dict(islice(legal.moves.items(), MOST_LISTED_MOVES)) if legal else {}
        with Guard(self.ruleset, "view"):
            view = self.ruleset.view(self.state, seat)
        with Guard(self.ruleset, "draw_scene"):
            drawn = self.ruleset.draw_scene(view, seat, dict(moves))
            known = None if legal and legal.partial else moves
            return checked_scene(drawn, self.seats, known, pictures(self.ruleset.info.static))

    def forget_sights(self) -> None:
        """Free them, in a position that is kept only to be played on from."""
        self._sights.clear()

    def _drawn(self, view: Any) -> Sight:
        packed = packing.pack(view, self.ruleset.info.messages.view)
        with Guard(self.ruleset, "board"):
            return Sight(packed, games_text(self.ruleset.board(view), keep="\n\t"))

    def _with_moves(self, sight: Sight, seat: int | None) -> Sight:
        if seat is None or seat not in self.movers:
            return sight
        legal = self.legal(seat)
        details = self._details(seat, islice(legal.moves.items(), MOST_LISTED_MOVES))
        partial = legal.partial or len(details) < len(legal.moves)
        if not legal.forms:
            return Sight(sight.view, sight.board, details, partial)
        with Guard(self.ruleset, "legal_moves"):
            packed = tuple(map(packing.pack_form, legal.forms.values()))
        return Sight(sight.view, sight.board, details, partial, packed)

    def detail(self, seat: int, notation: str, move: Any) -> Packed:
        """Return a legal move as the game's message or, if it has none, as a `StringValue`."""
        return self._details(seat, [(notation, move)])[notation]

    def _details(self, seat: int, moves: Iterable[tuple[str, Any]]) -> dict[str, Packed]:
        if (kind := self.ruleset.info.messages.move) is None:
            return {text: packing.pack_text(text) for text, _ in moves}
        to_message, state = self.ruleset.move_to_message, self.state
        with Guard(self.ruleset, "move_to_message"):
            return {text: packing.pack(to_message(state, seat, move), kind) for text, move in moves}


def _check_is_step(step: Step[Any]) -> Step[Any]:
    if not isinstance(step, Step):
        raise TypeError(f"expected a Step, but got a {type(step).__name__}")
    return step
