"""Move counts and whole games that a separate implementation of the rules worked out."""

import json
from pathlib import Path

import pytest

from tests.starslide.playing import STARSLIDE, legal, play, start
from turnhall_starslide._rules import after

VECTORS = json.loads(Path(__file__).with_name("starslide.json").read_text())


def count_sequences(position, counts, depth=0):
    if STARSLIDE.outcome(position):
        return
    moves = STARSLIDE.legal_moves(position, position.turn)
    counts[depth] += len(moves)
    if depth + 1 < len(counts):
        for move in moves:
            count_sequences(after(position, move), counts, depth + 1)


@pytest.mark.parametrize("vector", VECTORS["positions"])
def test_a_position_has_the_known_moves_and_sequences(vector):
    game = play(start(vector["seats"], **vector["options"]), *vector["after"])
    assert legal(game) == set(vector["legal"])
    counts = [0] * len(vector["sequences"])
    count_sequences(game.state, counts)
    assert counts == vector["sequences"]


@pytest.mark.parametrize("vector", VECTORS["games"], ids=lambda vector: vector["about"])
def test_a_game_has_the_known_choices_and_result(vector):
    game = start(vector["seats"], **vector["options"])
    for move, count in zip(vector["moves"], vector["legal_counts"], strict=True):
        assert len(legal(game)) == count
        game = play(game, move)
    outcome = game.outcome
    assert ("draw" if outcome.draw else f"winner {outcome.winners[0]}") == vector["result"]
