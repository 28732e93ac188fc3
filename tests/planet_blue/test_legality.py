"""Refusals name their rule, and warnings name the moves that lose."""

import pytest

from tests.planet_blue.tables import (
    SPECTATOR,
    detail,
    legal,
    play,
    start,
    two_levels,
    view,
    with_deck,
)
from turnhall_planet_blue.v1 import planet_blue_pb2 as pb
from turnhall_ruleset import IllegalMove

MAIN = two_levels("GG")
CONTACT = play(MAIN, "tip e1 right")
PLACING = play(MAIN, "tip a2 left, right drift 1")
LOOKING = start("BGBBBBB GG", "tip b1 left, left intelligence 2")
ERA = play(MAIN, "tip a2 right, right transpiration, tip b2 left, left transpiration, end")

REFUSALS = [
    (MAIN, "tip c2 left", "there is no card on c2"),
    (MAIN, "tip a99 left", "there is no card on a99"),
    (MAIN, "tip a1 right", "a1 is already sideways"),
    (MAIN, "left climate", "there is no contact to resolve"),
    (MAIN, "place green c2", "placed only by Oasis, by Continental Drift or in the era"),
    (MAIN, "top green", "only Intelligence"),
    (CONTACT, "end", "every contact must be resolved first: e1 has one on the left and right"),
    (CONTACT, "tip f1 left", "every contact must be resolved first"),
    (CONTACT, "right climate", "blue meets blue or brown, which gives Oasis or Flood"),
    (CONTACT, "left flood 0", "brown meets brown, which gives Climate Change, not Flood"),
    (CONTACT, "right oasis 2", "Oasis is limited by the level of the tipped card: at most 1"),
    (CONTACT, "right flood 2", "the blue cards in your hand: at most 1, not 2"),
    (play(CONTACT, "left climate"), "left climate", "e1 has no contact to resolve on the left"),
    (start("BB", "tip a1 right"), "right oasis 1", "the green cards in your hand: at most 0"),
    (start("BBB", "tip b1 left, right climate"), "left oasis 1", "the open cells: at most 0"),
    (start("GB", "tip a1 right"), "right drift 2", "the level of the tipped card: at most 1"),
    (start("GB", "tip a1 right"), "right intelligence 4", "three times the level.*at most 3"),
    (with_deck(start("GB", "tip a1 right"), ""), "right drift 1", "the cards in the deck"),
    (with_deck(start("GB", "tip a1 right"), "g"), "right intelligence 2", "the cards in the deck"),
    (PLACING, "end", "finish this effect first: place 1 green"),
    (PLACING, "place blue c2", "no blue card to place, only 1 green"),
    (PLACING, "place green b2", "b2 already has a card"),
    (PLACING, "place green a1", "a1 already has a card"),
    (PLACING, "place green e2", "above a sideways card, and there is none on e1"),
    (PLACING, "place green a3", "level 3 has no card yet"),
    (LOOKING, "right climate", "finish Intelligence first: put back 2 green"),
    (LOOKING, "top blue", "no blue card is left to put back, only 2 green"),
    (ERA, "tip e1 left", "the main phase is over: the era needs 2 cards on level 3"),
    (ERA, "place green c2", "on level 3 only"),
    (ERA, "place green c3", "there is none on c2"),
    (play(ERA, "place blue a3"), "place blue b3", "no blue card to place, only 2 green"),
]


@pytest.mark.parametrize(("game", "move", "rule"), REFUSALS, ids=[rule for *_, rule in REFUSALS])
def test_an_illegal_move_is_refused_with_its_rule(game, move, rule):
    with pytest.raises(IllegalMove, match=rule):
        play(game, move)


def test_a_finished_game_takes_no_move():
    with pytest.raises(IllegalMove, match="the game is over"):
        start("G", "end").replay(0, "tip a1 left")


@pytest.mark.parametrize(
    ("game", "move", "ending", "reason"),
    [
        (start("G"), "end", pb.ENDING_ERA, "the era takes 1 card, and the hand has 0"),
        (MAIN, "end", pb.ENDING_ERA, "the era needs 2 sideways cards on level 2, which has 0"),
        (
            start("GB", "tip a1 left, right climate"),
            "end",
            pb.ENDING_DROUGHT,
            "1 water needed, and 0 held",
        ),
        (
            start("GG", "tip a1 left"),
            "right drift 1",
            pb.ENDING_NO_ROOM,
            "1 card to place, and 0 open cells",
        ),
    ],
)
def test_a_losing_move_is_legal_and_carries_a_warning(game, move, ending, reason):
    warning = pb.Warning(move=move, ending=ending, reason=reason)
    assert move in legal(game)
    assert list(view(game).warnings) == list(view(game, SPECTATOR).warnings) == [warning]
    assert detail(game, move).warning == warning
    assert f"This loses the game: {reason}." in detail(game, move).description
    assert f'"{move}" loses: {reason}' in game.sight(0).board
