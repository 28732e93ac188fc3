from dataclasses import replace

import pytest

from tests.bots import toy_games as toys
from turnhall_ruleset import Dice, PartialMoves
from turnhall_ruleset.hosting import Game, RulesetFault, load_catalog, resolve_options
from turnhall_service.bots.roster import LONGEST_THOUGHT, bots_for

ALL = ["random", "search-easy", "search", "search-hard", "best"]
NO_HURRY = 10**6
CATALOG = load_catalog()


def start(ruleset, seed="deal", **options):
    resolved = resolve_options(ruleset.info, {name: str(value) for name, value in options.items()})
    return Game.start(ruleset, ruleset.info.min_seats, resolved, seed)


def choose(bot, game, seed="a", seat=0):
    return bots_for(game.ruleset)[bot].choose(game, seat, Dice(seed), NO_HURRY)


@pytest.mark.parametrize("ruleset", [toys.Nim(), toys.Guess(), toys.Penalty(), toys.Moody()])
def test_a_game_that_hides_nothing_or_can_redeal_has_every_bot(ruleset):
    bots = bots_for(ruleset)
    assert list(bots) == [bot.name for bot in bots.values()] == ALL
    assert all(bot.help and bot.seconds <= LONGEST_THOUGHT for bot in bots.values())
    assert bots["best"].seconds == 0.5


def test_a_game_that_cannot_redeal_gets_no_bot_that_would_see_its_state():
    assert list(bots_for(toys.Unfair())) == ["random", "best"]
    assert len({choose("best", start(toys.Unfair(), card=7), seed) for seed in "abcdef"}) > 1


def test_best_is_the_games_own_bot_and_is_told_how_long_it_has(tmp_path):
    game = start(toys.Moody(), note=tmp_path / "note")
    assert bots_for(game.ruleset)["best"].choose(game, 0, Dice("a")) == "yes"
    assert (tmp_path / "note").read_text().split()[1] == "0.5"


def test_best_searches_where_the_game_has_no_bot():
    assert {choose("best", start(toys.Nim(), heap=10), seed) for seed in "abcde"} == {"2"}


def test_random_plays_every_legal_move():
    assert {choose("random", start(toys.Nim()), str(n)) for n in range(40)} == {"1", "2", "3"}


def test_random_samples_beyond_a_partial_list():
    assert len({choose("random", start(toys.Vast()), str(n)) for n in range(10)}) == 10


class Peeking(toys.Guess):
    def legal_moves(self, state, seat):
        return PartialMoves()

    def sample_move(self, state, seat, dice):
        return str(state["card"])


@pytest.mark.parametrize("bot", ["random", "search-easy", "best"])
@pytest.mark.parametrize("ruleset", [toys.Guess(), Peeking()])
def test_no_choice_depends_on_a_hidden_card(ruleset, bot):
    for seed in "abc":
        assert len({choose(bot, start(ruleset, card=card), seed) for card in range(10)}) == 1


@pytest.mark.parametrize("bot", ["random", "search-easy"])
def test_no_choice_depends_on_a_rivals_sealed_move(bot):
    games = [start(toys.Penalty()).play(0, corner) for corner in toys.Penalty.corners]
    for seed in "abc":
        assert len({choose(bot, game, seed, seat=1) for game in games}) == 1


def test_no_choice_depends_on_the_matchs_seed():
    games = [start(toys.Gamble(), seed=str(n)) for n in range(20)]
    assert len({choose("search-easy", game) for game in games}) == 1


def planet_blue_twins():
    """Return positions that look the same to the player, but whose decks differ."""
    ruleset = CATALOG.find("planet-blue")
    game = start(ruleset)
    game = game.play(0, next(iter(game.legal(0).moves)))
    twins = [game.with_state(ruleset.redeal(game.state, 0, Dice(seed))) for seed in "xy"]
    assert len({repr(twin.state) for twin in [game, *twins]}) == 3
    return [game, *twins]


def test_a_planet_blue_search_does_not_depend_on_the_deck():
    assert len({choose("search-easy", twin) for twin in planet_blue_twins()}) == 1


@pytest.mark.parametrize("name", ALL[1:])
def test_every_planet_blue_bot_is_handed_the_same_whatever_the_deck(name):
    handed = set()

    def spy(ruleset, state, seat, dice, seconds):
        handed.add((repr(state), dice.below(2**64)))
        return ruleset.legal_moves(state, seat)[0]

    for twin in planet_blue_twins():
        replace(bots_for(twin.ruleset)[name], strategy=spy).choose(twin, 0, Dice("a"))
    assert len(handed) == 1


@pytest.mark.parametrize("ruleset", list(CATALOG), ids=lambda ruleset: ruleset.info.id)
def test_every_bot_can_open_every_installed_game(ruleset):
    game = start(ruleset)
    for bot in bots_for(ruleset).values():
        seat = game.to_move[0]
        assert game.play(seat, bot.choose(game, seat, Dice("a"), 0.01)).moves_made == 1


@pytest.mark.parametrize(
    ("mood", "cause"),
    [("raise", "out of ideas"), ("exit", "SystemExit"), ("cheat", 'illegal move "maybe"')],
)
def test_a_faulty_bot_is_a_fault_that_names_the_cause(mood, cause):
    with pytest.raises(RulesetFault, match=cause):
        choose("best", start(toys.Moody(), mood=mood))
