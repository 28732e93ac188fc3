"""Draws a view as a scene: the star, and each player's hand."""

from collections.abc import Iterable
from math import cos, sin, tau

from turnhall_ruleset import Item, Link, Place, Scene, Tap, Zone, player
from turnhall_starslide._moves import BLOCK, PLACE, RETURN, SLIDE, Move
from turnhall_starslide._seats import COLOURS, SHADES
from turnhall_starslide._spaces import NOWHERE, SPACES
from turnhall_starslide.v1 import starslide_pb2 as pb

_RADIUS = 2.8
_MARKER, _FROZEN = "★", "❄"
_ORDERS = {
    PLACE: "Place a piece on {0} and slide it to {1}",
    SLIDE: "Slide from {0} to {1}",
    BLOCK: "Block: slide from {0} to {1}, and send the piece there to the centre",
    RETURN: "Return the piece from the centre to {1}",
}


def draw(view: pb.View, moves: Iterable[Move]) -> Scene:
    places = [_space(space) for space in view.spaces]
    if view.HasField("centre"):
        label = f"{COLOURS[view.centre]} piece, which closes the long lines"
        blocker = Item("piece", owner=view.centre, label=label)
        places.append(Place("centre", _RADIUS, _RADIUS, [blocker], label="The centre"))
    links = [Link(str(line.low), str(line.high)) for line in view.lines if not line.closed]
    star = Zone("points", id="star", places=places, links=links)
    last = view.last_move.move
    return Scene(
        [star, *(_hand(view, seat) for seat in range(len(view.players)))],
        [_tap(move) for move in moves],
        last_move=_ends(last.origin, last.target),
        colours=list(SHADES.values())[: len(view.players)],
    )


def _space(space: pb.Space) -> Place:
    angle = tau * (space.number - 1) / len(SPACES)
    x, y = round(_RADIUS * (1 + sin(angle)), 3), round(_RADIUS * (1 - cos(angle)), 3)
    items = [_piece(space.piece)] if space.HasField("piece") else []
    name = str(space.number)
    return Place(name, x, y, items, label=f"Space {name}", caption=name)


def _piece(piece: pb.Piece) -> Item:
    glyph = _FROZEN if piece.frozen else _MARKER if piece.marked else ""
    notes = [", frozen" * piece.frozen, ", under its marker" * piece.marked]
    label = f"{COLOURS[piece.seat]} piece{''.join(notes)}"
    return Item("piece", glyph, owner=piece.seat, label=label)


def _hand(view: pb.View, seat: int) -> Zone:
    count = view.players[seat].hand
    pieces = Item("piece", owner=seat, count=count, label=f"{count} in {COLOURS[seat]}'s hand")
    heading = f"{player(seat)} ({COLOURS[seat]})"
    return Zone("row", [pieces] if count else [], id=f"hand {seat}", label=heading, owner=seat)


def _tap(move: Move) -> Tap:
    label = _ORDERS[move.action].format(move.origin, move.target)
    return Tap(move.notation, _ends(move.origin, move.target), label=label)


def _ends(origin: int, target: int) -> list[str]:
    return [str(space) for space in (origin, target) if space != NOWHERE]
