"""What is on the table, as plain data. A front end decides how to paint it."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal, TypeAlias

BoardKind: TypeAlias = Literal[
    "squares", "chequers", "crossings", "holes", "spikes", "hexes", "points"
]
GroupKind: TypeAlias = Literal["row", "fan", "pile"]
ItemKind: TypeAlias = Literal["piece", "card", "die", "counter", "text"]


@dataclass(frozen=True, slots=True)
class Item:
    """Something that lies on the table. A card with nothing on it lies face down."""

    kind: ItemKind
    glyph: str = ""
    _: KW_ONLY
    id: str = ""
    """An item that keeps its id slides to its new place. Left out, it is named after its place."""
    label: str = ""
    """For screen readers. Left out, it is made of the other fields."""
    owner: int | None = None
    picture: str = ""
    """The name of a file in `Info.static`."""
    caption: str = ""
    count: int | None = None
    """The value of a die or a counter, or how many such pieces or cards lie here."""
    colour: str = ""


@dataclass(frozen=True, slots=True)
class Place:
    """A cell or a point of a board, so many cells to the right and down."""

    id: str
    x: float
    y: float
    items: Sequence[Item] = ()
    _: KW_ONLY
    label: str = ""
    owner: int | None = None
    width: float = 1
    height: float = 1
    caption: str = ""
    """A short name to write on or beside it."""


@dataclass(frozen=True, slots=True)
class Link:
    """A line between the places that have these ids."""

    start: str
    end: str
    _: KW_ONLY
    id: str = ""
    label: str = ""
    owner: int | None = None


@dataclass(frozen=True, slots=True)
class Zone:
    """A row, a fan or a pile of `items`, or a board of `places`."""

    kind: BoardKind | GroupKind
    items: Sequence[Item] = ()
    _: KW_ONLY
    id: str = ""
    label: str = ""
    owner: int | None = None
    places: Sequence[Place] = ()
    links: Sequence[Link] = ()
    columns: Sequence[str] = ()
    rows: Sequence[str] = ()
    """These two are written along the edges of a board."""
    colour: str = ""


@dataclass(frozen=True, slots=True)
class Tap:
    """What to tap for a legal move. With no `ids`, it only gives the move's button a label."""

    notation: str
    ids: Sequence[str] = ()
    _: KW_ONLY
    any_order: bool = False
    label: str = ""


@dataclass(frozen=True, slots=True)
class Scene:
    zones: Sequence[Zone]
    taps: Sequence[Tap] = ()
    _: KW_ONLY
    last_move: Sequence[str] = ()
    winning: Sequence[str] = ()
    """These two hold the ids of what to point out."""
    colours: Sequence[str] = ()
    """A `#rrggbb` for each seat."""


def grid(
    kind: BoardKind,
    cells: Sequence[Sequence[Item | None]],
    *,
    columns: Sequence[str] = "abcdefghijklmnopqrstuvwxyz",
    rows: Sequence[str] | None = None,
    flipped: bool = False,
    colour: str = "",
) -> Zone:
    """Make a board of rows of cells, top row first. Its `places` are in that order too.

    A place's id is the name of its column and then of its row, so by default a1 is bottom left.
    `flipped` turns the board round, for the player who sits opposite.
    """
    height, width = len(cells), max(map(len, cells), default=0)
    rows = [str(height - y) for y in range(height)] if rows is None else rows
    if len(columns) < width or len(rows) < height:
        raise ValueError(f"this grid needs names for {width} columns and {height} rows")
    across, down = [*map(str, columns[:width])], [*map(str, rows[:height])]
    slant = 0.5 if kind == "hexes" else 0
    places = []
    for row, line in enumerate(cells):
        for column, item in enumerate(line):
            x, y = (width - 1 - column, height - 1 - row) if flipped else (column, row)
            places.append(
                Place(across[column] + down[row], x + slant * y, y, [item] if item else ())
            )
    if flipped:
        across.reverse()
        down.reverse()
    return Zone(kind, id="board", places=places, columns=across, rows=down, colour=colour)
