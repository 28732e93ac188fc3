"""What holds in every position of seeded random games."""

import pickle

import pytest

from tests.starslide.playing import STARSLIDE, random_positions, unfinished
from turnhall_ruleset import Dice
from turnhall_ruleset.testing import check
from turnhall_starslide._moves import EVERY_MOVE
from turnhall_starslide._refusals import refusal
from turnhall_starslide._rules import is_stuck, open_moves

VARIANTS = [
    {"seats": 2},
    {"seats": 2, "triple_freeze": True, "return_counts_as_slide": True},
    {"seats": 2, "short_step": 1, "long_step": 4, "move_limit": 25},
    {"seats": 3, "triple_freeze": True},
    {"seats": 4},
]


@pytest.fixture(scope="module", params=VARIANTS, ids=str)
def positions(request):
    return list(random_positions("properties", 12, **request.param))


def test_the_rules_find_fault_with_exactly_the_moves_that_are_not_listed(positions):
    for position in positions[::5]:
        faultless = {move for move in EVERY_MOVE if refusal(position, move) is None}
        assert faultless == set(open_moves(position))


def test_a_seat_is_stuck_exactly_when_it_has_no_move(positions):
    assert any(map(is_stuck, positions))
    assert all(is_stuck(position) == (not open_moves(position)) for position in positions)


def test_no_piece_is_lost_and_each_marker_sits_on_its_owners_piece(positions):
    for position in positions:
        seen = STARSLIDE.view(position, None)
        pieces = {space.number: space.piece for space in seen.spaces if space.HasField("piece")}
        assert len(pieces) == sum(spaces.bit_count() for spaces in position.pieces)
        assert len(pieces) + position.empty.bit_count() == 13
        for seat, player in enumerate(seen.players):
            marked = [at for at, piece in pieces.items() if piece.seat == seat and piece.marked]
            assert marked == ([player.marker] if player.HasField("marker") else [])
            assert player.hand >= 0


def test_a_front_end_can_follow_the_game_from_its_events_alone(positions):
    for position in unfinished(positions):
        for move in open_moves(position)[:3]:
            step = STARSLIDE.play(position, position.turn, move, Dice(""))
            drawn = STARSLIDE.view(position, None)
            for event in step.events:
                animate(drawn, event.detail)
            seen = STARSLIDE.view(step.state, None)
            assert (drawn.spaces, drawn.players) == (seen.spaces, seen.players)


def animate(drawn, event):
    if event.HasField("moved"):
        moved, player = event.moved, drawn.players[event.moved.seat]
        if moved.HasField("marker_origin"):
            drawn.spaces[moved.marker_origin - 1].piece.marked = False
        if origin := moved.move.origin:
            player.hand -= not drawn.spaces[origin - 1].HasField("piece")
            drawn.spaces[origin - 1].ClearField("piece")
        player.marker = moved.move.target
        piece = drawn.spaces[player.marker - 1].piece
        piece.seat, piece.marked = moved.seat, True
    for space in event.froze.spaces:
        drawn.spaces[space.number - 1].piece.frozen = True


def test_every_move_survives_its_notation_its_message_and_its_bare_spaces(positions):
    for position in unfinished(positions)[::3]:
        where = position, position.turn
        for move in open_moves(position):
            text = STARSLIDE.notation(*where, move)
            message = STARSLIDE.move_to_message(*where, move)
            assert STARSLIDE.parse(*where, text) is move
            assert STARSLIDE.parse(*where, text.split()[1]) is move
            assert STARSLIDE.move_from_message(*where, message) is move


def test_a_position_can_be_sent_to_another_process(positions):
    for position in positions[::10]:
        assert pickle.loads(pickle.dumps(position)) == position


def test_the_game_passes_the_test_kit():
    assert check(STARSLIDE, games=1).moves > 0
