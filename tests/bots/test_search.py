from itertools import count

import pytest

from tests.bots import toy_games as toys
from turnhall_ruleset import Dice, Outcome
from turnhall_ruleset.hosting import resolve_options
from turnhall_service.bots.search import search
from turnhall_service.bots.tree import Branch, Decision, payoffs

SEEDS = ["a", "b", "c", "d", "e"]


def opening(ruleset, seats=None, **options):
    resolved = resolve_options(ruleset.info, {name: str(value) for name, value in options.items()})
    return ruleset.start(seats or ruleset.info.min_seats, resolved, Dice("deal")).state


def choices(ruleset, state, playouts, seat=0):
    return {
        search(ruleset, state, seat, Dice(seed), 1, playouts=playouts, clock=lambda: 0)
        for seed in SEEDS
    }


@pytest.mark.parametrize("heap", [1, 3, 5, 6, 7, 9, 10, 11])
def test_it_finds_the_one_winning_move_of_a_small_game(heap):
    assert choices(toys.Nim(), opening(toys.Nim(), heap=heap), 3000) == {str(heap % 4)}


def test_it_takes_a_win_in_one_without_any_playout():
    assert choices(toys.Nim(), opening(toys.Nim(), heap=3), playouts=0) == {"3"}


def test_it_stops_as_soon_as_the_result_is_proven():
    looks = count()
    state = opening(toys.Nim(), heap=6)
    search(toys.Nim(), state, 0, Dice("a"), 1, playouts=10**6, clock=lambda: next(looks) * 0)
    assert next(looks) < 1000


def test_each_of_several_seats_plays_for_itself():
    assert choices(toys.Relay(), opening(toys.Relay()), 100) == {"second"}


def test_one_lucky_roll_is_not_taken_for_proof():
    assert choices(toys.Gamble(), {}, 300) == {"5"}


def test_it_plays_for_points_in_a_solitaire_that_it_cannot_win():
    assert choices(toys.Hopeless(), opening(toys.Hopeless()), 2000) == {"9"}


def test_it_looks_beyond_a_partial_list():
    assert min(map(int, choices(toys.Vast(), {}, 5000))) >= 950_000


def test_it_does_not_expect_a_rival_to_see_its_sealed_move():
    # A keeper who saw the shot would always save it, and then a draw would be the better choice.
    assert "settle" not in choices(toys.Penalty(), {}, 1500)


def test_it_varies_its_sealed_move():
    assert len(choices(toys.Penalty(), {}, 200)) > 1


def test_it_does_not_expect_to_know_a_hidden_card_later():
    assert choices(toys.Dare(), {"card": 4}, 1500) == {"decline"}


def test_a_playout_that_would_never_end_is_cut_short():
    assert choices(toys.Endless(), {"steps": 0}, 2) <= {"left", "right"}


@pytest.mark.parametrize("seconds", [0, 1, 50, 5000])
def test_it_keeps_to_its_time_even_in_the_middle_of_a_playout(seconds):
    ticks = count()
    move = search(
        toys.Endless(), {"steps": 0}, 0, Dice("a"), seconds, playouts=10**6, clock=ticks.__next__
    )
    assert move in ("left", "right")
    assert next(ticks) <= seconds + 4


def test_scores_that_cancel_out_are_stakes():
    assert payoffs(Outcome(reason="fold", winners=[1], scores=[-3, 3]), 2) == (-3, 3)


def test_no_score_outweighs_a_result():
    winner, loser = payoffs(Outcome(reason="golf", winners=[0], scores=[-(10**6), 10**7]), 2)
    [drawn] = payoffs(Outcome(reason="tie", draw=True), 1)
    assert winner > drawn > loser


def test_a_move_with_hope_is_preferred_to_a_proven_loss_however_often_that_was_tried():
    lost, open_ = Branch(visits=90, total=50, proven=(-1, 1)), Branch(visits=2, total=-2)
    assert Decision(0, [lost, open_]).favourite() == 1


def test_a_proven_draw_is_preferred_to_a_likely_loss():
    drawn, grim = Branch(visits=1, proven=(0, 0)), Branch(visits=90, total=-60)
    assert Decision(0, [drawn, grim]).favourite() == 0
