"""A position's chance of a win, as judged by a small network that learned from self-play.

The weights are whole numbers, so that every Python version adds them up alike.
"""

import json
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from math import tanh
from operator import mul
from typing import TypeAlias

from turnhall_planet_blue._bot.belief import Belief
from turnhall_planet_blue._bot.features import Feature, card_features, table_features
from turnhall_planet_blue._state import Ending
from turnhall_planet_blue._table import Table

Weights: TypeAlias = list[int]


@dataclass(frozen=True)
class _Network:
    scale: int
    """What each weight was multiplied by before it was rounded."""
    base: Weights
    features: dict[Feature, Weights]
    """The first layer is `base` plus the weights of each feature that a position has."""
    units: list[tuple[Weights, int, int]]
    """The second layer: each unit's weights, its bias, and its weight in the result."""
    bias: int


def win_chance(belief: Belief) -> float:
    state = belief.state
    if state.ending:
        return float(state.ending is Ending.WON)
    network = _network()
    scale = network.scale
    first = _summed(_table_weights(state.table), card_features(belief))
    first = [value if value > 0 else 0 for value in first]
    total = network.bias * scale**2
    for weights, bias, weight in network.units:
        total += weight * max(0, bias * scale + sum(map(mul, weights, first)))
    return 0.5 + 0.5 * tanh(total / scale**3 / 2)


@lru_cache(maxsize=1024)
def _table_weights(table: Table) -> Weights:
    return _summed(_network().base, list(table_features(table)))


def _summed(start: Weights, features: list[Feature]) -> Weights:
    # A feature that self-play never met has no weights, and counts for nothing.
    known = filter(None, map(_network().features.get, features))
    return list(map(sum, zip(start, *known, strict=True)))


@cache
def _network() -> _Network:
    """Read the weights on first use: a server that only referees never needs them."""
    stored = json.loads(files("turnhall_planet_blue._bot").joinpath("weights.json").read_bytes())
    stored["features"] = {(name, value): weights for name, value, weights in stored["features"]}
    return _Network(**stored)
