import pytest

from tests.planet_blue.tables import PLAYER, SPECTATOR, VECTORS, play, start, two_levels, wander
from tests.support.tapping import check_playable, labels, parts, tapped


@pytest.mark.parametrize("seed", range(6))
def test_every_move_of_a_random_game_can_be_made_in_the_scene(seed):
    for game in wander(seed):
        check_playable(game)


def test_tapping_a_card_asks_which_way_it_falls_and_says_what_each_way_would_fire():
    assert tapped(start("GB").scene(PLAYER), "a1") == {
        "tip a1 left": "Green to the left. On its right: Flood or Climate Change.",
        "tip a1 right": "Green to the right. On its right: Intelligence or Continental Drift.",
    }


def test_a_move_that_loses_at_once_says_so():
    scene = start("GB", "tip a1 right").scene(PLAYER)
    assert labels(scene, "a1") == ["sideways card, green to the right, needs water"]
    assert scene.last_move == ["a1"]
    assert tapped(scene, "right drift") == {
        "right drift 0": "Continental Drift: do nothing",
        "right drift 1": "Continental Drift: draw and place 1 card. "
        "This loses the game: 1 card to place, and 0 open cells.",
    }
    assert (
        "1 water needed" in tapped(start("GB", "tip a1 right, right drift 0").scene(PLAYER))["end"]
    )


def test_only_the_player_sees_the_hand_and_what_intelligence_showed():
    assert labels(two_levels("").scene(PLAYER), "hand") == ["1 blue card", "2 green cards"]
    assert labels(two_levels("").scene(SPECTATOR), "hand") == ["3 unknown cards"]
    game = start("GBBBBBB GB", "tip a1 right, right intelligence 2, bottom green, top blue")
    assert labels(game.scene(PLAYER), "deck") == ["1 blue card", "27 unknown cards", "1 green card"]
    assert labels(game.scene(SPECTATOR), "deck") == ["29 unknown cards"]


def test_the_era_places_a_card_from_the_hand_on_a_level_that_is_still_empty():
    game = start("BBBBBBB G", "tip a1 left, right climate, end")
    assert list(tapped(game.scene(PLAYER), "hand green", "a2")) == ["place green a2"]
    assert list(tapped(game.scene(PLAYER), "a2")) == ["place green a2"]
    assert labels(play(game, "place green a2").scene(PLAYER), "a2") == ["upright green card"]


def test_a_won_game_points_out_green_in_every_column():
    record = VECTORS["games"][0]
    scene = start(record["deck"], *record["moves"]).scene(SPECTATOR)
    assert {cell[0] for cell in scene.winning} == set("abcdefg")
    assert all(labels(scene, cell)[0].startswith("sideways card, green") for cell in scene.winning)
    assert parts(scene)["strata"].label.endswith("the aim is met in 7 of 7 columns")
