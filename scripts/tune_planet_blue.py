"""Learn the weights of Planet Blue's evaluation by self-play, and write them into the package.

A small network learns each position's chance of a win by temporal differences. It plays by
looking one move ahead, and knows only what a player would. It needs numpy and scipy, which the
`openspiel` extra brings, and the defaults take about twenty minutes on one core.
"""

import argparse
import gc
import json
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate, chain
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from scipy.sparse import csr_array

from turnhall_planet_blue._bot.belief import Belief, Chances, belief_of, chances, sensible_moves
from turnhall_planet_blue._bot.features import Feature, card_features, table_features
from turnhall_planet_blue._cards import Colour
from turnhall_planet_blue._play import deal
from turnhall_planet_blue._state import Ending, State
from turnhall_planet_blue._table import WIDTH, Table

Array: TypeAlias = np.ndarray[Any, Any]

ROOT = Path(__file__).resolve().parent.parent
WEIGHTS = ROOT / "plugins/planet_blue/turnhall_planet_blue/_bot/weights.json"

MOST_FEATURES = 1024
FIRST_LAYER, SECOND_LAYER = 64, 24
SCALE = 256
GAMES_AT_ONCE = 128
BATCH = 512
MEMORY = 200_000
TRACE = 0.7
EXPLORATION = 0.04
LEARNING_RATE = 0.002
CONSOLATION = 0.5


class Numbering(dict[Feature, int]):
    """Gives each feature a row of the first layer when it is first met."""

    def __missing__(self, feature: Feature) -> int:
        self[feature] = len(self)
        return self[feature]


class Network:
    """Two rectified layers and a logistic output, trained with Adam."""

    def __init__(self) -> None:
        normal = np.random.default_rng(0).normal
        layers = [
            normal(0, 0.02, (MOST_FEATURES, FIRST_LAYER)),
            normal(0, 0.3, FIRST_LAYER),
            normal(0, FIRST_LAYER**-0.5, (FIRST_LAYER, SECOND_LAYER)),
            np.full(SECOND_LAYER, 0.1),
            normal(0, SECOND_LAYER**-0.5, SECOND_LAYER),
            np.full(1, -1.5),
        ]
        self.layers = [layer.astype(np.float32) for layer in layers]
        self.means = [np.zeros_like(layer) for layer in self.layers]
        self.squares = [np.zeros_like(layer) for layer in self.layers]
        self.steps = 0
        self.numbering = Numbering()
        self.sharing = csr_array((MOST_FEATURES, MOST_FEATURES), dtype=np.float32)
        self.shared = 0

    def share(self) -> None:
        """Make an amount's weights the sum of all from 0 to it, so that near amounts act alike."""
        if self.shared < len(self.numbering):
            rows = [
                [self.numbering[part] for part in _parts(feature)]
                for feature in list(self.numbering)
            ]
            self.shared = len(rows)
            self.sharing = _matrix(rows + [[]] * (MOST_FEATURES - len(rows)))

    def forward(self, inputs: csr_array) -> tuple[Array, Array, Array]:
        first, first_bias, second, second_bias, last, last_bias = self.layers
        hidden = np.maximum(inputs @ (self.sharing @ first) + first_bias, 0)
        deeper = np.maximum(hidden @ second + second_bias, 0)
        return hidden, deeper, 0.5 + 0.5 * np.tanh((deeper @ last + last_bias) / 2)

    def learn(self, inputs: csr_array, targets: Array, rate: float) -> None:
        hidden, deeper, values = self.forward(inputs)
        error = (values - targets) / len(targets)
        deeper_error = np.outer(error, self.layers[4]) * (deeper > 0)
        hidden_error = deeper_error @ self.layers[2].T * (hidden > 0)
        gradients = [
            self.sharing.T @ (inputs.T @ hidden_error),
            hidden_error.sum(0),
            hidden.T @ deeper_error,
            deeper_error.sum(0),
            deeper.T @ error,
            error.sum(keepdims=True),
        ]
        self.steps += 1
        rate *= (1 - 0.999**self.steps) ** 0.5
        for layer, mean, square, gradient in zip(
            self.layers, self.means, self.squares, gradients, strict=True
        ):
            # The tiny terms keep idle weights out of the slow, subnormal range of floats.
            mean += 0.1 * (gradient + 1e-20 - mean)
            square += 0.001 * (gradient * gradient + 1e-20 - square)
            layer -= rate * mean / (np.sqrt(square) + 1e-6)

    def write(self, path: Path) -> None:
        """Write whole numbers, with a line for each feature and each unit of the second layer."""
        self.share()
        first, first_bias, second, second_bias, last, last_bias = self.layers

        def whole(weights: Array) -> Any:
            return np.rint(weights * SCALE).astype(int).tolist()

        def lines(rows: Sequence[object]) -> str:
            return (
                "[\n" + ",\n".join(json.dumps(row, separators=(",", ":")) for row in rows) + "\n]"
            )

        summed = whole(self.sharing @ first)
        features = sorted([*feature, summed[row]] for feature, row in self.numbering.items())
        units = list(zip(whole(second.T), whole(second_bias), whole(last), strict=True))
        path.write_text(
            f'{{"scale":{SCALE},\n"bias":{whole(last_bias)[0]},\n"base":{whole(first_bias)},\n'
            f'"units":{lines(units)},\n"features":{lines(features)}}}\n'
        )


