"""Games whose pieces move from square to square."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from turnhall_openspiel.position import Position, Steps
from turnhall_openspiel.scenes import parts
from turnhall_openspiel.scenes.parts import BLACK_FIRST, WHITE_FIRST, Moves, View
from turnhall_ruleset import Item, Scene, Tap, grid

_AMAZONS = {
    "X": Item("piece", "♕", owner=0, label="white amazon"),
    "O": Item("piece", "♛", owner=1, label="black amazon"),
    "#": Item("piece", "✕", label="arrow", colour=parts.RED),
}


def checkers(view: View, seat: int | None, moves: Moves) -> Scene:
    men, kings = (
        parts.stones("o+", "white man", "black man"),
        parts.stones("8*", "white king", "black king"),
    )
    pieces = men | {letter: replace(king, glyph="👑") for letter, king in kings.items()}
    return _scene(view, moves, pieces, WHITE_FIRST, flipped=seat == 1)


def breakthrough(view: View, seat: int | None, moves: Moves) -> Scene:
    pawns = {
        "b": Item("piece", "♟", owner=0, label="black pawn"),
        "w": Item("piece", "♙", owner=1, label="white pawn"),
    }
    rows = parts.numbered_rows(view["observation"])
    through = parts.squares(view["last_move"])[1:] if "w" in rows[0] or "b" in rows[-1] else []
    return replace(_scene(view, moves, pawns, BLACK_FIRST, flipped=seat == 0), winning=through)


def clobber(view: View, seat: int | None, moves: Moves) -> Scene:
    return _scene(view, moves, parts.stones("ox", "white stone", "black stone"), WHITE_FIRST)


def lines_of_action(view: View, seat: int | None, moves: Moves) -> Scene:
    scene = _scene(view, moves, parts.stones("xo", "black piece", "white piece"), BLACK_FIRST)
    return replace(scene, winning=parts.held_by(scene.zones[0], view["winner"]))


def amazons(view: View, seat: int | None, moves: Moves) -> Scene:
    rows = [list(row) for row in view["observation"].split()]
    last = parts.stepped(view) or ([_square(view["last_move"])] if view["last_move"] else [])
    step = "Shoot an arrow." if view["last_steps"] else "Choose an amazon."
    for letter in "XO":
        # OpenSpiel takes the chosen amazon off the board until she lands.
        if view["observation"].count(letter) < 4:
            row, column = parts.numbers(view["last_move"])
            rows[row - 1][column - 1], step = letter, "Move the amazon."
    board = parts.numbered_grid("chequers", parts.cells(rows, _AMAZONS), first=1)
    if seat == 1:
        board = parts.turned(board)
    return Scene(
        [parts.with_origins(board, view), *([parts.table_row(parts.text(step))] if moves else [])],
        [Tap(move, [_square(move)]) for move in moves],
        last_move=last,
        colours=WHITE_FIRST,
    )


def named_steps(before: Position, notation: str, action: int) -> Steps:
    """For a notation that names both squares."""
    squares = parts.squares(notation)
    return ((squares[0], squares[1]),) if squares else ()


def amazons_steps(before: Position, notation: str, action: int) -> Steps:
    return ((_square(before.last_move), _square(notation)),) if " To " in notation else ()


def _square(notation: str) -> str:
    return ",".join(map(str, parts.numbers(notation)))


def _scene(
    view: View,
    moves: Moves,
    pieces: Mapping[str, Item],
    colours: Sequence[str],
    flipped: bool = False,
) -> Scene:
    cells = parts.cells(parts.numbered_rows(view["observation"]), pieces)
    board = parts.with_origins(grid("chequers", cells, flipped=flipped), view)
    return Scene([board], parts.square_taps(moves), last_move=parts.stepped(view), colours=colours)
