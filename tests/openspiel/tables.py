"""Sets OpenSpiel's games up for the tests."""

import pytest

from turnhall_openspiel.entry import NEWEST_VERSION
from turnhall_openspiel.plugin import turnhall_rulesets
from turnhall_ruleset import Dice
from turnhall_ruleset.hosting import Game, resolve_options, with_names

pyspiel = pytest.importorskip("pyspiel", reason="install the openspiel extra")

RULESETS = {
    ruleset.entry.name: ruleset
    for ruleset in turnhall_rulesets()
    if ruleset.info.version == NEWEST_VERSION
}


def start(name, seats=None, seed="deal", **options):
    ruleset = RULESETS[name]
    resolved = resolve_options(ruleset.info, {key: str(value) for key, value in options.items()})
    return Game.start(ruleset, seats or ruleset.info.min_seats, resolved, seed)


def play(game, *moves):
    for move in moves:
        game = game.play(game.to_move[0], move)
    return game


def random_game(game, seed="moves"):
    """Yield each position, from this one to the last."""
    dice = Dice(seed)
    yield game
    while game.to_move:
        seat = game.to_move[0]
        game = game.replay(seat, game.sample(seat, dice))
        yield game


def named(text):
    """Put in the players' names, as the service does."""
    return with_names(text, ["Ann", "Bo", "Cy", "Di"].__getitem__)


def received(game, observer):
    """Return all that the service would send one observer of the last step."""
    events = [(event.text, event.detail) for event in game.events if event.to.includes(observer)]
    return game.sight(observer), game.to_move, events