def _parts(feature: Feature) -> list[Feature]:
    name, value = feature
    if isinstance(value, str):
        return [feature]
    return [(name, amount) for amount in range(min(value, 0), max(value, 0) + 1)]


def _matrix(rows: Sequence[Sequence[int]]) -> csr_array:
    columns = np.fromiter(chain.from_iterable(rows), np.int32)
    starts = np.fromiter(accumulate(map(len, rows), initial=0), np.int32)
    ones = np.ones(len(columns), np.float32)
    return csr_array((ones, columns, starts), shape=(len(rows), MOST_FEATURES))


@dataclass
class Episode:
    """A game in play. A step is the inputs, their value, the best move's, and if it explored."""

    belief: Belief
    inputs: list[int]
    value: float = 0.0
    steps: list[tuple[list[int], float, float, bool]] = field(default_factory=list)

    def lessons(self) -> Iterator[tuple[list[int], float]]:
        """Aim each position at its best move's value, plus a share of the later surprises."""
        surprise = 0.0
        for inputs, value, best, explored in reversed(self.steps):
            target = best + (0.0 if explored else TRACE * surprise)
            surprise = target - value
            yield inputs, min(max(target, 0.0), 1.0)


class SelfPlay:
    """Many games in step, so that the network judges all of their moves in one batch."""

    def __init__(self, network: Network, seed: int) -> None:
        self.network = network
        self.random = random.Random(seed)
        self._table_inputs = lru_cache(maxsize=50_000)(self._number_table)
        self.episodes = [self._deal() for _ in range(GAMES_AT_ONCE)]

    def advance(self, consolation: float) -> list[Episode]:
        """Make one move in every game, and return the games that it ended."""
        options = [
            [chances(episode.belief, move) for move in sensible_moves(episode.belief.state)]
            for episode in self.episodes
        ]
        beliefs = [belief for moves in options for move in moves for _, belief in move]
        inputs = [self._inputs(belief) for belief in beliefs]
        self.network.share()
        values = self.network.forward(_matrix(inputs))[2].tolist()
        judged = (
            (row, _reward(belief.state, consolation) if belief.state.ending else value)
            for belief, row, value in zip(beliefs, inputs, values, strict=True)
        )
        for episode, moves in zip(self.episodes, options, strict=True):
            self._move(episode, moves, judged)
        ended = [episode for episode in self.episodes if episode.belief.state.ending]
        self.episodes = [self._deal() if e.belief.state.ending else e for e in self.episodes]
        return ended

    def _move(
        self, episode: Episode, moves: list[Chances], judged: Iterator[tuple[list[int], float]]
    ) -> None:
        results = [[(odds, belief, *next(judged)) for odds, belief in move] for move in moves]
        worths = [sum([odds * value for odds, _, _, value in result]) for result in results]
        best = max(worths)
        chosen = worths.index(best)
        if self.random.random() < EXPLORATION:
            chosen = self.random.choices(range(len(moves)), [w**3 + 1e-9 for w in worths])[0]
        episode.steps.append((episode.inputs, episode.value, best, worths[chosen] < best))
        result = self.random.choices(results[chosen], [odds for odds, _ in moves[chosen]])[0]
        _, episode.belief, episode.inputs, episode.value = result

    def _deal(self) -> Episode:
        belief = belief_of(deal("".join(self.random.sample("GB" * 18, 36))))
        return Episode(belief, self._inputs(belief))

    def _inputs(self, belief: Belief) -> list[int]:
        numbering = self.network.numbering
        cards = [numbering[feature] for feature in card_features(belief)]
        return self._table_inputs(belief.state.table) + cards

    def _number_table(self, table: Table) -> list[int]:
        return [self.network.numbering[feature] for feature in table_features(table)]


def _reward(state: State, consolation: float) -> float:
    """Random play never wins, so at first a loss earns a little for how near it came."""
    if state.ending is Ending.WON:
        return 1.0
    table = state.table
    planted = {
        cell.column for cell, card in table.cards if cell.level > 1 and card.colour is Colour.GREEN
    }
    return consolation * ((len(planted) + sum(table.aim_met)) / (2 * WIDTH)) ** 2


def train(games: int, seed: int) -> Network:
    network = Network()
    play = SelfPlay(network, seed)
    memory: list[tuple[list[int], float]] = []
    played = won = counted = 0
    while played < games:
        progress = played / games
        for episode in play.advance(consolation=CONSOLATION * max(0.0, 1 - 4 * progress)):
            memory += episode.lessons()
            played, counted = played + 1, counted + 1
            won += episode.belief.state.ending is Ending.WON
        # Early lessons come from poor play, so the memory starts short.
        if len(memory) > min(MEMORY, 20_000 + 10 * played):
            del memory[:5000]
        if len(memory) >= BATCH:
            rows, targets = zip(*play.random.choices(memory, k=BATCH), strict=True)
            rate = LEARNING_RATE * (1.03 - progress)
            network.learn(_matrix(rows), np.array(targets, np.float32), rate)
        if counted >= 1000:
            print(f"{played} games: won {won / counted:.1%} of the last {counted}", flush=True)
            won = counted = 0
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=25_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    arguments = parser.parse_args()
    # Self-play makes no cycles, and the collector would keep walking through the memory.
    gc.disable()
    train(arguments.games, arguments.seed).write(arguments.output)


if __name__ == "__main__":
    main()
