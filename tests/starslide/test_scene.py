from itertools import combinations
from math import dist

import pytest

from tests.starslide.playing import BLUE, ORANGE, STARSLIDE, arrange, play, start
from tests.support.tapping import check_playable, labels, parts, random_game, tapped


@pytest.mark.parametrize("seats", [2, 3, 4])
@pytest.mark.parametrize("options", [{}, {"triple_freeze": True, "short_step": 2}])
def test_every_move_of_a_random_game_can_be_tapped(seats, options):
    for game in random_game(STARSLIDE, seats, "a", move_limit=30, **options):
        check_playable(game)


def test_the_spaces_run_clockwise_from_the_top_and_do_not_overlap():
    spots = {place.id: (place.x, place.y) for place in start().scene(None).zones[0].places}
    assert min(spots, key=lambda space: spots[space][1]) == "1"
    assert max(spots, key=lambda space: spots[space][0]) == "4"
    assert min(dist(*pair) for pair in combinations(spots.values(), 2)) >= 1


def test_a_placed_piece_leaves_the_hand_and_bears_the_marker():
    assert tapped(start().scene(BLUE), "1", "4") == {
        "place 1-4": "Place a piece on 1 and slide it to 4"
    }
    scene = play(start(), "place 1-4").scene(ORANGE)
    assert labels(scene, "4") == ["Blue piece, under its marker"]
    assert labels(scene, "hand 0") == ["5 in Blue's hand"]
    assert scene.last_move == ["1", "4"]


def test_a_frozen_piece_says_so():
    scene = arrange([1], [2, 3], frozen=[3], triple_freeze=True).scene(None)
    assert labels(scene, "3") == ["Orange piece, frozen"]


def test_a_piece_in_the_centre_takes_the_long_lines_away_until_it_is_returned():
    game = arrange([1], [2], centre=BLUE)
    scene = game.scene(BLUE)
    assert parts(scene)["centre"].items[0].owner == BLUE
    assert {"1-4", "1-7"} & parts(scene).keys() == {"1-4"}
    assert list(tapped(scene, "5")) == ["return 5"]
    assert {"centre", "1-7"} & parts(play(game, "return 5").scene(BLUE)).keys() == {"1-7"}
