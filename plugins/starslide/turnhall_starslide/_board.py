"""Draws a view as text: the ring of spaces, and beside it a table of where each one leads."""

from functools import cache

from turnhall_starslide._messages import read_move
from turnhall_starslide._seats import COLOURS, SHADES
from turnhall_starslide._spaces import MEMBERS, SPACES
from turnhall_starslide._star import Star, star_of
from turnhall_starslide.v1 import starslide_pb2 as pb

_EMPTY, _PIECE, _MARKED, _FROZEN = " · ", "({})", "[{}]", "*{}*"

PALETTE = SHADES | {
    shape.format(colour[0]): shade
    for colour, shade in SHADES.items()
    for shape in (_PIECE, _MARKED, _FROZEN)
}

# Each field is as wide as the three characters that fill it. Field 0 is the centre.
_RING = """\
                     1
          13        {1}         2
          {13}                  {2}
    12                                3
    {12}                              {3}

 11               centre                 4
 {11}                {0}                 {4}

  10                                    5
  {10}                                  {5}
         9                       6
        {9}      8       7      {6}
                {8}     {7}""".splitlines()
_RING_WIDTH = 45


def draw(view: pb.View) -> str:
    star, blocked = _star(view), view.HasField("centre")
    cells = [_PIECE.format(COLOURS[view.centre][0]) if blocked else _EMPTY]
    empty = 0
    for space in view.spaces:
        if space.HasField("piece"):
            piece = space.piece
            shape = _FROZEN if piece.frozen else _MARKED if piece.marked else _PIECE
            cells.append(shape.format(COLOURS[piece.seat][0]))
        else:
            cells.append(_EMPTY)
            empty |= 1 << space.number
    usable = star.short if blocked else star.joined
    exits = [_exits(usable[space] & empty) for space in SPACES]
    picture = _template(star, blocked).format(*cells, *exits)
    return "\n".join([picture, "", *_players(view), _progress(view), _key(view)])


def _star(view: pb.View) -> Star:
    """Each family's first line runs from space 1 to the space one step on."""
    return star_of(view.lines[0].high - 1, view.lines[len(SPACES)].high - 1)


@cache
def _template(star: Star, blocked: bool) -> str:
    """Fields 0 to 13 take the cells, and the next 13 the empty spaces that each leads to."""
    table = [f"space   short  {'closed' if blocked else 'long':6} free"]
    for space in SPACES:
        short, long = (
            "{:2} {:2}".format(*MEMBERS[reach[space]]) for reach in (star.short, star.long)
        )
        table.append(f"{space:2} {{{space}}}  {short}  {long}{{{space + len(SPACES)}}}")
    blanks = [_EMPTY] * (len(SPACES) + 1)
    return "\n".join(
        ring + " " * (_RING_WIDTH - len(ring.format(*blanks))) + row
        for ring, row in zip(_RING, table, strict=True)
    )


@cache
def _exits(spaces: int) -> str:
    return f"  {' '.join(map(str, MEMBERS[spaces]))}".rstrip()


def _players(view: pb.View) -> list[str]:
    lines = []
    for seat, player in enumerate(view.players):
        notes = [f"{player.hand} in hand"]
        if view.HasField("centre") and view.centre == seat:
            notes.append("1 to return")
        if player.HasField("marker"):
            notes.append(f"marker on {player.marker}")
        if view.HasField("last_slider") and view.last_slider == seat:
            notes.append("slid last")
        if view.HasField("stuck") and view.stuck == seat:
            notes.append("stuck")
        to_move = view.HasField("to_move") and view.to_move == seat
        if to_move:
            notes.append("to move")
        piece = _PIECE.format(player.colour[0])
        lines.append(f"{'>' if to_move else ' '} {piece} {player.colour:6}  {', '.join(notes)}")
    return lines


def _progress(view: pb.View) -> str:
    count = f"Moves: {view.moves_made} of at most {view.move_limit}."
    if not view.HasField("last_move"):
        return count
    last = view.last_move
    return f"{count} Last: {COLOURS[last.seat]}, {read_move(last.move).notation}."


def _key(view: pb.View) -> str:
    frozen = "  * * frozen" if view.triple_freeze else ""
    return f"( ) piece  [ ] under its marker{frozen}  free: empty and in reach"
