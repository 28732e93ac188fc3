"""In every game, punctuation is forgiven and any other symbol is not."""

from itertools import islice

import pytest

from tests.openspiel.tables import RULESETS, play, random_game, start
from turnhall_openspiel import reading
from turnhall_ruleset import IllegalMove, UnreadableMove


def shortened(game, seat):
    return {
        notation: reading.short(game.ruleset.entry, notation) for notation in game.legal(seat).moves
    }


@pytest.mark.parametrize("name", RULESETS)
def test_a_move_is_read_short_or_in_full_and_in_capitals(name):
    for game in islice(random_game(start(name)), 0, 40, 4):
        for seat in game.to_move:
            shorts = shortened(game, seat)
            for notation, short in list(shorts.items())[:5]:
                for typed in short, short.upper(), notation.upper():
                    assert shorts[game.play(seat, typed).notation] == short


@pytest.mark.parametrize("name", RULESETS)
@pytest.mark.parametrize("form", ["♠{}", "{}♠", "-{}", "- {}", ">{}", "{}%", "~{}", "{}*"])
def test_a_move_with_a_symbol_added_is_refused(name, form):
    game = start(name)
    seat = game.to_move[0]
    short = next(iter(shortened(game, seat).values()))
    with pytest.raises((IllegalMove, UnreadableMove)):
        game.play(seat, form.format(short))


@pytest.mark.parametrize(
    ("name", "typed"), [("oshi_zumo", ".5"), ("tic_tac_toe", "1,-1"), ("checkers", "c3<-b4")]
)
def test_punctuation_that_changes_the_meaning_is_not_dropped(name, typed):
    with pytest.raises((IllegalMove, UnreadableMove)):
        play(start(name), typed)


@pytest.mark.parametrize("typed", ["(1, 2)", "1.2", "1-2", "1/2", "[1;2]", "`1,2`.", "x(1, 2)"])
def test_punctuation_between_and_around_the_words_is_forgiven(typed):
    assert play(start("tic_tac_toe"), typed).notation == "x(1,2)"


@pytest.mark.parametrize(
    ("name", "opening", "notation", "spellings"),
    [
        ("lines_of_action", "", "c1xa3", ["c1-a3", "c1a3", "C1XA3"]),
        ("breakthrough", "a7a6 b2b3 a6a5 b3b4", "a5b4*", ["a5b4", "a5-b4*", "a5xb4"]),
    ],
)
def test_a_capture_may_be_marked_or_not(name, opening, notation, spellings):
    game = play(start(name), *opening.split())
    assert {play(game, typed).notation for typed in spellings} == {notation}


def test_in_backgammon_one_man_moved_twice_is_not_two_men_moved_once():
    def with_double_threes(game):
        moves = shortened(game, game.to_move[0]).values() if game.to_move else ()
        return {"8/5(2)", "8/5/2"} <= set(moves)

    games = (
        game for seed in range(40) for game in random_game(start("backgammon", seed=f"{seed}"))
    )
    game = next(filter(with_double_threes, games))
    assert play(game, "8-5 (2)").notation.endswith("8/5(2)")
    assert play(game, "8-5-2").notation.endswith("8/5/2")
