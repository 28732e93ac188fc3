"""The game's own bot."""

from itertools import count, pairwise

import pytest

from tests.planet_blue.tables import (
    PLAYER,
    RULESET,
    VECTORS,
    legal,
    play,
    shuffled,
    start,
    two_levels,
    view,
    wander,
)
from turnhall_planet_blue._bot import search
from turnhall_planet_blue._bot.belief import belief_of, chances
from turnhall_planet_blue._bot.evaluation import win_chance
from turnhall_ruleset import Dice


@pytest.fixture(autouse=True)
def stopped_clock(monkeypatch):
    """A busy machine must not cut a search short."""
    monkeypatch.setattr(search, "monotonic", lambda: 0.0)


def choice(state, seconds=0.03):
    return RULESET.best_move(state, PLAYER, Dice("bot"), seconds).notation


def move_of(game, text):
    return RULESET.parse(game.state, PLAYER, text)


def test_the_choice_does_not_depend_on_unseen_cards():
    game, different = shuffled("fair"), 0
    while not game.outcome:
        move = choice(game.state)
        for seed in "ab":
            other = RULESET.redeal(game.state, PLAYER, Dice(seed))
            different += other != game.state
            assert choice(other) == move
        game = play(game, move)
    assert different > 50


def test_a_card_that_intelligence_showed_is_no_longer_a_matter_of_chance():
    game = start("BGBBGGG BGG", "tip b1 left, left intelligence 1, top blue")
    ((odds, belief),) = chances(belief_of(game.state), move_of(game, "right climate"))
    assert (odds, belief.state.hand) == (1, "B")


def test_it_wins_most_deals_even_with_no_time_to_search():
    wins = 0
    for seed in range(20):
        game = shuffled(f"test {seed}")
        while not game.outcome:
            game = play(game, choice(game.state, seconds=0))
        wins += bool(game.outcome.winners)
    assert wins >= 17


def test_it_plays_a_legal_move_in_any_position_and_loses_at_once_only_if_it_must():
    for seed in range(8):
        for game in list(wander(seed))[:-1]:
            safe = set(legal(game)) - {warning.move for warning in view(game).warnings}
            assert choice(game.state, seconds=0.01) in (safe or legal(game))


@pytest.mark.parametrize("record", VECTORS["games"][:6], ids=lambda record: record["result"])
def test_it_finishes_a_game_that_is_nearly_won(record):
    game = start(record["deck"], *record["moves"][:-5])
    while not game.outcome:
        game = play(game, choice(game.state, seconds=0.1))
    assert game.outcome.winners


def test_a_forced_move_takes_no_thought(monkeypatch):
    monkeypatch.delattr(search, "win_chance")
    game = start("BBBBBBB G", "tip a1 left, right climate, end")
    assert choice(game.state, seconds=1000) == "place green a2"


def test_the_clock_stops_a_search_that_falls_behind(monkeypatch):
    clock = count(step=1000)
    monkeypatch.setattr(search, "monotonic", lambda: next(clock))
    game = shuffled(1)
    assert choice(game.state, seconds=5000) in legal(game)
    assert next(clock) <= 6000


def test_a_draw_has_the_odds_of_the_unseen_cards():
    game = play(two_levels(""), "tip a2 left")
    results = chances(belief_of(game.state), move_of(game, "right climate"))
    green, blue, pairs = 14, 10, 24 * 23
    assert {belief.state.hand: odds for odds, belief in results} == pytest.approx(
        {
            "BBBGG": blue * (blue - 1) / pairs,
            "BBGGG": 2 * green * blue / pairs,
            "BGGGG": green * (green - 1) / pairs,
        }
    )


def test_what_really_happens_is_among_the_chances_that_the_bot_foresaw():
    for seed in range(12):
        for before, after in pairwise(wander(seed)):
            results = chances(belief_of(before.state), move_of(before, after.notation))
            assert sum(odds for odds, _ in results) == pytest.approx(1)
            foreseen = [
                each._replace(state=each.state._replace(discards=())) for _, each in results
            ]
            assert belief_of(after.state) in foreseen


def test_a_position_and_its_mirror_image_are_judged_alike():
    one = start("GGBBGBB G", "tip c1 left, right climate")
    other = start("BBGBBGG G", "tip e1 right, left climate")
    assert win_chance(belief_of(one.state)) == win_chance(belief_of(other.state))
