"""Turns positions and moves into the game's protobuf messages.

Making a message field by field is slow, so each small part is made once and then copied.
"""

from functools import cache, lru_cache

from turnhall_ruleset import EVERYONE, Event, UnreadableMove
from turnhall_starslide import _wording as wording
from turnhall_starslide._moves import BLOCK, EVERY_MOVE, PLACE, RETURN, SLIDE, Move
from turnhall_starslide._notation import checked_move
from turnhall_starslide._rules import Position, is_at_limit, is_stuck, winner_of
from turnhall_starslide._seats import COLOURS
from turnhall_starslide._spaces import MEMBERS, SPACES
from turnhall_starslide._star import Star
from turnhall_starslide.v1 import starslide_pb2 as pb

_ACTIONS = {
    pb.ACTION_PLACE: PLACE,
    pb.ACTION_SLIDE: SLIDE,
    pb.ACTION_BLOCK: BLOCK,
    pb.ACTION_RETURN: RETURN,
}
_NUMBERS = {action: number for number, action in _ACTIONS.items()}

MOVES = {
    move: pb.Move(action=_NUMBERS[move.action], origin=move.origin, target=move.target)
    for move in EVERY_MOVE
}

_EMPTY_SPACES = [pb.View(spaces=[pb.Space(number=space)]).SerializeToString() for space in SPACES]


def read_move(message: pb.Move) -> Move:
    if message.action not in _ACTIONS:
        names = ", ".join(map(pb.Action.Name, _ACTIONS))
        raise UnreadableMove(f"a move's action must be one of {names}")
    return checked_move(_ACTIONS[message.action], message.origin, message.target)


def view(position: Position) -> pb.View:
    return pb.View.FromString(_encoded_view(position))


@lru_cache(maxsize=16)  # Every seat asks for the same view, one after the other.
def _encoded_view(position: Position) -> bytes:
    """Join encoded parts of a view: protobuf reads them as one message with all their fields."""
    variant, frozen = position.variant, position.frozen
    parts = _EMPTY_SPACES.copy()
    for seat, marker in enumerate(position.markers):
        for space in MEMBERS[position.pieces[seat]]:
            parts[space - 1] = _piece_part(space, seat, space == marker, frozen >> space & 1 == 1)
        parts.append(_player_part(seat, position.hand(seat), marker))
    parts.append(_lines_part(variant.star, position.centre is not None))

    whole = pb.View.FromString(b"".join(parts))
    whole.moves_made = position.moves_made
    whole.move_limit = variant.move_limit
    whole.triple_freeze = variant.triple_freeze
    whole.return_counts_as_slide = variant.return_counts_as_slide
    if position.centre is not None:
        whole.centre = position.centre
    if position.last_slider is not None:
        whole.last_slider = position.last_slider
    if position.last_move is not None:
        moved = _moved(position.last_mover, position.last_move, position.marker_origin)
        whole.last_move.CopyFrom(moved)
    if is_stuck(position):
        whole.stuck = position.turn
    elif not is_at_limit(position):
        whole.to_move = position.turn
    return whole.SerializeToString()


def events(before: Position, move: Move, position: Position) -> list[Event]:
    """Tell everyone of a move, and of what came of it."""
    seat = before.turn
    told = [_moved_event(seat, move, position.marker_origin)]
    if caught := position.frozen & ~before.frozen:
        spaces = view(position).spaces
        froze = pb.Froze(seat=seat, spaces=[spaces[space - 1] for space in MEMBERS[caught]])
        told.append(Event(wording.froze(seat, caught), EVERYONE, pb.Event(froze=froze)))
    if (winner := winner_of(position)) is not None:
        stuck = pb.Stuck(seat=position.turn, winner=winner)
        told.append(Event(wording.stuck(position.turn), EVERYONE, pb.Event(stuck=stuck)))
    return told


@cache
def _moved_event(seat: int, move: Move, marker_origin: int) -> Event:
    moved = pb.Moved(seat=seat, move=MOVES[move], marker_origin=marker_origin or None)
    return Event(wording.moved(seat, move), EVERYONE, pb.Event(moved=moved))


def _moved(seat: int, move: Move, marker_origin: int) -> pb.Moved:
    detail = _moved_event(seat, move, marker_origin).detail
    assert isinstance(detail, pb.Event)
    return detail.moved


@cache
def _piece_part(space: int, seat: int, marked: bool, frozen: bool) -> bytes:
    piece = pb.Piece(seat=seat, marked=marked, frozen=frozen)
    return pb.View(spaces=[pb.Space(number=space, piece=piece)]).SerializeToString()


@cache
def _player_part(seat: int, hand: int, marker: int) -> bytes:
    player = pb.Player(colour=COLOURS[seat], hand=hand, marker=marker or None)
    return pb.View(players=[player]).SerializeToString()


@cache
def _lines_part(star: Star, blocked: bool) -> bytes:
    families = (pb.LINE_KIND_SHORT, star.short, False), (pb.LINE_KIND_LONG, star.long, blocked)
    lines = [
        pb.Line(low=low, high=high, kind=kind, closed=closed)
        for kind, reach, closed in families
        for low in SPACES
        for high in MEMBERS[reach[low]]
        if low < high
    ]
    return pb.View(lines=lines).SerializeToString()
