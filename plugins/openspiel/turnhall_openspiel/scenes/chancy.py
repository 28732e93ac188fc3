"""Small games of chance in which nothing is hidden."""

import re

from turnhall_openspiel.scenes import parts
from turnhall_openspiel.scenes.parts import Moves, View
from turnhall_ruleset import Item, Scene, Tap, Zone, grid

_CUBES = {
    f"{colour[0]}{number}": Item(
        "piece", str(number), id=f"{colour} {number}", owner=seat, label=f"{colour} {number}"
    )
    for seat, colour in enumerate(["black", "white"])
    for number in range(1, 7)
}
# How far each direction goes in the reading order of five by five squares. White's go backwards.
_STRIDES = {"right": 1, "left": 1, "down": 5, "up": 5, "diag": 6}
_ARROWS = {"Left": "←", "Up": "↑", "Down": "↓", "Right": "→"}
_TILE_INKS = ["#776e65", "#8a6d3b", "#c46a10", "#d1500f", "#c9331c", "#a81338", "#8e2a8e"]
_TILE_INKS += ["#5b3cc4", "#1f5fc4", "#0b7a85", "#1d7d33"]


def einstein(view: View, seat: int | None, moves: Moves) -> Scene:
    rows = [re.findall(r"\|(\w\w)\|", line) for line in view["observation"].split()]
    board = grid("squares", parts.cells(rows, _CUBES), flipped=seat == 0)
    cubes, ids = [cube for row in rows for cube in row], [place.id for place in board.places]

    def stride(move: str) -> int:
        return _STRIDES[move[3:].rstrip("*")] * (1 if move[0] == "B" else -1)

    def reach(move: str, sign: int) -> list[str]:
        at = cubes.index(move[:2].lower())
        return [ids[at], ids[at + sign * stride(move)]]

    goals = {ids[-1]: 0, ids[0]: 1}
    zones = [parts.unlettered(parts.with_owners(board, goals))]
    if view["roll"]:
        zones.append(parts.table_row(Item("die", count=view["roll"])))
    return Scene(
        zones,
        [Tap(move, reach(move, 1)) for move in moves],
        last_move=reach(view["last_move"], -1)[::-1] if view["last_move"] else [],
        winning=[goal for goal, owner in goals.items() if goal in parts.held_by(board, owner)],
        colours=parts.BLACK_FIRST,
    )


def pig(view: View, seat: int | None, moves: Moves) -> Scene:
    *scores, at_stake = parts.numbers(parts.field(view["observation"], "Scores"))
    banks = [
        parts.seat_row(owner, parts.counter(f"of {view['winscore']}", score))
        for owner, score in enumerate(scores)
    ]
    die = Item("die", id="die", count=view["roll"], label="" if view["roll"] else "unrolled die")
    labels = {"roll": "Roll", "stop": f"Stop and bank {at_stake}"}
    return Scene(
        [*banks, parts.table_row(die, parts.counter("this turn", at_stake))],
        [Tap(move, label=labels[move]) for move in moves],
    )


def twenty_forty_eight(view: View, seat: int | None, moves: Moves) -> Scene:
    rows = [map(_tile, parts.numbers(line)) for line in view["observation"].splitlines()]
    board = parts.unlettered(grid("squares", [list(row) for row in rows], colour="#cdc1b4"))
    # Each arrow keeps its place when it is not legal, so that a finger can find it.
    arrows = [
        Item("card", arrow, id=way, label=f"slide {way.lower()}") for way, arrow in _ARROWS.items()
    ]
    return Scene(
        [
            Zone("row", [parts.counter("points", view["score"])], id="score"),
            board,
            parts.table_row(*arrows),
        ],
        [Tap(move, [move]) for move in moves],
        last_move=[] if view["new_tile"] is None else [board.places[view["new_tile"]].id],
    )


def _tile(value: int) -> Item | None:
    return Item("card", str(value), colour=_TILE_INKS[value.bit_length() - 2]) if value else None
