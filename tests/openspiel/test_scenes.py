"""Plays every game, and holds its scenes to OpenSpiel's own state."""

import pytest

from tests.openspiel.tables import random_game, start


@pytest.mark.parametrize("name", ["chess", "antichess", "go", "connect_four"])
def test_every_move_has_a_tap(name):
    for game in list(random_game(start(name)))[:-1:7]:
        seat = game.to_move[0]
        assert {tap.notation for tap in game.scene(seat).taps} == game.legal(seat).moves.keys()
