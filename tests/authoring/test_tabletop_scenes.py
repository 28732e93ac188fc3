"""The scenes of Hearts, Werewolf and Caravan."""

from dataclasses import replace

import pytest

from tests.support.tabletop import Caravan, Hearts, Werewolf
from tests.support.tapping import check_playable, labels, named, parts, random_game, start, tapped


@pytest.mark.parametrize(
    ("ruleset", "seats", "options"),
    [
        (Hearts(), 4, {"target": 27}),
        (Werewolf(), 5, {}),
        (Werewolf(), 9, {}),
        (Caravan(), 3, {}),
        (Caravan(), 4, {"rounds": 2}),
    ],
)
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
    assert named(parts(scene)["last trick"].label) == "Ann took the last trick"
    assert labels(scene, "last trick") == [
        "3 of clubs, played by Cy",
        "9 of clubs, played by Di",
        "king of clubs, played by Ann",
        "ace of hearts, played by Bo",
    ]
    assert scene.last_move == ["AH"]
    assert labels(scene, "score 0") == ["0 points, and 1 more in this deal"]


def test_passed_cards_leave_the_hand_at_once_and_are_pointed_out_when_they_arrive():
    game = start(Hearts(), 4)
    gifts = [hand[:3] for hand in game.state.hands]
    game = game.play(0, f"pass {' '.join(gifts[0])}")
    assert len(labels(game.scene(0), "hand")) == 10
    assert parts(game.scene(1)).keys().isdisjoint(gifts[0])
    for seat in (1, 2, 3):
        game = game.play(seat, f"pass {' '.join(gifts[seat])}")
    assert game.scene(1).last_move == list(gifts[0])


def village(**fields):
    game = start(Werewolf(), 7)
    roles = ("wolf", "wolf", "seer", "villager", "villager", "villager", "villager")
    return game.with_state(replace(game.state, roles=roles, **fields))


def test_a_vote_is_a_tap_on_a_player_and_is_counted_by_name():
    game = village(night=False).play(0, "vote 3").play(1, "vote 2").play(4, "vote 2")
    scene = game.scene(5)
    assert tapped(scene, "player 1") == {"vote 1": "Vote against Bo"}
    assert tapped(scene) == {"abstain": "Abstain"}
    assert labels(scene, "tally") == ["2 against Cy: Bo and Ed.\n1 against Di: Ann."]


def test_each_observer_sees_only_the_roles_that_it_knows():
    game = village(alive=(0, 1, 2, 3, 4, 5)).play(2, "inspect 1")
    assert labels(game.scene(0), "village")[:3] == ["Ann, you, wolf", "Bo, wolf", "Cy"]
    assert labels(game.scene(2), "village")[:3] == ["Ann", "Bo, wolf", "Cy, you, seer"]
    watched = game.scene(None)
    assert {card.picture for card in parts(watched)["village"].items} == {"stranger.svg"}
    assert labels(watched, "out") == ["Gus, villager, out"]
    assert "tally" not in parts(watched)


def test_the_whole_of_the_winning_team_is_pointed_out():
    assert village(alive=(0, 3)).scene(None).winning == ["player 0", "player 1"]


def test_an_offer_is_accepted_by_tapping_it():
    scene = start(Caravan(), 3).play(1, "offer good=silk price=2").scene(0)
    assert labels(scene, "bazaar")[0] == "Bo offers silk for 2 coins"
    assert tapped(scene, "offer 1") == {"accept silk from 1 for 2": "Buy silk from Bo for 2"}


def test_a_raid_takes_a_tap_on_the_bandits_and_one_on_the_goods():
    game = start(Caravan(), 3)
    assert not tapped(game.scene(0), "spice of 2")
    assert tapped(game.scene(0), "spice of 2", "bandits") == {
        "raid 2 for spice": "Raid Cy for spice"
    }
    scene = game.play(0, "raid 2 for spice").scene(2)
    assert tapped(scene)["yield"] == "Yield spice to Ann"
    assert scene.last_move == ["spice"]
    assert labels(scene, "stall 0") == ["3 coins", "2 salt of Ann", "2 hidden cards of Ann"]
