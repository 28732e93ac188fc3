"""Games in which stones are placed on a square grid."""

from dataclasses import replace

from turnhall_openspiel import boards
from turnhall_openspiel.scenes import parts
from turnhall_openspiel.scenes.parts import BLACK, WHITE, Moves, View
from turnhall_ruleset import Scene, Tap, grid


def go(view: View, seat: int | None, moves: Moves) -> Scene:
    stones = parts.stones("XO", "black stone", "white stone")
    cells = parts.cells(boards.go_rows(view["observation"]), stones)
    zones = [grid("crossings", cells, columns="abcdefghjklmnopqrst", colour=parts.WOOD)]
    if view["last_move"] == "PASS":
        passer = "White" if "to_play=B" in view["observation"] else "Black"
        zones.append(parts.table_row([parts.text(f"{passer} passed.")]))
    last = parts.squares(view["last_move"])
    return Scene(zones, parts.square_taps(moves), last_move=last, colours=[BLACK, WHITE])


def connect_four(view: View, seat: int | None, moves: Moves) -> Scene:
    rows = view["observation"].split()
    discs = parts.stones("xo", "red disc", "yellow disc")
    board = replace(grid("holes", parts.cells(rows, discs), colour=parts.BLUE), columns=(), rows=())
    columns = [board.places[x :: len(rows[0])] for x in range(len(rows[0]))]
    taps = [Tap(move, [place.id]) for move, x in moves.items() for place in columns[x]]
    last = [
        next(place.id for place in columns[x] if place.items)
        for x in parts.numbers(view["last_move"])
    ]
    winning = parts.in_a_row(board, 4)
    return Scene([board], taps, last_move=last, winning=winning, colours=[parts.RED, parts.YELLOW])
