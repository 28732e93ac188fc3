"""Games in which stones are placed on a square grid."""

import re
from dataclasses import replace

from turnhall_openspiel import boards
from turnhall_openspiel.scenes import parts
from turnhall_openspiel.scenes.parts import BLACK_FIRST, WHITE_FIRST, Moves, View
from turnhall_ruleset import Item, Place, Scene, Tap, grid

# For each letter of Pentago's notation: its quarter's column and row, and if it turns clockwise.
_TURNS = {
    "s": (0, 0, False),
    "t": (0, 0, True),
    "u": (1, 0, False),
    "v": (1, 0, True),
    "w": (1, 1, False),
    "x": (1, 1, True),
    "y": (0, 1, False),
    "z": (0, 1, True),
}


def go(view: View, seat: int | None, moves: Moves) -> Scene:
    stones = parts.stones("XO", "black stone", "white stone")
    cells = parts.cells(boards.go_rows(view["observation"]), stones)
    zones = [grid("crossings", cells, columns="abcdefghjklmnopqrst", colour=parts.WOOD)]
    if view["last_move"] == "PASS":
        passer = "White" if "to_play=B" in view["observation"] else "Black"
        zones.append(parts.table_row(parts.text(f"{passer} passed.")))
    last = parts.squares(view["last_move"])
    return Scene(zones, parts.square_taps(moves), last_move=last, colours=BLACK_FIRST)


def connect_four(view: View, seat: int | None, moves: Moves) -> Scene:
    rows = view["observation"].split()
    discs = parts.stones("xo", "red disc", "yellow disc")
    board = parts.unlettered(grid("holes", parts.cells(rows, discs), colour=parts.BLUE))
    columns = [board.places[x :: len(rows[0])] for x in range(len(rows[0]))]
    taps = [Tap(move, [place.id]) for move, x in moves.items() for place in columns[x]]
    last = [
        next(place.id for place in columns[x] if place.items)
        for x in parts.numbers(view["last_move"])
    ]
    winning = parts.in_a_row(board, 4)
    return Scene([board], taps, last_move=last, winning=winning, colours=[parts.RED, parts.YELLOW])


def gomoku(view: View, seat: int | None, moves: Moves) -> Scene:
    rows = view["observation"].split()[1:]
    cells = parts.cells(rows, parts.stones("bw", "black stone", "white stone"))
    board = parts.numbered_grid("crossings", cells, first=0, colour=parts.WOOD)
    return Scene(
        [board],
        [Tap(move, [move]) for move in moves],
        last_move=[view["last_move"]] if view["last_move"] else [],
        winning=parts.in_a_row(board, 5),
        colours=BLACK_FIRST,
    )


def othello(view: View, seat: int | None, moves: Moves) -> Scene:
    rows = [row.split() for row in re.findall(r"^\d (.*) \d$", view["observation"], re.MULTILINE)]
    cells = parts.cells(rows, parts.stones("xo", "black disc", "white disc"))
    board = grid("squares", cells, rows=parts.counting(8), colour=parts.FELT)
    counts = [parts.counter("discs", len(parts.held_by(board, owner)), owner) for owner in (0, 1)]
    return Scene(
        [board, parts.table_row(*counts)],
        parts.square_taps(moves),
        last_move=parts.squares(view["last_move"]),
        colours=BLACK_FIRST,
    )


def pentago(view: View, seat: int | None, moves: Moves) -> Scene:
    rows = [re.findall(r"[O@.]", line) for line in view["observation"].splitlines()[2:8]]
    cells = parts.cells(rows, parts.stones("O@", "white marble", "black marble"))
    board = grid("points", cells, rows=parts.counting(6), colour=parts.WOOD)
    places = [*parts.in_blocks(board.places), *map(_arrow, _TURNS)]
    return Scene(
        [parts.unlettered(replace(board, places=places))],
        [Tap(move, [move[:2], f"turn {move[2]}"]) for move in moves],
        last_move=_after_turning(view["last_move"]) if view["last_move"] else [],
        winning=parts.in_a_row(board, 5),
        colours=WHITE_FIRST,
    )


def _arrow(letter: str) -> Place:
    """Return what a player taps for a turn. It lies above or below its quarter."""
    column, row, clockwise = _TURNS[letter]
    quarter = f"{('top', 'bottom')[row]} {('left', 'right')[column]}"
    label = f"turn the {quarter} quarter {'clockwise' if clockwise else 'anticlockwise'}"
    x = column * (3 + parts.BLOCK_GAP) + (1.75 if clockwise != bool(row) else 0.25)
    y = 6.15 + parts.BLOCK_GAP if row else -1.15
    arrow = Item("piece", "↻" if clockwise else "↺", label="arrow", colour=parts.RED)
    return Place(f"turn {letter}", x, y, [arrow], label=label)


def _after_turning(move: str) -> list[str]:
    """Return where the move's marble came to rest, and the arrow of its turn."""
    x, y = ord(move[0]) - ord("a"), int(move[1]) - 1
    column, row, clockwise = _TURNS[move[2]]
    if (x // 3, y // 3) == (column, row):
        x, y = (2 - y % 3, x % 3) if clockwise else (y % 3, 2 - x % 3)
        x, y = 3 * column + x, 3 * row + y
    return [parts.square(x, y + 1), f"turn {move[2]}"]
