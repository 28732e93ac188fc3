"""Whole games for the generator to play. They are the same in every run, and for every server."""

import json
import random
from functools import cache
from typing import Any

from benchmarks.paths import PLUGIN, ROOT
from turnhall_ruleset.hosting import Catalog, Game, load_catalog, resolve_options

Script = dict[str, Any]


@cache
def catalog() -> Catalog:
    return load_catalog([PLUGIN])


@cache
def scripts(ruleset: str, tables: int) -> list[Script]:
    if ruleset == "planet-blue":
        return _winning_deals()
    # One over a multiple of the tables, so that each table comes to play every game.
    return [_random_game(ruleset, seed) for seed in range(8 * tables + 1)]


def _random_game(name: str, seed: int) -> Script:
    ruleset, chance = catalog().find(name), random.Random(seed)
    game = Game.start(ruleset, 2, resolve_options(ruleset.info, {}), "")
    moves = []
    while not game.outcome:
        seat = game.to_move[0]
        notation = chance.choice(list(game.legal(seat).moves))
        moves.append({"seat": seat, "notation": notation})
        game = game.play(seat, notation)
    return {"seats": 2, "moves": moves}


def _winning_deals() -> list[Script]:
    """Random play loses within a few moves, on a board that is still nearly empty."""
    games = json.loads((ROOT / "tests/planet_blue/planet-blue.json").read_text())["games"]
    return [
        {
            "seats": 1,
            "options": {"deck": game["deck"]},
            "moves": [{"seat": 0, "notation": notation} for notation in game["moves"]],
        }
        for game in games
        if game["result"].startswith("won")
    ]
