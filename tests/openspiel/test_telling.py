"""The words for moves and rolls in games that hide nothing."""

import re
from itertools import islice, pairwise

import pytest

from tests.openspiel.tables import RULESETS, named, play, random_game, start
from turnhall_openspiel.entry import FIRST_VERSION
from turnhall_openspiel.rules import ruleset_for
from turnhall_openspiel.table import ENTRIES

WORDED = {"backgammon", "einstein_wurfelt_nicht", "pig", "2048", "amazons", "nim"}


def told(game):
    return " ".join(named(event.text) for event in game.events if event.to.includes(None))


@pytest.mark.parametrize(
    "name", [name for name in RULESETS if not RULESETS[name].info.hidden and name not in WORDED]
)
def test_a_plain_move_is_left_for_the_service_to_tell(name):
    opening, after = islice(random_game(start(name)), 2)
    assert opening.events == after.events == ()


@pytest.mark.parametrize(
    ("name", "moves", "words"),
    [
        ("backgammon", [], "Ann starts with 3 and 2."),
        ("backgammon", ["8/6/3"], "Ann moves 8/6/3. Bo rolls 6 and 5."),
        ("einstein_wurfelt_nicht", [], "Bo rolls 1."),
        ("einstein_wurfelt_nicht", ["W1-up"], "Bo moves cube 1 up. Ann rolls 5."),
        (
            "einstein_wurfelt_nicht",
            ["W1-up", "B5-down"],
            "Ann moves cube 5 down and captures. Bo rolls 1.",
        ),
        ("pig", ["roll"], "Ann rolls 5."),
        ("pig", ["roll", "roll"], "Ann rolls 1 and loses 5."),
        ("pig", ["roll", "stop"], "Ann stops and banks 5."),
        ("2048", ["down"], "Ann slides down. A 2 appears in row 3, column 4."),
        ("amazons", ["7,1"], "Ann picks the amazon on 7,1."),
        ("amazons", ["7,1", "5,1"], "Ann moves her to 5,1."),
        ("amazons", ["7,1", "5,1", "7,1"], "Ann shoots at 7,1."),
        ("nim", ["3,4"], "Ann takes 4 from pile 3."),
    ],
)
def test_a_move_and_a_roll_are_told_as_players_would(name, moves, words):
    assert told(play(start(name), *moves)) == words


def test_backgammon_tells_of_hits_blocks_and_each_new_roll():
    games = list(random_game(start("backgammon")))
    story = " ".join(map(told, games))
    assert "Bo moves 24/23 13/10 and hits. Ann rolls 6 and 4." in story
    assert "Bo rolls double 6. Bo cannot move." in story
    assert told(games[-1]).endswith(" moves 1/Off.")
    for before, after in pairwise(games[:-1]):
        low, high = sorted(re.search(r"Dice: (\d)(\d)", str(after.state.spiel)).groups())
        dice = f"double {high}" if low == high else f"{high} and {low}"
        roll = f"{['Ann', 'Bo'][after.to_move[0]]} rolls {dice}."
        assert told(after).endswith(roll) == (before.to_move != after.to_move)


def test_backgammons_seats_have_the_colours_of_their_men_except_in_the_first_version():
    [entry] = [entry for entry in ENTRIES if entry.name == "backgammon"]
    assert tuple(RULESETS["backgammon"].info.seat_names) == ("White", "Black")
    assert tuple(ruleset_for(entry, FIRST_VERSION).info.seat_names) == ("X", "O")


def test_backgammons_far_points_have_their_numbers_above_them():
    places = {place.id: place for place in start("backgammon").scene(1).zones[0].places}
    for point in map(str, range(13, 25)):
        number, spike = places[f"number {point}"], places[point]
        assert (number.items[0].caption, number.x, number.height) == (point, spike.x, spike.y)
