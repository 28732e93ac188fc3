"""Games of connection on hexagons."""

import re
from collections.abc import Sequence
from dataclasses import replace
from string import ascii_lowercase

from turnhall_openspiel.scenes import parts
from turnhall_openspiel.scenes.parts import BLACK_FIRST, WHITE_FIRST, Moves, View
from turnhall_ruleset import Link, Place, Scene, Zone, grid

_HEX_STONES = parts.stones("xo", "black stone", "white stone")
_STONES = parts.stones("O@", "white stone", "black stone")
_SIDES = Zone("row", [parts.text("Black joins top and bottom.")], id="sides")
_RIM = 0.66
"""How far a side's line lies from the middles of its cells."""
_NEIGHBOURS = [(1, 0), (-1, 0), (0.5, 1), (-0.5, 1), (0.5, -1), (-0.5, -1)]


def hex_game(view: View, seat: int | None, moves: Moves) -> Scene:
    board = _rhombus([line.split() for line in view["observation"].splitlines()])
    scene = replace(_scene(board, view, moves, BLACK_FIRST), zones=[board, _SIDES])
    swapped = view["last_move"] == "swap"
    return replace(scene, last_move=parts.held_by(board, 1)) if swapped else scene


def dark_hex(view: View, seat: int | None, moves: Moves) -> Scene:
    unseen = ["." * view["board_size"]] * view["board_size"]
    board = _rhombus(view["observation"].split() if "observation" in view else unseen)
    zones = [board, _SIDES, parts.hidden_note("stones", seat)]
    return Scene(zones, parts.square_taps(moves), colours=BLACK_FIRST)


def y_game(view: View, seat: int | None, moves: Moves) -> Scene:
    cells = parts.cells(_rows(view["observation"]), _STONES)
    board = grid("hexes", cells, rows=parts.counting(len(cells)))
    return _scene(board, view, moves, WHITE_FIRST)


def havannah(view: View, seat: int | None, moves: Moves) -> Scene:
    cells = parts.cells(_rows(view["observation"]), _STONES)
    side = len(cells[0])
    places = [
        Place(parts.square(column, y + 1), column - y / 2, y, [stone] if stone else ())
        for y, row in enumerate(cells)
        # Below the widest row, each row begins one letter later.
        for column, stone in enumerate(row, start=max(0, y + 1 - side))
    ]
    columns, rows = list(ascii_lowercase[:side]), parts.counting(len(cells))
    board = Zone("hexes", id="board", places=places, columns=columns, rows=rows)
    return _scene(board, view, moves, WHITE_FIRST)


def _rows(observation: str) -> list[list[str]]:
    return [row for line in observation.splitlines() if (row := re.findall(r"[O@.]", line))]


def _rhombus(rows: Sequence[Sequence[str]]) -> Zone:
    """Make a board of Hex, with a line along each side in the colour of whoever needs it."""
    size = len(rows)
    board = grid("hexes", parts.cells(rows, _HEX_STONES), rows=parts.counting(size))
    corners = [
        Place(name, x + y / 2 + 0.5, y + 2 / 3, width=0.01, height=0.01)
        for row, y in (("top", -_RIM), ("bottom", size - 1 + _RIM))
        for column, x in (("left", -_RIM), ("right", size - 1 + _RIM))
        for name in [f"{row} {column} corner"]
    ]
    top_left, top_right, bottom_left, bottom_right = (corner.id for corner in corners)
    sides = [
        Link(top_left, top_right, owner=0, label="Black's top side"),
        Link(bottom_left, bottom_right, owner=0, label="Black's bottom side"),
        Link(top_left, bottom_left, owner=1, label="White's left side"),
        Link(top_right, bottom_right, owner=1, label="White's right side"),
    ]
    board = replace(board, places=[*board.places, *corners], links=sides)
    # A small board's names are written so near to it that these lines would cover them.
    return board if size > 8 else parts.unlettered(board)


def _scene(board: Zone, view: View, moves: Moves, colours: Sequence[str]) -> Scene:
    last = parts.squares(view["last_move"])
    winning = [] if view["winner"] is None else _group(board, last[0], view["winner"])
    return Scene(
        [board], parts.square_taps(moves), last_move=last, winning=winning, colours=colours
    )


def _group(board: Zone, start: str, seat: int) -> list[str]:
    """Return the seat's stones that are joined to the one at `start`."""
    held = set(parts.held_by(board, seat))
    unjoined = {(place.x, place.y): place for place in board.places if place.id in held - {start}}
    group = [place for place in board.places if place.id == start]
    for place in group:
        beside = ((place.x + right, place.y + down) for right, down in _NEIGHBOURS)
        group.extend([unjoined.pop(point) for point in beside if point in unjoined])
    return [place.id for place in group]
