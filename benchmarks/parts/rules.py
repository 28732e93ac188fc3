"""Random play with no server: StarSlide beside OpenSpiel's tic-tac-toe in Python."""

import random
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module

import click

from benchmarks import flags
from benchmarks.generator import Figures
from benchmarks.rounds import interleaved
from benchmarks.scripts import catalog
from benchmarks.tables import Column, Ratio, Runs, print_figures, print_ratios
from turnhall_ruleset import Dice
from turnhall_ruleset.hosting import resolve_options

Playout = Callable[[random.Random], int]
"""Plays one game to its end, and returns the number of moves."""


def _plugin(name: str) -> Playout:
    ruleset = catalog().find(name)
    options = resolve_options(ruleset.info, {})

    def playout(chance: random.Random) -> int:
        state, made = ruleset.start(2, options, Dice("")).state, 0
        while ruleset.outcome(state) is None:
            made += 1
            seat = ruleset.to_move(state)[0]
            move = chance.choice(ruleset.legal_moves(state, seat))
            state = ruleset.play(state, seat, move, Dice("", made)).state
        return made

    return playout


def _openspiel() -> Playout:
    import_module("open_spiel.python.games.tic_tac_toe")  # Which registers the game.
    game = import_module("pyspiel").load_game("python_tic_tac_toe")

    def playout(chance: random.Random) -> int:
        state, made = game.new_initial_state(), 0
        while not state.is_terminal():
            made += 1
            state.apply_action(chance.choice(state.legal_actions()))
        return made

    return playout


_SUBJECTS: dict[str, Callable[[], Playout]] = {
    "starslide": partial(_plugin, "starslide"),
    "python_tic_tac_toe": _openspiel,
}


@click.command("rules")
@flags.repeats(5)
@flags.seconds(1)
def command(repeats: int, seconds: float) -> Runs:
    """Random play with no server, beside OpenSpiel."""

    def measure(name: str) -> Figures:
        playout, chance = _SUBJECTS[name](), random.Random(0)
        playout(chance)
        start, moves, games = time.perf_counter(), 0, 0
        while (taken := time.perf_counter() - start) < seconds or not games:
            moves += playout(chance)
            games += 1
        return {"seconds": taken, "moves": moves, "games": games, "moves_a_second": moves / taken}

    return interleaved(list(_SUBJECTS), repeats, measure)


def report(runs: Runs) -> None:
    print_figures(runs, Column("moves a second", "moves_a_second"), Column("games", "games"))
    print_ratios(runs, [Ratio("moves_a_second", "starslide", "python_tic_tac_toe", least=1.5)])
