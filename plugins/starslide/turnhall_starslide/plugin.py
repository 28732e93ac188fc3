"""StarSlide as a Turnhall ruleset."""

from collections.abc import Mapping, Sequence
from importlib.resources import files

from turnhall_ruleset import (
    BadOptions,
    Dice,
    Flag,
    IllegalMove,
    Info,
    Messages,
    Number,
    Options,
    Outcome,
    Ruleset,
    Scene,
    Step,
    hookimpl,
)
from turnhall_starslide import _board as board
from turnhall_starslide import _bot as bot
from turnhall_starslide import _messages as messages
from turnhall_starslide import _notation as notation
from turnhall_starslide import _rules as rules
from turnhall_starslide import _scene as scene
from turnhall_starslide import _wording as wording
from turnhall_starslide._moves import Move
from turnhall_starslide._refusals import refusal
from turnhall_starslide._rules import Position, Variant
from turnhall_starslide._seats import COLOURS
from turnhall_starslide._star import LONG_STEP, SHORT_STEP, star_of
from turnhall_starslide.v1 import starslide_pb2 as pb

__all__ = ["StarSlide"]

_OPTIONS = (
    Flag(
        "triple_freeze",
        help="The advanced game: a piece joined to three of a rival's is frozen for good.",
    ),
    Flag(
        "return_counts_as_slide",
        help="A return from the centre that leaves the next player stuck wins for the returner.",
    ),
    Number("move_limit", 200, 1, 10_000, help="The game is drawn after this many moves."),
    Number(
        "short_step",
        SHORT_STEP,
        1,
        5,
        help="How far round the circle a short line reaches. It must be less than long_step.",
    ),
    Number("long_step", LONG_STEP, 2, 6, help="How far round the circle a long line reaches."),
)


class StarSlide(Ruleset[Position, Move]):
    info = Info(
        id="starslide",
        title="StarSlide",
        summary="Slide pieces along the lines of a 13-pointed star, and be the last to slide.",
        rules=files("turnhall_starslide").joinpath("rules.md").read_text(encoding="utf-8"),
        min_seats=2,
        max_seats=4,
        hidden=False,
        options=_OPTIONS,
        seat_names=COLOURS,
        palette=board.PALETTE,
        messages=Messages(view=pb.View, move=pb.Move, event=pb.Event),
    )

    def start(self, seats: int, options: Options, dice: Dice) -> Step[Position]:
        short, long = options["short_step"], options["long_step"]
        if short >= long:
            raise BadOptions(f"short_step ({short}) must be less than long_step ({long})")
        variant = Variant(
            seats=seats,
            star=star_of(short, long),
            triple_freeze=options["triple_freeze"],
            return_counts_as_slide=options["return_counts_as_slide"],
            move_limit=options["move_limit"],
        )
        return Step(rules.opening(variant))

    def to_move(self, state: Position) -> Sequence[int]:
        return (state.turn,)

    def legal_moves(self, state: Position, seat: int) -> Sequence[Move]:
        return rules.open_moves(state)

    def play(self, state: Position, seat: int, move: Move, dice: Dice) -> Step[Position]:
        if move not in rules.open_moves(state):
            raise IllegalMove(refusal(state, move))
        reached = rules.after(state, move)
        return Step(reached, messages.events(state, move, reached))

    def outcome(self, state: Position) -> Outcome | None:
        # Being stuck comes first, so that the last move allowed can still win.
        if (winner := rules.winner_of(state)) is not None:
            return Outcome(reason="stuck", winners=(winner,), text=wording.won(state, winner))
        if rules.is_at_limit(state):
            return Outcome(reason="move_limit", draw=True, text=wording.drawn(state.moves_made))
        return None

    def view(self, state: Position, seat: int | None) -> pb.View:
        return messages.view(state)

    def board(self, view: pb.View) -> str:
        return board.draw(view)

    def draw_scene(self, view: pb.View, seat: int | None, moves: Mapping[str, Move]) -> Scene:
        return scene.draw(view, moves.values())

    def notation(self, state: Position, seat: int, move: Move) -> str:
        return move.notation

    def parse(self, state: Position, seat: int, text: str) -> Move:
        return notation.parse(state, text)

    def move_to_message(self, state: Position, seat: int, move: Move) -> pb.Move:
        return messages.MOVES[move]

    def move_from_message(self, state: Position, seat: int, message: pb.Move) -> Move:
        return messages.read_move(message)

    def best_move(self, state: Position, seat: int, dice: Dice, seconds: float) -> Move:
        return bot.best_move(state, dice, seconds)


@hookimpl
def turnhall_rulesets() -> list[StarSlide]:
    return [StarSlide()]
