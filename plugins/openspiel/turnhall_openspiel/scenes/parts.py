"""The pieces, colours and readers of boards that the scenes share."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import product
from string import ascii_lowercase
from typing import Any, TypeAlias

from turnhall_ruleset import Item, Scene, Tap, Zone, player

View: TypeAlias = Mapping[str, Any]
Moves: TypeAlias = Mapping[str, int]
"""OpenSpiel's action number for each legal notation."""
Draw: TypeAlias = Callable[[View, int | None, Moves], Scene]

BLACK, WHITE = "#24211e", "#f8f5ee"
RED, YELLOW, BLUE = "#d6382f", "#f5c531", "#2a62c9"
WOOD, FELT = "#dfb56c", "#2e7d4f"


def stones(letters: str, *labels: str) -> dict[str, Item]:
    """Return a plain piece for each seat, by the letter that OpenSpiel writes for it."""
    return {
        letter: Item("piece", owner=seat, label=label)
        for seat, (letter, label) in enumerate(zip(letters, labels, strict=True))
    }


def cells(rows: Iterable[Iterable[str]], pieces: Mapping[str, Item]) -> list[list[Item | None]]:
    return [[pieces.get(letter) for letter in row] for row in rows]


def numbered_rows(observation: str) -> list[str]:
    """Read the rows of a board that writes each one's number straight before it."""
    return re.findall(r"^\d(\S+)$", observation, re.MULTILINE)


def counting(count: int, first: int = 1) -> list[str]:
    return [str(number) for number in range(first, first + count)]


def squares(notation: str) -> list[str]:
    """Return the squares that a move names, such as c3 and b4."""
    return re.findall(r"[a-z]\d+", notation)


def numbers(text: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", text)]


def square(column: int, row: int) -> str:
    """Name a square by its column, from 0, and the number of its row."""
    return f"{ascii_lowercase[column]}{row}"


def square_taps(moves: Moves) -> list[Tap]:
    """Tap the squares that each move names. One that names none, such as a pass, is a button."""
    return [
        Tap(move, ids) if (ids := squares(move)) else Tap(move, label=move.split()[-1].title())
        for move in moves
    ]


def with_origins(board: Zone, view: View) -> Zone:
    """Name each piece after where it began, so that it slides when it moves."""
    places = [
        replace(place, items=[replace(piece, id=f"piece {origin}") for piece in place.items])
        for place in board.places
        for origin in [view["origins"].get(place.id, place.id)]
    ]
    return replace(board, places=places)


def stepped(view: View) -> list[str]:
    """Return the places that pieces left and reached in the last move."""
    return list(dict.fromkeys(place for step in view["last_steps"] for place in step))


def in_a_row(board: Zone, length: int) -> list[str]:
    """Return the places of every straight line of so many pieces of one seat."""
    taken = {(place.x, place.y): place for place in board.places if place.items}
    found = set()
    for (x, y), (right, down) in product(taken, [(1, 0), (0, 1), (1, 1), (1, -1)]):
        points = [(x + right * step, y + down * step) for step in range(length)]
        line = [taken[point] for point in points if point in taken]
        if len(line) == length and len({place.items[0].owner for place in line}) == 1:
            found |= {place.id for place in line}
    return sorted(found)


def counter(caption: str, count: int, owner: int | None = None) -> Item:
    return Item("counter", caption=caption, count=count, owner=owner)


def text(words: str) -> Item:
    return Item("text", caption=words)


def seat_row(seat: int, *items: Item) -> Zone:
    """Return what lies on a player's side of the table."""
    return Zone("row", items, id=f"seat {seat}", label=player(seat), owner=seat)


def table_row(items: Sequence[Item], name: str = "table", label: str = "") -> Zone:
    return Zone("row", items, id=name, label=label)
