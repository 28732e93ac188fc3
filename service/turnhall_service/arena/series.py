"""Plays all the games of a contest, in this process or in several."""

import multiprocessing
import signal
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache, partial
from pathlib import Path

from turnhall_ruleset.hosting import AnyRuleset, load_catalog
from turnhall_service.arena.contest import Contest, GameFailed, Result, play_game


def play_series(
    ruleset: AnyRuleset, contest: Contest, plugins: tuple[Path, ...], jobs: int
) -> Iterator[Result]:
    """Yield each game's result, in order."""
    numbers = range(contest.games)
    if jobs == 1:
        yield from (play_game(ruleset, contest, number) for number in numbers)
        return
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _die_on_interrupt)
    try:
        yield from pool.map(partial(_play_in_worker, plugins, contest), numbers)
    except BrokenProcessPool:
        raise GameFailed("a game crashed the process that was playing it") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _die_on_interrupt() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def _play_in_worker(plugins: tuple[Path, ...], contest: Contest, number: int) -> Result:
    return play_game(_ruleset(plugins, contest.ruleset), contest, number)


@cache
def _ruleset(plugins: tuple[Path, ...], game: str) -> AnyRuleset:
    return load_catalog(plugins).find(game)
