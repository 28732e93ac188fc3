from importlib import import_module
from pathlib import Path

import pytest

from tests.support.tapping import check_playable, labels, named, parts, random_game, start, tapped


@pytest.fixture
def rules(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "examples" / "goofspiel")
    return import_module("turnhall_goofspiel").Goofspiel()


@pytest.mark.parametrize("seats", [2, 4])
def test_every_bid_of_a_random_game_can_be_tapped(rules, seats):
    for game in random_game(rules, seats, "a", carry_ties=True):
        check_playable(game)


def test_a_sealed_bid_leaves_the_hand_only_in_its_owners_scene(rules):
    game = start(rules, 2, cards=3).play(0, "bid 2")
    assert labels(game.scene(0), "hand") == ["1", "3"]
    assert labels(game.scene(0), "bid") == ["2"]
    rivals = game.scene(1)
    assert named(parts(rivals)["seat 0"].label) == "Ann has bid"
    assert labels(rivals, "seat 0") == ["won: 0", "holds 1, 2, 3"]
    assert tapped(rivals, "3 of 1") == {"bid 3": "Bid 3"}


def test_the_bids_stay_in_sight_through_the_next_round(rules):
    game = start(rules, 2, cards=3).play(0, "bid 2").play(1, "bid 3").play(0, "bid 1")
    assert labels(game.scene(None), "last bids") == ["Ann bid 2", "Bo bid 3"]
