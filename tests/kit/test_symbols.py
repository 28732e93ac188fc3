"""The kit catches a `parse` that drops what matters, and lets one that forgives spelling pass."""

import re

import pytest

from tests.kit.games import Heap, Nim, failure
from turnhall_ruleset import IllegalMove, Ruleset, Step, UnreadableMove
from turnhall_ruleset.testing import check


class Words(Nim):
    """Offers all of its moves on one turn, and only the first on the next."""

    parse = Ruleset.parse

    def __init__(self, *moves):
        self.moves = moves

    def legal_moves(self, state, seat):
        return self.moves[:1] if seat else self.moves

    def play(self, state, seat, move, dice):
        if move not in self.legal_moves(state, seat):
            raise IllegalMove("not now")
        return Step(Heap(state.stones - 1, 1 - seat))


class Blurring(Words):
    """Takes an exact move, or else the first that is the same when blurred."""

    def parse(self, state, seat, text):
        moves = self.legal_moves(state, seat)
        found = [move for move in moves if self.blur(move) == self.blur(text)]
        if not found:
            raise UnreadableMove("that is none of your moves")
        return text if text in moves else found[0]


class KeepsOnlyWords(Blurring):
    def blur(self, text):
        return re.findall(r"\w+", text)


class FoldsCase(Blurring):
    def blur(self, text):
        return text.casefold()


class ForgivesPunctuation(Blurring):
    def blur(self, text):
        return re.findall(r"[^-+!?,.\s]+", text)


@pytest.mark.parametrize(
    ("game", "reason"),
    [
        (KeepsOnlyWords("bid 3", "pass"), '"bid -3" and "bid ÷3" are both played as "bid 3"'),
        (KeepsOnlyWords("c3", "Nc3"), '"♘c3" and "÷c3" are both played as "c3"'),
        (KeepsOnlyWords("ace♠", "ace♥"), '"ace♥" is a move of its own, but here `parse` reads it'),
        (FoldsCase("bxc5", "Bxc5"), '"Bxc5" is a move of its own, but here `parse` reads it'),
        (ForgivesPunctuation("bid 3", "bid -3"), '"bid -3" is a move of its own'),
    ],
)
def test_a_parse_that_drops_what_matters_is_caught(game, reason):
    found = failure(game, games=1)
    assert (found.check, found.reason[: len(reason)]) == ("symbols", reason)


@pytest.mark.parametrize(
    "game",
    [
        Words("bxc5", "Bxc5", "c3", "Nc3", "bid 3", "bid -3"),
        KeepsOnlyWords("rock", "paper"),
        FoldsCase("c3", "Nc3", "bid 3"),
        ForgivesPunctuation("bid 3", "c3", "Nc3"),
        ForgivesPunctuation("raise!", "raise"),
    ],
)
def test_a_parse_that_forgives_only_spelling_passes(game):
    assert check(game, games=1).unchecked == ()
