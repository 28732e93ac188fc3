"""What more than one of the games needs."""

from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from typing import TypeVar

from turnhall_ruleset import Outcome, player

T = TypeVar("T")

PICTURES = Path(__file__).with_name("pictures")


def rulebook(game: str) -> str:
    return (files("turnhall_tabletop") / f"{game}.md").read_text(encoding="utf-8")


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """Return the tuple with one item replaced."""
    return (*items[:index], item, *items[index + 1 :])


def names(seats: Sequence[int]) -> str:
    *others, last = map(player, seats)
    return f"{', '.join(others)} and {last}" if others else last


def ranked(scores: Sequence[int], unit: str, *, lowest_wins: bool = False) -> Outcome:
    """End a game on its scores. Equal scores share a place, and a draw is a tie of all."""
    order = sorted(scores, reverse=not lowest_wins)
    ranks = [order.index(score) + 1 for score in scores]
    first = [seat for seat, rank in enumerate(ranks) if rank == 1]
    draw = len(first) == len(scores)
    verb = "draw" if draw else "wins" if len(first) == 1 else "win"
    text = f"{names(first)} {verb} with {counted(order[0], unit)}."
    return Outcome(reason=f"{unit}s", ranks=ranks, scores=scores, draw=draw, text=text)


def counted(number: int, unit: str) -> str:
    return f"{number} {unit}" if number == 1 else f"{number} {unit}s"
