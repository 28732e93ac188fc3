"""Tic-tac-toe as a plugin, in the plainest style: text moves and a dict for a view."""

from collections.abc import Mapping

from turnhall_ruleset import (
    EVERYONE,
    Dice,
    Event,
    IllegalMove,
    Info,
    Options,
    Outcome,
    Ruleset,
    Step,
    View,
    hookimpl,
)

EMPTY = "."
MARKS = "XO"
SQUARES = "123456789"
LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))


class TicTacToe(Ruleset[str, str]):
    """The state is the nine cells, row by row."""

    info = Info(
        id="tic-tac-toe",
        title="Tic-tac-toe",
        rules="Take turns to mark a square, from `1` to `9`. Three in a line win.",
        min_seats=2,
        max_seats=2,
        hidden=False,
        seat_names=tuple(MARKS),
    )

    def start(self, seats: int, options: Options, dice: Dice) -> Step[str]:
        return Step(EMPTY * 9)

    def to_move(self, state: str) -> list[int]:
        return [(9 - state.count(EMPTY)) % 2]

    def legal_moves(self, state: str, seat: int) -> list[str]:
        return [square for square, cell in zip(SQUARES, state, strict=True) if cell == EMPTY]

    def play(self, state: str, seat: int, move: str, dice: Dice) -> Step[str]:
        if move not in self.legal_moves(state, seat):
            raise IllegalMove("mark an empty square, from 1 to 9")
        at = SQUARES.index(move)
        after = state[:at] + MARKS[seat] + state[at + 1 :]
        return Step(after, [Event(f"{MARKS[seat]} marks square {move}.", to=EVERYONE)])

    def view(self, state: str, seat: int | None) -> View:
        return {"cells": state}

    def board(self, view: Mapping[str, str]) -> str:
        cells = view["cells"]
        return f"{cells[:3]}\n{cells[3:6]}\n{cells[6:]}"

    def outcome(self, state: str) -> Outcome | None:
        for a, b, c in LINES:
            if EMPTY != state[a] == state[b] == state[c]:
                return Outcome(reason="line", winners=[MARKS.index(state[a])])
        return None if EMPTY in state else Outcome(reason="full", draw=True)


@hookimpl
def turnhall_rulesets() -> list[TicTacToe]:
    return [TicTacToe()]
