"""Plays every game at the corners of its options, and checks what all scenes must have."""

from itertools import product

import pytest

from tests.openspiel.tables import RULESETS, random_game, start
from turnhall_openspiel.plugin import turnhall_rulesets
from turnhall_ruleset import Dice, Flag, Number
from turnhall_ruleset.hosting import Game, resolve_options

POSITIONS_A_GAME = 8


def corners(name):
    """Yield the opening for each combination of the least and most seats, sizes and flags."""
    info = RULESETS[name].info
    ends = {
        option.name: [option.low, option.high] if isinstance(option, Number) else ["false", "true"]
        for option in info.options
        if isinstance(option, Number | Flag)
    }
    for seats, *values in product({info.min_seats, info.max_seats}, *ends.values()):
        yield start(name, seats, **dict(zip(ends, values, strict=True)))


def positions(opening):
    games = list(random_game(opening))
    # An odd stride meets both seats.
    return [*games[: -1 : len(games) // POSITIONS_A_GAME | 1], *games[-2:]]


def assert_every_move_can_be_told_apart(scene, moves):
    assert {tap.notation for tap in scene.taps} == set(moves)
    by_ids = {}
    for tap in scene.taps:
        by_ids.setdefault(tuple(tap.ids), []).append(tap)
    for ids, taps in by_ids.items():
        assert not any(ids[:length] in by_ids for length in range(1, len(ids)))
        if len(taps) > 1 or not ids:
            assert len({tap.label for tap in taps if tap.label}) == len(taps)


@pytest.mark.parametrize("name", RULESETS)
def test_every_observer_gets_a_scene_and_only_a_mover_can_tap_each_of_its_moves(name):
    for opening in corners(name):
        for game in positions(opening):
            for observer in [*range(game.seats), None]:
                moves = game.legal(observer).moves if observer in game.to_move else {}
                assert_every_move_can_be_told_apart(game.scene(observer), moves)


@pytest.mark.parametrize("name", RULESETS)
def test_both_versions_of_a_game_draw_the_same_scene(name):
    scenes = []
    for ruleset in turnhall_rulesets():
        if ruleset.entry.name == name:
            options = resolve_options(ruleset.info, {})
            game = Game.start(ruleset, ruleset.info.min_seats, options, "deal")
            seat = game.to_move[0]
            scenes.append(game.replay(seat, game.sample(seat, Dice("moves"))).scene(0))
    first, newest = scenes
    assert first == newest
