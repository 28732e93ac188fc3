"""Why a game ended, and the departures from the usual rules that each game's text admits."""

import re

import pytest

from tests.openspiel.tables import RULESETS, named, play, random_game, start

STALEMATE = "e3 a5 Qh5 Ra6 Qxa5 h5 h4 Rah6 Qxc7 f6 Qxd7 Kf7 Qxb7 Qd3 Qxb8 Qh7 Qxc8 Kg6 Qe6"
KNIGHTS_OUT_AND_BACK = "Nf3 Nc6 Ng1 Nb8 "


def last(name, seed, **options):
    *_, game = random_game(start(name, **options), str(seed))
    return game


@pytest.mark.parametrize(
    ("name", "options", "moves", "why"),
    [
        ("chess", {}, STALEMATE, "by stalemate"),
        ("chess", {}, KNIGHTS_OUT_AND_BACK * 2, "by repetition"),
        ("antichess", {}, KNIGHTS_OUT_AND_BACK * 2, "by repetition"),
        ("go", {"board_size": 5}, "b2 b1 d1 a2 c2 c1 a1 b1", "by repetition"),
        ("lines_of_action", {}, "b1-b3 a2-c2 b3-b1 c2-a2", "by repetition"),
    ],
)
def test_a_draw_says_why_and_keeps_its_reason(name, options, moves, why):
    outcome = play(start(name, **options), *moves.split()).outcome
    assert (outcome.reason, outcome.text) == ("drawn", f"The game is drawn {why}.")


@pytest.mark.parametrize(
    ("name", "seed", "sentence"),
    [
        ("chess", 27, "The game is drawn by the rule of fifty moves."),
        ("chess", 18, "The game is drawn with too few pieces left to mate."),
        ("antichess", 14, "The game is drawn by the rule of fifty moves."),
        ("antichess", 167, "Ann wins by stalemate."),
        ("antichess", 70, "Ann wins by losing every piece."),
        ("checkers", 2, "Bo wins by leaving the rival no move."),
        ("checkers", 22, "The game is drawn after twenty moves each with no capture."),
        ("nine_mens_morris", 0, "The game is drawn at the limit of 100 turns each."),
        ("othello", 0, "Ann wins by 33 discs to 31."),
        ("oware", 10, "Bo wins by 38 seeds to 10."),
        ("mancala", 14, "Ann wins by 33 seeds to 15."),
        ("mancala", 28, "The game is drawn at 24 seeds each."),
        ("dots_and_boxes", 0, "Bo wins by 3 boxes to 1."),
    ],
)
def test_a_long_game_says_why_it_ended(name, seed, sentence):
    assert named(last(name, seed).outcome.text) == sentence


def test_pig_is_drawn_at_its_limit():
    outcome = play(start("pig"), *["stop"] * 1000).outcome
    assert outcome.text == "The game is drawn at the limit of 1,000 moves."


def test_go_counts_stones_and_enclosed_points_but_not_those_between():
    walls = [f"{column}{row}" for row in range(1, 6) for column in "be"]
    outcome = play(start("go", board_size=5, komi="0.5"), *walls, "pass", "pass").outcome
    assert named(outcome.text) == "Ann wins by 10 points to 5.5, with 0.5 of komi for White."


def test_go_says_when_its_limit_forced_the_count():
    assert last("go", 7, board_size=5).outcome.text.endswith(", at the limit of 50 moves.")


@pytest.mark.parametrize("seed", range(30))
def test_the_count_in_go_names_the_side_that_openspiel_makes_the_winner(seed):
    outcome = last("go", seed, board_size=5, komi="0.5").outcome
    higher = re.search(r"wins by ([\d.]+) points", outcome.text)[1]
    assert outcome.winners == ((1,) if higher.endswith(".5") else (0,))


def departures(name):
    return RULESETS[name].info.rules.partition("Unlike the usual rules.")[2]


def test_an_illegal_en_passant_hides_a_repetition_as_the_rules_say():
    pinned = play(start("chess"), "e4", "e5", "f4", "exf4", "e5", "Qe7", "a3", "d5")
    assert "exd6" not in pinned.legal(1).moves
    third_time = play(pinned, *(KNIGHTS_OUT_AND_BACK * 2).split())
    assert third_time.outcome is None
    assert play(third_time, "Nf3").outcome.draw
    assert "even if that capture is illegal" in departures("chess")


def test_en_passant_is_not_forced_in_antichess_as_the_rules_say():
    game = play(start("antichess"), "e4", "h6", "e5", "d5")
    assert {"exd6", "a3"} <= game.legal(1).moves.keys()
    assert "en passant is never forced" in departures("antichess")


def test_six_in_a_line_win_at_gomoku_as_the_rules_say():
    moves = [f"{row},{column}" for column in (0, 1, 2, 4, 5) for row in (0, 2)]
    assert play(start("gomoku"), *moves, "0,3").outcome.winners == (0,)
    assert "Six or more" in departures("gomoku")


def test_the_rules_of_go_say_that_a_repetition_draws():
    assert "repeats an earlier position is allowed, and draws" in departures("go")
