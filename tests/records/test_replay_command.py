"""`turnhall replay`."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.support.service import GAMES
from turnhall_service.cli import main

WON = json.loads((Path(__file__).parents[1] / "planet_blue/planet-blue.json").read_text())["games"][
    0
]
STARSLIDE = "ruleset: starslide\nseats: 2\n"


def replay(record):
    return CliRunner().invoke(main, ["replay", "-", "--plugin", str(GAMES)], input=record)


def test_it_prints_the_last_board_and_the_outcome():
    record = "\n".join(["ruleset: planet-blue", f"options: deck={WON['deck']}", *WON["moves"]])
    result = replay(record.upper())
    assert result.exit_code == 0
    assert "Level 2" in result.output
    assert result.output.endswith("Reason: won\nWinners: seat 0\nScores: 52\n")


def test_it_says_who_is_to_move_in_an_unfinished_game():
    assert "The game is not over: Orange to move." in replay(STARSLIDE + "place 1 4").output


@pytest.mark.parametrize(
    ("record", "message"),
    [
        (STARSLIDE + "place 1-4\n\nplace 1-4", "line 5: "),
        (STARSLIDE + "@1 place 1-4", "line 3: seat 1 is not to move"),
        (STARSLIDE + "!resign 0\nplace 1-4", "line 4: the match is over"),
        (STARSLIDE + "!resign 2", "line 3: there is no seat 2"),
        (STARSLIDE + "!sulk", 'line 3: "!sulk" is no act'),
        (STARSLIDE + "version: 9", 'line 3: version "9" of starslide is not installed'),
        (STARSLIDE + "options: speed=1", "line 3: StarSlide has no option"),
        ("ruleset: starslide\nseats: 9999", "line 2: StarSlide is for 2 to 4 players"),
        ('[Event "Club night"]\n\n1. e4 e5 *', "Error: this is a PGN file, not a Turnhall record"),
        ("ruleset: starslide", "line 1: say how many play"),
        ("title\nruleset: \x1b[2J", r'line 2: there is no ruleset "\x1b[2J"'),
        ("ruleset: planet-blue\nend", "line 2: this game uses chance"),
        ("ruleset: count\nseats: 1\nadd 1\nroll", "line 4: this game uses chance"),
        ("ruleset: sealed\nseed: s\nlow", "line 3: several seats may move"),
        (
            "ruleset: faulty\nseats: 1\nraise",
            "line 3: the game's rules failed on this move (faulty",
        ),
    ],
)
def test_it_names_the_first_bad_line_and_why(record, message):
    result = replay(record)
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr


@pytest.mark.parametrize(
    ("record", "moves"),
    [
        ("ruleset: openspiel-chess\n1. d4 d5", 2),
        ("ruleset: openspiel-chess\n1.e4 a6 2.e5 d5 3. exd6 e.p. Qxd6\n4. d4", 7),
        (STARSLIDE + "1. place 1-4 place 2-5", 2),
        ("ruleset: say\nseats: 2\nall of these words", 1),
    ],
)
def test_a_line_that_is_not_one_move_may_be_several(record, moves):
    if "openspiel" in record:
        pytest.importorskip("pyspiel", reason="pip install '.[openspiel]'")
    assert replay(record).output.endswith(f"Moves: {moves}\n")


def test_a_bad_move_among_several_is_the_one_that_is_named():
    result = replay(STARSLIDE + "1. place 1-4 place 2-5\n2. place 3-6 dance")
    assert 'line 4: at "dance", a move looks like' in result.stderr
