"""The pieces, colours and readers of boards that the scenes share."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import product
from string import ascii_lowercase
from typing import Any, Literal, TypeAlias

from turnhall_ruleset import Item, Place, Scene, Tap, Zone, player

View: TypeAlias = Mapping[str, Any]
Moves: TypeAlias = Mapping[str, int]
"""OpenSpiel's action number for each legal notation."""
Draw: TypeAlias = Callable[[View, int | None, Moves], Scene]

BLACK, WHITE = "#24211e", "#f8f5ee"
RED, YELLOW, BLUE = "#d6382f", "#f5c531", "#2a62c9"
BLACK_FIRST, WHITE_FIRST = (BLACK, WHITE), (WHITE, BLACK)
WOOD, FELT = "#dfb56c", "#2e7d4f"
BLOCK_GAP = 0.25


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


def field(observation: str, name: str) -> str:
    """Return the rest of the line that begins with a name and a colon."""
    [value] = re.findall(f"^{name}:(.*)$", observation, re.MULTILINE)
    return str(value).strip()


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


def numbered_grid(
    kind: Literal["squares", "chequers", "crossings"],
    rows: Sequence[Sequence[Item | None]],
    first: int,
    colour: str = "",
) -> Zone:
    """Make a square board whose places are named by row and column, such as 0,2."""
    names = counting(len(rows), first)
    places = [
        Place(f"{row},{column}", x, y, [item] if item else (), label=f"row {row}, column {column}")
        for y, (row, line) in enumerate(zip(names, rows, strict=True))
        for x, (column, item) in enumerate(zip(names, line, strict=True))
    ]
    return Zone(kind, id="board", places=places, columns=names, rows=names, colour=colour)


def in_blocks(places: Iterable[Place]) -> list[Place]:
    """Leave a gap round each block of three by three."""
    return [
        replace(at, x=at.x + at.x // 3 * BLOCK_GAP, y=at.y + at.y // 3 * BLOCK_GAP) for at in places
    ]


def with_origins(board: Zone, view: View) -> Zone:
    """Name each piece after where it began, so that it slides when it moves."""
    places = []
    for place in board.places:
        name = f"piece {view['origins'].get(place.id, place.id)}"
        items = [item if item.owner is None else replace(item, id=name) for item in place.items]
        places.append(replace(place, items=items))
    return replace(board, places=places)


def with_owners(board: Zone, owners: Mapping[str, int | None]) -> Zone:
    places = [replace(place, owner=owners.get(place.id)) for place in board.places]
    return replace(board, places=places)


def unlettered(board: Zone) -> Zone:
    """For a game whose notation does not use the names of squares."""
    return replace(board, columns=(), rows=())


def held_by(board: Zone, seat: int | None) -> list[str]:
    """Return the places of a seat's pieces, if there is a seat."""
    owned = (place for place in board.places if any(item.owner == seat for item in place.items))
    return [] if seat is None else [place.id for place in owned]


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


def table_row(*items: Item) -> Zone:
    return Zone("row", items, id="table")


def hidden_note(pieces: str, seat: int | None) -> Zone:
    """Say why a board that hides the rival's pieces looks so empty."""
    if seat is None:
        return table_row(text(f"Only the players can see their {pieces}."))
    return table_row(text(f"Your rival's {pieces} are hidden until you hit one."))


def turned(board: Zone) -> Zone:
    """Turn a board round, for the player who sits opposite."""
    right = max(place.x + place.width for place in board.places)
    bottom = max(place.y + place.height for place in board.places)
    places = [
        replace(place, x=right - place.x - place.width, y=bottom - place.y - place.height)
        for place in board.places
    ]
    return replace(board, places=places, columns=board.columns[::-1], rows=board.rows[::-1])
