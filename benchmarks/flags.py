"""The flags that several parts have, each part with its own default."""

from collections.abc import Callable
from typing import Any

import click

from benchmarks.servers import STORES

Flag = Callable[[Any], Any]


def count(name: str, default: int, meaning: str, least: int = 1) -> Flag:
    return click.option(name, type=click.IntRange(least), default=default, help=meaning)


def time(name: str, default: float, meaning: str) -> Flag:
    return click.option(name, type=click.FloatRange(0), default=default, help=meaning)


def seconds(default: float) -> Flag:
    return time("--seconds", default, "How long each measurement lasts.")


def warm(default: float) -> Flag:
    return time("--warm", default, "Seconds of play before each measurement.")


def repeats(default: int) -> Flag:
    return count("--repeats", default, "How many rounds to measure.")


stores = click.option(
    "-s",
    "--store",
    "stores",
    type=click.Choice(list(STORES)),
    multiple=True,
    default=list(STORES),
    help="The store to measure on. May be repeated.",
)
tables = count("--tables", 64, "How many matches are in play.")
rate = count("--rate", 300, "Moves a second, in all, while latency is measured.")
