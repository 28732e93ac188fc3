"""Tic-tac-toe and its variants."""

import re
from dataclasses import replace

from turnhall_openspiel.position import Position, Steps
from turnhall_openspiel.scenes import parts
from turnhall_openspiel.scenes.parts import Moves, View
from turnhall_ruleset import Item, Scene, Tap, Zone

_MARKS = {
    "x": Item("piece", "✕", owner=0, label="X"),
    "o": Item("piece", "◯", owner=1, label="O"),
}
_COLOURS = (parts.RED, parts.BLUE)


def tic_tac_toe(view: View, seat: int | None, moves: Moves) -> Scene:
    last = [view["last_move"]] if view["last_move"] else []
    return replace(_scene(view["observation"], moves), last_move=last)


def phantom(view: View, seat: int | None, moves: Moves) -> Scene:
    scene = _scene(view.get("observation", "... ... ..."), moves)
    return replace(scene, zones=[*scene.zones, parts.hidden_note("marks", seat)])


def ultimate(view: View, seat: int | None, moves: Moves) -> Scene:
    rows = re.findall(r"^(\S{3}) (\S{3}) (\S{3})$", view["observation"], re.MULTILINE)
    board = parts.numbered_grid("squares", parts.cells(map("".join, rows), _MARKS), first=1)
    small = [
        [place for place in board.places if place.y // 3 * 3 + place.x // 3 == number]
        for number in range(9)
    ]
    winners = [_winner(replace(board, places=places)) for places in small]
    large = parts.numbered_grid("squares", [winners[:3], winners[3:6], winners[6:]], first=0)
    owners = {
        place.id: mark.owner
        for places, mark in zip(small, winners, strict=True)
        if mark
        for place in places
    }
    taps = []
    for move, action in moves.items():
        # A board is chosen by any of its squares.
        chosen = move.startswith("Choose")
        places = small[action] if chosen else [small[parts.numbers(move)[0]][action]]
        taps += [Tap(move, [place.id]) for place in places]
    line = [small[_number(cell)] for cell in parts.in_a_row(large, 3)]
    board = parts.with_owners(replace(board, places=parts.in_blocks(board.places)), owners)
    step = "Choose a small board." if "any" in view["observation"] else "Mark a square."
    return Scene(
        [parts.unlettered(board), *([parts.table_row(parts.text(step))] if moves else [])],
        taps,
        last_move=parts.stepped(view),
        winning=[place.id for places in line for place in places if place.items],
        colours=_COLOURS,
    )


def ultimate_steps(before: Position, notation: str, action: int) -> Steps:
    """A mark goes nowhere, but its step names the square, which the short notation does not."""
    if notation.startswith("Choose"):
        return ()
    board, row, column = parts.numbers(notation)
    square = f"{board // 3 * 3 + row + 1},{board % 3 * 3 + column + 1}"
    return ((square, square),)


def _scene(observation: str, moves: Moves) -> Scene:
    board = parts.numbered_grid("squares", parts.cells(observation.split(), _MARKS), first=0)
    taps = [Tap(move, [board.places[cell].id]) for move, cell in moves.items()]
    winning = parts.in_a_row(board, 3)
    return Scene([parts.unlettered(board)], taps, winning=winning, colours=_COLOURS)


def _winner(board: Zone) -> Item | None:
    line = parts.in_a_row(board, 3)
    return next((place.items[0] for place in board.places if place.id in line), None)


def _number(cell: str) -> int:
    row, column = parts.numbers(cell)
    return 3 * row + column
