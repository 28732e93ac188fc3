"""A view drawn as text."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, groupby, starmap
from textwrap import fill

from turnhall_planet_blue._cards import FIXED_EFFECTS
from turnhall_planet_blue._parts import EFFECTS, SIDES
from turnhall_planet_blue._table import COLUMNS, WIDTH, Cell
from turnhall_planet_blue._words import counted
from turnhall_planet_blue.v1 import planet_blue_pb2 as pb

_GREEN, _BLUE, _BROWN = "#3fa34d", "#3d8fe0", "#a67c52"
PALETTE = {"[G]": _GREEN, "GGG": _GREEN, "[B]": _BLUE, "BBB": _BLUE, ":::": _BROWN}

_MOST_COLUMNS = 78
_MARGIN = 9
_CELL_WIDTH = 9

_UPRIGHT = {pb.COLOUR_GREEN: "[G]", pb.COLOUR_BLUE: "[B]"}
_HALVES = {pb.COLOUR_GREEN: "GGG", pb.COLOUR_BLUE: "BBB", pb.COLOUR_BROWN: ":::"}
_FACES = {pb.FACE_GREEN: "[G]", pb.FACE_BLUE: "[B]"}
_SIDES = {number: side for side, number in SIDES.items()}
_CHOICES = {
    number: effect if effect in FIXED_EFFECTS else f"{effect} N"
    for effect, number in EFFECTS.items()
}
_ENDINGS = {
    pb.ENDING_WON: "won",
    pb.ENDING_NO_ROOM: "lost, with no room to place a card",
    pb.ENDING_DROUGHT: "lost to drought",
    pb.ENDING_ERA: "lost, as the next era could not begin",
}
_KEY = "[G] upright   GGG::: sideways, ::: brown   * needs water   + open cell"


def board(view: pb.View) -> str:
    open_cells = tuple((cell.column, cell.level) for cell in view.open_cells)
    table = _table(view.table.SerializeToString(), open_cells)
    notes = starmap(_labelled, chain(_piles(view), _task(view)))
    return "\n".join((_heading(view), "", table, "", *notes))


def _heading(view: pb.View) -> str:
    if view.phase == pb.PHASE_OVER:
        score = "Score" if view.ending == pb.ENDING_WON else "No score. Points on the table:"
        return f"Game {_ENDINGS[view.ending]}. {score} {view.score}."
    phase = "era" if view.phase == pb.PHASE_ERA else "main"
    return f"Turn {view.turn}, {phase} phase. Score so far {view.score}."


@lru_cache(maxsize=1024)
def _table(packed: bytes, open_cells: tuple[tuple[int, int], ...]) -> str:
    """Draw a table from its bytes, which unlike its message can be a cache's key."""
    table = pb.Table.FromString(packed)
    pictures = dict.fromkeys(open_cells, "+")
    pictures |= {(card.cell.column, card.cell.level): _card(card) for card in table.cards}
    lines = [
        _row(f"Level {level}", [pictures.get((column, level), ".") for column in range(WIDTH)])
        for level in range(max(level for _, level in pictures), 0, -1)
    ]
    lines.append(_row("", list(COLUMNS)))
    lines.append(_row("Aim", ["met" if met else "-" for met in table.aim_met]))
    lines.append(_KEY)
    return "\n".join(lines)


def _card(card: pb.Card) -> str:
    if not card.sideways:
        return _UPRIGHT[card.colour]
    return _HALVES[card.left] + _HALVES[card.right] + ("*" if card.needs_water else " ")


def _row(label: str, pictures: list[str]) -> str:
    cells = "".join(picture.center(_CELL_WIDTH) for picture in pictures)
    return (label.ljust(_MARGIN) + cells).rstrip()


def _piles(view: pb.View) -> Iterator[tuple[str, str]]:
    yield "Hand", _pile(view.hand)
    yield "Deck", _pile(view.deck, order="from the top ")
    if view.discards.count:
        yield "Discards", _pile(view.discards)
    yield "Unknown", f"{view.unknown_green} green, {view.unknown_blue} blue"
    if view.ending != pb.ENDING_WON:
        yield "Water", f"{view.water_needed} needed, {view.water_held} held"
    for bundle in view.bundles:
        yield "Bundle", f"{bundle.water} water from {_pile(bundle.cards)}"


def _pile(pile: pb.Pile, order: str = "") -> str:
    return _cards(pile.SerializeToString(), order)


@lru_cache(maxsize=1024)
def _cards(packed: bytes, order: str) -> str:
    faces = pb.Pile.FromString(packed).faces
    if not any(face in _FACES for face in faces):
        return counted(len(faces))
    runs = []
    for picture, run in groupby(faces, _FACES.get):
        length = len(list(run))
        runs += [picture] * length if picture else [f"({length} unknown)"]
    return f"{counted(len(faces))}: {order}{' '.join(runs)}"


def _task(view: pb.View) -> Iterator[tuple[str, str]]:
    """Say what the player must do now, in the words of the notation."""
    match view.phase:
        case pb.PHASE_MAIN:
            yield "Era", f"will take {counted(view.era_cards)} from the hand"
            yield "Now", "tip CELL left, tip CELL right (where the colour goes), or end"
        case pb.PHASE_CONTACT:
            yield "Now", f"resolve a contact of {Cell(view.tipped.column, view.tipped.level)}"
        case pb.PHASE_PLACING:
            yield "Now", f"place COLOUR CELL, for {_pile(view.to_place)}"
        case pb.PHASE_PUTTING_BACK:
            yield "Now", f"top COLOUR or bottom COLOUR, for {_pile(view.to_put_back)}"
        case pb.PHASE_ERA:
            yield "Now", f"place COLOUR CELL, for {counted(view.era_cards)} from the hand"
        case pb.PHASE_OVER if view.to_place.count:
            yield "Unplaced", _pile(view.to_place)
    for contact in view.contacts:
        side = _SIDES[contact.side]
        yield "Contact", " or ".join(f"{side} {_CHOICES[effect]}" for effect in contact.effects)
    for warning in view.warnings:
        yield "Warning", f'"{warning.move}" loses: {warning.reason}'


@lru_cache(maxsize=2048)
def _labelled(label: str, text: str) -> str:
    line = label.ljust(_MARGIN) + text
    if len(line) <= _MOST_COLUMNS:
        return line
    return fill(line, _MOST_COLUMNS, subsequent_indent=" " * _MARGIN)
