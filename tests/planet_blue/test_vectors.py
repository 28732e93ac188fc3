"""Results worked out by a separate implementation of the rules."""

from collections import Counter

import pytest

from tests.planet_blue.tables import RULESET, VECTORS, legal, play, start
from turnhall_ruleset import Dice


def count_sequences(state, depth, counts, made=0):
    moves = RULESET.legal_moves(state, 0)
    counts[made] += len(moves)
    if made + 1 < depth:
        for move in moves:
            count_sequences(RULESET.play(state, 0, move, Dice("")).state, depth, counts, made + 1)
    return counts


@pytest.mark.parametrize("position", VECTORS["positions"])
def test_a_known_position_has_the_known_moves_and_sequences(position):
    game = start(position["deck"], *position["after"])
    assert sorted(legal(game)) == sorted(position["legal"])
    counts = count_sequences(game.state, len(position["sequences"]), Counter())
    assert list(counts.values()) == position["sequences"]


@pytest.mark.parametrize("record", VECTORS["games"], ids=lambda record: record["result"])
def test_a_known_game_has_the_known_choices_and_result(record):
    game = start(record["deck"])
    for move, count in zip(record["moves"], record["legal_counts"], strict=True):
        assert len(legal(game)) == count
        game = play(game, move)
    outcome = game.outcome
    result = f"won {outcome.scores[0]:.0f}" if outcome.winners else f"lost {outcome.reason}"
    assert result == record["result"]
