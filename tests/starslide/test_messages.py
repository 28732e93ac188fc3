import subprocess
import sys

import pytest

from tests.starslide.playing import BLUE, GREEN, ORANGE, STARSLIDE, arrange, play, start, view
from turnhall_ruleset import IllegalMove, UnreadableMove
from turnhall_ruleset.hosting.packing import pack
from turnhall_starslide.v1 import starslide_pb2 as pb

CROWDED = (2, 1, 7, 3, 5, 12), (6, 8, 9, 10, 11, 13)


def send(game, **fields):
    return game.play_packed(game.to_move[0], pack(pb.Move(**fields), pb.Move))


def details(game):
    return [pb.Event.FromString(event.detail.value) for event in game.events]


def test_the_first_view_has_the_whole_board_and_nothing_that_has_not_happened():
    seen = view(start(move_limit=50, triple_freeze=True))
    assert list(seen.spaces) == [pb.Space(number=number) for number in range(1, 14)]
    assert list(seen.players) == [pb.Player(colour=name, hand=6) for name in ("Blue", "Orange")]
    assert {field.name for field, _ in seen.ListFields()} == {
        *("spaces", "lines", "players", "to_move", "move_limit", "triple_freeze")
    }
    assert (seen.to_move, seen.move_limit) == (BLUE, 50)


def test_the_view_lists_each_line_once():
    lines = view(start()).lines
    assert len({(line.low, line.high) for line in lines}) == len(lines) == 26
    assert {(line.kind, line.high - line.low) for line in lines} == {
        *((pb.LINE_KIND_SHORT, 3), (pb.LINE_KIND_SHORT, 10)),
        *((pb.LINE_KIND_LONG, 6), (pb.LINE_KIND_LONG, 7)),
    }


def test_the_view_shows_the_long_lines_closed_from_a_block_until_its_return():
    game = play(arrange(*CROWDED), "block 1-7")
    assert [line.closed for line in view(game).lines] == [False] * 13 + [True] * 13
    assert not any(line.closed for line in view(play(game, "slide 11-1", "return 11")).lines)


def test_the_view_tells_the_last_mover_from_the_last_slider():
    seen = view(play(arrange(*CROWDED), "block 1-7", "slide 11-1", "return 11"))
    back = pb.Move(action=pb.ACTION_RETURN, target=11)
    assert seen.last_move == pb.Moved(seat=BLUE, move=back, marker_origin=7)
    assert (seen.last_slider, seen.moves_made, seen.to_move) == (ORANGE, 3, ORANGE)
    assert [space.number for space in seen.spaces if space.piece.marked] == [1, 11]


def test_changing_a_view_changes_no_other():
    game = start()
    view(game).spaces[0].piece.frozen = True
    assert not view(game).spaces[0].HasField("piece")


def test_a_move_is_told_in_words_and_as_a_message():
    game = play(start(), "place 1-4")
    move = pb.Move(action=pb.ACTION_PLACE, origin=1, target=4)
    assert [event.text for event in game.events] == ["Blue places a piece on 1 and slides it to 4."]
    assert details(game) == [pb.Event(moved=pb.Moved(seat=BLUE, move=move))]


def test_a_freeze_is_told_after_the_move_with_only_the_newly_frozen_pieces():
    game = arrange((4, 11, 3), (1,), (10,), frozen=(3,), triple_freeze=True)
    game = play(game, "place 13-7")
    assert game.events[1].text == "Blue freezes the pieces on 1 and 10."
    froze = details(game)[1].froze
    assert [(space.number, space.piece.seat) for space in froze.spaces] == [
        (1, ORANGE),
        (10, GREEN),
    ]


def test_the_end_names_the_stuck_seat_and_the_winner():
    game = play(arrange((1, 12, 3), (2, 5, 6, 9), (8, 10, 11, 13), centre=BLUE), "return 7")
    assert details(game)[-1] == pb.Event(stuck=pb.Stuck(seat=ORANGE, winner=GREEN))
    assert view(game).stuck == ORANGE
    assert not view(game).HasField("to_move")


def test_a_move_can_be_sent_as_a_message():
    assert send(start(), action=pb.ACTION_PLACE, origin=1, target=4).notation == "place 1-4"
    with pytest.raises(IllegalMove, match="no line joins 1 to 2"):
        send(start(), action=pb.ACTION_PLACE, origin=1, target=2)


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"origin": 1, "target": 4}, "action must be one of ACTION_PLACE"),
        ({"action": 9, "origin": 1, "target": 4}, "action must be one of"),
        ({"action": pb.ACTION_PLACE, "target": 4}, "names an origin and a target"),
        ({"action": pb.ACTION_PLACE, "origin": -1, "target": 4}, "there is no space -1"),
        ({"action": pb.ACTION_PLACE, "origin": 1, "target": 14}, "there is no space 14"),
        ({"action": pb.ACTION_RETURN, "origin": 1, "target": 4}, "names only its target"),
        ({"action": pb.ACTION_RETURN}, "there is no space 0"),
    ],
)
def test_a_malformed_message_is_unreadable(fields, reason):
    with pytest.raises(UnreadableMove, match=reason):
        STARSLIDE.move_from_message(start().state, BLUE, pb.Move(**fields))


def test_a_client_can_import_the_messages_without_the_rules():
    program = "import sys, turnhall_starslide.v1.starslide_pb2; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert {name for name in loaded if name.startswith("turnhall")} == {
        *("turnhall_starslide", "turnhall_starslide.v1", "turnhall_starslide.v1.starslide_pb2")
    }
