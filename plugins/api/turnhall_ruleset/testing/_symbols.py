"""Checks that `parse` does not turn one move into another by dropping a symbol or a capital.

A game may forgive any spelling, so each check first needs evidence that the symbol matters.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import islice

from turnhall_ruleset.hosting import Game, quoted
from turnhall_ruleset.hosting.guard import Guard
from turnhall_ruleset.testing._refusals import answer
from turnhall_ruleset.testing._results import Flaw
from turnhall_ruleset.testing._steps import REFUSALS

_FIRST_NUMBER = re.compile(r"(?:\D* )?(?=[1-9])")
_PLACES_TRIED = 2
_MOST_ALIKE = 8
_MOST_REMEMBERED = 5000
_ADVICE = "Forgive spelling in `parse`, but refuse text that may mean another move."


def check_added_symbols(game: Game, seat: int) -> None:
    """Where a symbol would change a move, `parse` may not pass over whichever one stands there."""
    moves = game.legal(seat).moves
    for places, symbols in (_before_numbers(moves), "-÷"), (_telling_places(moves), "♘÷"):
        for text, place in islice(places, _PLACES_TRIED):
            tries = [text[:place] + symbol + text[place:] for symbol in symbols]
            if all(_plays_as(game, seat, typed, text) for typed in tries):
                both = " and ".join(map(quoted, tries))
                raise Flaw("symbols", f"{both} are both played as {quoted(text)}. {_ADVICE}")


class Lookalikes:
    """Moves that were on offer together, and differ only in symbols or in letter case."""

    def __init__(self) -> None:
        self._of: dict[str, dict[str, None]] = {}

    def learn(self, game: Game, seat: int) -> None:
        groups = defaultdict(list)
        for text in game.legal(seat).moves:
            groups[_letters_and_digits(text)].append(text)
        for group in groups.values():
            if len(group) > 1 and len(self._of) < _MOST_REMEMBERED:
                for text in group:
                    self._of.setdefault(text, {}).update(dict.fromkeys(group[:_MOST_ALIKE]))

    def check(self, game: Game, seat: int) -> None:
        """While only one of them is legal, the other must not be read as it."""
        moves = game.legal(seat).moves
        pairs = (
            (typed, text)
            for text in moves
            for typed in self._of.get(text, ())
            if typed not in moves and not _is_abbreviation(typed, text)
        )
        for typed, text in islice(pairs, _PLACES_TRIED):
            if _plays_as(game, seat, typed, text) and _parses_as(game, seat, typed, text):
                reason = f"{quoted(typed)} is a move of its own, but here `parse` reads it as"
                raise Flaw("symbols", f"{reason} {quoted(text)}. {_ADVICE}")


def _before_numbers(moves: Collection[str]) -> Iterator[tuple[str, int]]:
    """Yield each move whose first number could take a sign, and where that would stand."""
    for text in moves:
        if found := _FIRST_NUMBER.match(text):
            yield text, found.end()


def _telling_places(moves: Collection[str]) -> Iterator[tuple[str, int]]:
    """Yield each move that one more character makes another, as N does c3, and where."""
    for longer in moves:
        for found in re.finditer(r"[^\d\s]", longer):
            if (text := longer[: found.start()] + longer[found.end() :]) in moves:
                yield text, found.start()


def _plays_as(game: Game, seat: int, typed: str, notation: str) -> bool:
    return answer(game, seat, typed) is None and game.play(seat, typed).notation == notation


def _parses_as(game: Game, seat: int, typed: str, notation: str) -> bool:
    """Ask the ruleset alone, which is not to blame for what the service forgives."""
    try:
        with Guard(game.ruleset, "parse", *REFUSALS):
            move = game.ruleset.parse(game.state, seat, typed)
            return bool(move == game.legal(seat).moves[notation])
    except REFUSALS:
        return False


def _is_abbreviation(typed: str, notation: str) -> bool:
    rest = iter(notation)
    return all(character in rest for character in typed)


@lru_cache(4096)
def _letters_and_digits(text: str) -> str:
    return " ".join(re.findall(r"\d+|[^\W\d]+", text.casefold()))
