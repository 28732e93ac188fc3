"""Whole games for the generator to play. They are the same in every run, and for every server."""

import random
from functools import cache
from typing import Any

from benchmarks.paths import PLUGIN
from turnhall_ruleset.hosting import Catalog, Game, load_catalog, resolve_options

Script = dict[str, Any]


@cache
def catalog() -> Catalog:
    return load_catalog([PLUGIN])


@cache
def scripts(ruleset: str, tables: int) -> list[Script]:
    # One over a multiple of the tables, so that each table comes to play every game.
    if ruleset == "planet-blue":
        return [_careful_solitaire(seed) for seed in range(16 * tables + 1)]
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


def _careful_solitaire(seed: int) -> Script:
    """Shun any move that loses at once. Otherwise a game ends on a board that is nearly empty."""
    ruleset, chance = catalog().find("planet-blue"), random.Random(seed)
    options = {"deck": "".join(chance.sample("GB" * 18, 36))}
    game = Game.start(ruleset, 1, resolve_options(ruleset.info, options), "")
    moves = []
    while not game.outcome:
        legal = list(game.legal(0).moves)
        for notation in chance.sample(legal, len(legal)):
            after = game.play(0, notation)
            if not after.outcome or after.outcome.winners:
                break
        moves.append({"seat": 0, "notation": notation})
        game = after
    return {"seats": 1, "options": options, "moves": moves}
