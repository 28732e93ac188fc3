"""The kit draws scenes, and finds what is wrong with them."""

from dataclasses import replace

import pytest

from tests.kit.games import assert_caught
from tests.support.scene_games import Stones
from turnhall_ruleset import Item, PartialMoves, Scene, Tap, Zone
from turnhall_ruleset.testing import check


class Honest(Stones):
    info = replace(Stones.info, options=[])

    def start(self, seats, options, dice):
        return super().start(seats, {"flaw": "none", "notes": ""}, dice)

    def redeal(self, state, seat, dice):
        dealt = [f"secret {dice.below(10**6)}" for _ in state["cards"]]
        cards = [own if at == seat else dealt[at] for at, own in enumerate(state["cards"])]
        return {**state, "cards": cards}


class TapsAnyCell(Honest):
    def draw_scene(self, view, seat, moves):
        return super().draw_scene(view, seat, moves and {str(cell): cell for cell in range(4)})


class TapsAnUnlistedCell(TapsAnyCell):
    def legal_moves(self, state, seat):
        return PartialMoves(super().legal_moves(state, seat))


class RepeatsAnId(Honest):
    def draw_scene(self, view, seat, moves):
        taken = [Item("piece", id="stone") for cell in view["cells"] if cell is not None]
        return Scene([Zone("row", taken)])


class ForgetsSpectators(Honest):
    def draw_scene(self, view, seat, moves):
        return Scene([Zone("row", [Item("card", caption=view["cards"][seat])])])


class Marked(int):
    """A move that remembers a rival's card."""


class TellsByItsMoves(Honest):
    def legal_moves(self, state, seat):
        moves = list(map(Marked, super().legal_moves(state, seat)))
        moves[0].rivals_card = state["cards"][seat - 1]
        return moves

    def draw_scene(self, view, seat, moves):
        labels = {text: getattr(move, "rivals_card", "") for text, move in moves.items()}
        return Scene([], [Tap(text, label=label) for text, label in labels.items()])


def test_an_honest_scene_passes():
    assert check(Honest(), quick=True, skip=["replay"]).leaks_checked


@pytest.mark.parametrize(
    ("game", "expected"),
    [
        (TapsAnyCell, "scenes: a tap leads to '.', which is not among the moves"),
        (TapsAnUnlistedCell, "scenes: A tap in the scene of seat . plays .* which is refused"),
        (RepeatsAnId, "scenes: two parts of the scene have the id 'stone'"),
        (ForgetsSpectators, "scenes: For a spectator, stones.draw_scene failed: TypeError"),
        (TellsByItsMoves, "leaks: the scene of seat"),
    ],
)
def test_a_bad_scene_is_caught(game, expected):
    assert_caught(game(), expected, quick=True)
