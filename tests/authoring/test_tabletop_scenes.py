"""The scenes of Hearts, Werewolf and Caravan."""

from dataclasses import replace

import pytest

from tests.support.tabletop import Hearts
from tests.support.tapping import check_playable, labels, named, parts, random_game, start, tapped


@pytest.mark.parametrize(("ruleset", "seats", "options"), [(Hearts(), 4, {"target": 27})])
def test_every_move_of_a_random_game_can_be_made_in_the_scene(ruleset, seats, options):
    for game in random_game(ruleset, seats, "a", **options):
        check_playable(game)


def hearts(*hands, **fields):
    game = start(Hearts(), 4)
    held = tuple(tuple(hand.split()) for hand in hands)
    return game.with_state(replace(game.state, hands=held, passing=False, **fields))


def test_only_the_cards_that_follow_suit_can_be_tapped():
    scene = hearts("5C 6C", "2D QS", "3H 4H", "7C 8C", leader=0, trick=("9D",)).scene(1)
    assert labels(scene, "hand") == ["2 of diamonds", "queen of spades"]
    assert [item.glyph for item in parts(scene)["hand"].items] == ["2♦", "Q♠"]
    assert tapped(scene, "2D") == {"2D": "Play the 2 of diamonds"}
    assert not tapped(scene, "QS")


def test_a_finished_trick_stays_in_sight_with_who_played_each_card():
    game = hearts("KC 2S", "AH 3S", "3C 4S", "9C 5S", leader=2)
    for seat, card in [(2, "3C"), (3, "9C"), (0, "KC"), (1, "AH")]:
        game = game.play(seat, card)
    scene = game.scene(None)
    assert named(parts(scene)["last trick"].label) == "Ann took"
    assert labels(scene, "last trick") == [
        "3 of clubs, played by Cy",
        "9 of clubs, played by Di",
        "king of clubs, played by Ann",
        "ace of hearts, played by Bo",
    ]
    assert scene.last_move == ["AH"]


def test_passed_cards_leave_the_hand_at_once_and_are_pointed_out_when_they_arrive():
    game = start(Hearts(), 4)
    gifts = [hand[:3] for hand in game.state.hands]
    game = game.play(0, f"pass {' '.join(gifts[0])}")
    assert len(labels(game.scene(0), "hand")) == 10
    assert parts(game.scene(1)).keys().isdisjoint(gifts[0])
    for seat in (1, 2, 3):
        game = game.play(seat, f"pass {' '.join(gifts[seat])}")
    assert game.scene(1).last_move == list(gifts[0])
