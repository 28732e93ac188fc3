"""Games on points that lines join."""

import re
from itertools import pairwise, product

from turnhall_openspiel.position import Position, Steps
from turnhall_openspiel.scenes import parts
from turnhall_openspiel.scenes.parts import Moves, View
from turnhall_ruleset import Link, Place, Scene, Tap, Zone, player

# The 24 points of nine men's morris in reading order, as the columns that each row has.
_POINTS = [
    (int(x), y)
    for y, columns in enumerate(["036", "135", "234", "012456", "234", "135", "036"])
    for x in columns
]
_ACROSS = range(len(_POINTS))
_DOWN = sorted(_ACROSS, key=_POINTS.__getitem__)
_MILLS = [order[at : at + 3] for order in (_ACROSS, _DOWN) for at in range(0, len(_POINTS), 3)]
_DOT, _BOX = 0.3, 0.9


def nine_mens_morris(view: View, seat: int | None, moves: Moves) -> Scene:
    drawing, _, facts = view["observation"].partition("\n\n")
    men = parts.stones("WB", "white man", "black man")
    letters = re.findall(r"[WB.]", drawing)
    places = [
        Place(str(at), x, y, [men[letter]] if letter in men else (), label=f"point {at}")
        for at, (letter, (x, y)) in enumerate(zip(letters, _POINTS, strict=True))
    ]
    links = [Link(str(start), str(end)) for mill in _MILLS for start, end in pairwise(mill)]
    board = parts.with_origins(Zone("points", id="board", places=places, links=links), view)
    in_hand = parts.numbers(parts.field(facts, "Men to deploy"))
    notes = [
        parts.counter("to place", count, owner) for owner, count in enumerate(in_hand) if count
    ]
    if any(move.startswith("Point") and places[at].items for move, at in moves.items()):
        notes.append(parts.text("A mill! Take one of your rival's men."))
    return Scene(
        [board, *([parts.table_row(*notes)] if notes else [])],
        [Tap(move, _points(move)) for move in moves],
        last_move=_points(view["last_move"]),
        colours=parts.WHITE_FIRST,
    )


def morris_steps(before: Position, notation: str, action: int) -> Steps:
    return tuple(pairwise(_points(notation)))


def dots_and_boxes(view: View, seat: int | None, moves: Moves) -> Scene:
    text = view["observation"].splitlines()
    rows, columns = len(text) // 2, len(text[0]) // 4
    places, links = [], []
    for y, x in product(range(rows + 1), range(columns + 1)):
        places.append(Place(f"dot {y},{x}", x - _DOT / 2, y - _DOT / 2, width=_DOT, height=_DOT))
        for way, end_y, end_x in ("h", y, x + 1), ("v", y + 1, x):
            if end_y <= rows and end_x <= columns:
                name, end = f"{way},{y},{x}", f"dot {end_y},{end_x}"
                links.append(Link(f"dot {y},{x}", end, id=name, owner=view["lines"].get(name)))
    boxes = [
        _box(x, y, owner=int(digit) - 1)
        for y, x in product(range(rows), range(columns))
        if (digit := text[2 * y + 1][4 * x + 2]).isdigit()
    ]
    counts = [parts.counter("boxes", sum(box.owner == n for box in boxes), n) for n in (0, 1)]
    board = Zone("points", id="board", places=[*places, *boxes], links=links, colour="#f4ecd8")
    return Scene(
        [board, parts.table_row(*counts)],
        [Tap(move, [move[3:-1]]) for move in moves],
        last_move=[view["last_move"]] if view["last_move"] else [],
        colours=[parts.RED, parts.BLUE],
    )


def _points(notation: str) -> list[str]:
    return re.findall(r"\d+", notation)


def _box(x: int, y: int, owner: int) -> Place:
    margin, label = (1 - _BOX) / 2, f"box of {player(owner)}"
    return Place(
        f"box {y},{x}", x + margin, y + margin, label=label, owner=owner, width=_BOX, height=_BOX
    )
