"""Games of heaps and seeds."""

import re
from collections.abc import Sequence

from turnhall_openspiel.scenes import parts
from turnhall_openspiel.scenes.parts import Moves, View
from turnhall_ruleset import Item, Place, Scene, Tap, Zone, player

_NIM_PILES = (1, 3, 5, 7)
_PIT_HEIGHT = 2
_DARK_WOOD = "#9a6532"


def mancala(view: View, seat: int | None, moves: Moves) -> Scene:
    seeds = parts.numbers(view["observation"])
    names = [*parts.counting(6, first=1), *parts.counting(6, first=8)]
    return _sowing(view, seat, moves, names, [*seeds[8:14], *seeds[5::-1]], [seeds[7], seeds[6]])


def oware(view: View, seat: int | None, moves: Moves) -> Scene:
    north, south = map(parts.numbers, re.findall(r"^[ \d]+$", view["observation"], re.MULTILINE))
    scores = [int(score) for score in re.findall(r"score = (\d+)", view["observation"])]
    return _sowing(view, seat, moves, "ABCDEFabcdef", [*south, *north[::-1]], scores[::-1])


def nim(view: View, seat: int | None, moves: Moves) -> Scene:
    left = parts.numbers(view["observation"])[1:]
    counter = Item("piece", label="counter", colour=parts.YELLOW)
    places = [
        Place(
            f"{pile}.{at}",
            at - size / 2,
            pile,
            [counter] if at <= count else (),
            label=f"pile {pile}, place {at}",
        )
        for pile, (size, count) in enumerate(zip(_NIM_PILES, left, strict=True), start=1)
        for at in range(1, size + 1)
    ]
    taps = [
        Tap(move, [f"{pile}.{left[pile - 1] - taken + 1}"], label=f"Take {taken} from pile {pile}")
        for move, (pile, taken) in zip(moves, map(parts.numbers, moves), strict=True)
    ]
    last = []
    if view["last_move"]:
        pile, taken = parts.numbers(view["last_move"])
        last = [f"{pile}.{left[pile - 1] + 1 + at}" for at in range(taken)]
    board = Zone("holes", id="board", places=places, colour=_DARK_WOOD)
    note = parts.table_row(parts.text("Tap a counter to take it and all to its right."))
    return Scene([board, note] if moves else [board], taps, last_move=last)


def _sowing(
    view: View,
    seat: int | None,
    moves: Moves,
    names: Sequence[str],
    pits: Sequence[int],
    stores: Sequence[int],
) -> Scene:
    """`names` and `pits` are in the order of sowing, from South's first pit."""
    places = []
    for at, (name, count) in enumerate(zip(names, pits, strict=True)):
        x, y = (1 + at, _PIT_HEIGHT) if at < 6 else (12 - at, 0)
        label = f"pit {name} of {player(at // 6)}"
        places.append(
            Place(name, x, y, _seeds(count), label=label, owner=at // 6, height=_PIT_HEIGHT)
        )
    for owner, count in enumerate(stores):
        x, label, height = 0 if owner else 7, f"store of {player(owner)}", 2 * _PIT_HEIGHT
        places.append(
            Place(f"store {owner}", x, 0, _seeds(count), label=label, owner=owner, height=height)
        )
    board = Zone("holes", id="board", places=places, colour=_DARK_WOOD)
    return Scene(
        [parts.turned(board) if seat == 1 else board],
        [Tap(move, [move]) for move in moves],
        last_move=[view["last_move"]] if view["last_move"] else [],
    )


def _seeds(count: int) -> list[Item]:
    return [Item("piece", count=count, label=f"{count} seed{'' if count == 1 else 's'}")]
