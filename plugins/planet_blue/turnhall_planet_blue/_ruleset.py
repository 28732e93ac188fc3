"""Planet Blue behind the ruleset interface."""

import unicodedata
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path

from turnhall_planet_blue import (
    _board,
    _legality,
    _move_messages,
    _moves,
    _play,
    _scene,
    _secrets,
    _view,
)
from turnhall_planet_blue._bot import search
from turnhall_planet_blue._cards import CARDS_OF_A_COLOUR
from turnhall_planet_blue._events import deal_event, ending_sentence, move_events
from turnhall_planet_blue._moves import Move
from turnhall_planet_blue._state import Ending, State
from turnhall_planet_blue.v1 import planet_blue_pb2 as pb
from turnhall_ruleset import (
    BadOptions,
    Dice,
    IllegalMove,
    Info,
    Messages,
    Options,
    Outcome,
    Ruleset,
    Scene,
    Step,
    Text,
)

_ALL_CARDS = "G" * CARDS_OF_A_COLOUR + "B" * CARDS_OF_A_COLOUR

_DECK = Text(
    "deck",
    help="A stacked deck for a puzzle: 18 G and 18 B. The first 7 letters are a1 to g1, "
    "and the 8th is the top of the deck. Left empty, the cards are shuffled.",
    secret=True,
    examples=("GB" * CARDS_OF_A_COLOUR, "ggbgbbg" + "g" * 14 + "b" * 15),
)


class PlanetBlue(Ruleset[State, Move]):
    info = Info(
        id="planet-blue",
        title="Planet Blue",
        min_seats=1,
        max_seats=1,
        hidden=True,
        summary="A solitaire card game: tip cards, find water, and turn a rocky planet green.",
        rules=files("turnhall_planet_blue").joinpath("rules.md").read_text(encoding="utf-8"),
        options=(_DECK,),
        palette=_board.PALETTE,
        static=Path(__file__).with_name("pictures"),
        messages=Messages(view=pb.View, move=pb.Move, event=pb.Event),
    )

    def start(self, seats: int, options: Options, dice: Dice) -> Step[State]:
        stacked = options["deck"]
        state = _play.deal(_read_deck(stacked) if stacked else "".join(dice.shuffled(_ALL_CARDS)))
        return Step(state, [deal_event(state)])

    def to_move(self, state: State) -> tuple[int]:
        return (0,)

    def legal_moves(self, state: State, seat: int) -> list[Move]:
        return _legality.legal_moves(state)

    def play(self, state: State, seat: int, move: Move, dice: Dice) -> Step[State]:
        if rule := _legality.refusal(state, move):
            raise IllegalMove(rule)
        after = _play.after(state, move)
        revealed = len(after.unseen) < len(state.unseen)
        return Step(after, move_events(state, move, after), undoable=not revealed)

    def view(self, state: State, seat: int | None) -> pb.View:
        return _view.view(state, player=seat is not None)

    def outcome(self, state: State) -> Outcome | None:
        if not state.ending:
            return None
        return Outcome(
            reason=state.ending.value,
            winners=(0,) if state.ending is Ending.WON else (),
            scores=(state.final_score,),
            text=ending_sentence(state, state.ending),
        )

    def notation(self, state: State, seat: int, move: Move) -> str:
        return move.notation

    def parse(self, state: State, seat: int, text: str) -> Move:
        return _moves.parse(text)

    def board(self, view: pb.View) -> str:
        return _board.board(view)

    def draw_scene(self, view: pb.View, seat: int | None, moves: Mapping[str, Move]) -> Scene:
        return _scene.scene(view, moves.values())

    def move_to_message(self, state: State, seat: int, move: Move) -> pb.Move:
        return _move_messages.to_message(state, move)

    def move_from_message(self, state: State, seat: int, message: pb.Move) -> Move:
        return _move_messages.from_message(message)

    def redeal(self, state: State, seat: int | None, dice: Dice) -> State:
        return _secrets.redeal(state, dice, player=seat is not None)

    def best_move(self, state: State, seat: int, dice: Dice, seconds: float) -> Move:
        return search.best_move(state, seconds)


def _read_deck(text: str) -> str:
    cards = "".join(unicodedata.normalize("NFKC", text).upper().split())
    if sorted(cards) != sorted(_ALL_CARDS):
        green, blue = cards.count("G"), cards.count("B")
        others = ", and other characters" if len(cards) > green + blue else ""
        raise BadOptions(
            f"the option deck must be 18 G and 18 B, but it has {green} G, {blue} B{others}"
        )
    return cards
