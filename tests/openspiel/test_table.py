"""Holds what the table says of each game to the game itself."""

import random
import re
from itertools import product

import pytest

from tests.openspiel.tables import RULESETS, pyspiel, random_game, start
from turnhall_openspiel import reading
from turnhall_openspiel.entry import Secrecy
from turnhall_ruleset import Choice, Number

every_game = pytest.mark.parametrize("name", RULESETS)


def corners(entry):
    """Yield each combination of extremes, as OpenSpiel's game and the options behind it."""
    ends = [
        [option.low, option.high]
        if isinstance(option, Number)
        else option.choices
        if isinstance(option, Choice)
        else [False, True]
        for option in entry.options
    ]
    for seats, *values in product(sorted(set(entry.seats)), *ends):
        options = {option.name: value for option, value in zip(entry.options, values, strict=True)}
        game = pyspiel.load_game(entry.game_string(seats, options))
        assert game.num_players() == seats
        yield game


def play_out(game, luck):
    state, notations = game.new_initial_state(), set()
    while not state.is_terminal():
        if state.is_simultaneous_node():
            actions = [luck.choice(state.legal_actions(seat)) for seat in range(game.num_players())]
            notations |= {state.action_to_string(*move) for move in enumerate(actions)}
            state.apply_actions(actions)
        else:
            action = luck.choice(state.legal_actions())
            notations |= set() if state.is_chance_node() else {state.action_to_string(action)}
            state.apply_action(action)
    return state.returns(), notations


@every_game
def test_an_entry_agrees_with_openspiel(name):
    entry, game = RULESETS[name].entry, pyspiel.load_game(name)
    kind, types = game.get_type(), pyspiel.GameType
    assert kind.chance_mode != types.ChanceMode.SAMPLED_STOCHASTIC
    assert kind.min_num_players <= entry.seats[0] <= entry.seats[1] <= kind.max_num_players
    if kind.dynamics == types.Dynamics.SIMULTANEOUS:
        assert entry.secrecy is Secrecy.SEALED
        assert kind.information != types.Information.IMPERFECT_INFORMATION
    elif kind.information == types.Information.PERFECT_INFORMATION:
        assert entry.secrecy is Secrecy.OPEN
    else:
        assert entry.secrecy is Secrecy.PRIVATE
    for option in entry.options:
        assert str(option.default) == str(kind.parameter_specification[option.name])


@every_game
def test_every_corner_of_the_options_plays_and_can_be_won(name, capfd):
    entry, luck = RULESETS[name].entry, random.Random(name)
    for game in corners(entry):
        for _ in range(60):
            returns, notations = play_out(game, luck)
            assert [text for text in notations if not reading.is_well_formed(entry, text)] == []
            if any(returns):
                break
        else:
            pytest.fail(f"every game of {game} was drawn")
    assert capfd.readouterr() == ("", "")


@every_game
def test_the_examples_in_the_rules_have_the_shape_of_moves(name):
    entry = RULESETS[name].entry
    examples = re.findall(r"(?:as|Write|:) `([^`]{2,}|\d)`", entry.notation)
    assert "`" in entry.notation
    for example in examples:
        assert reading.is_well_formed(entry, example)


@pytest.mark.parametrize("name", [name for name in RULESETS if not RULESETS[name].info.hidden])
def test_copying_a_state_at_each_move_changes_nothing(name):
    """We clone where OpenSpiel's own users need not, so a clone must forget nothing."""
    positions = [game.state for game in random_game(start(name))]
    direct = pyspiel.load_game(positions[0].game_string).new_initial_state()
    for position in positions:
        for action in position.history[len(direct.history()) :]:
            direct.apply_action(action)
        assert str(position.spiel) == str(direct)
        assert position.spiel.legal_actions() == direct.legal_actions()
    assert positions[-1].spiel.returns() == direct.returns()
