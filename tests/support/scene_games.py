"""A tiny game with a scene, which can be told to draw it badly. This is a plugin."""

from pathlib import Path

from turnhall_ruleset import (
    Choice,
    IllegalMove,
    Info,
    Item,
    Outcome,
    Ruleset,
    Scene,
    Step,
    Tap,
    Text,
    Zone,
    grid,
    hookimpl,
    player,
)


class Stones(Ruleset):
    """Seats fill four cells in turn. Each has a secret card. A drawing adds a line to `notes`."""

    info = Info(
        id="stones",
        title="Stones",
        min_seats=2,
        max_seats=3,
        hidden=True,
        options=[Choice("flaw", "none", ["none", "raise", "huge", "loop"]), Text("notes")],
        static=Path(__file__).with_name("scene_static"),
    )

    def start(self, seats, options, dice):
        cards = [f"secret {dice.below(10**6)}" for _ in range(seats)]
        return Step({"cells": [None] * 4, "cards": cards, **options})

    def to_move(self, state):
        return [(4 - state["cells"].count(None)) % len(state["cards"])]

    def legal_moves(self, state, seat):
        return [cell for cell, owner in enumerate(state["cells"]) if owner is None]

    def play(self, state, seat, move, dice):
        if move not in self.legal_moves(state, seat):
            raise IllegalMove("that cell is taken")
        cells = [seat if cell == move else owner for cell, owner in enumerate(state["cells"])]
        return Step({**state, "cells": cells})

    def view(self, state, seat):
        cards = [card if at == seat else "" for at, card in enumerate(state["cards"])]
        return {**state, "cards": cards}

    def outcome(self, state):
        return None if None in state["cells"] else Outcome(reason="full", draw=True)

    def draw_scene(self, view, seat, moves):
        if view["notes"]:
            with Path(view["notes"]).open("a") as notes:
                print(seat, file=notes)
        if view["flaw"] == "raise":
            raise KeyError("no brush")
        while view["flaw"] == "loop":
            pass
        stones = [
            None if owner is None else Item("piece", owner=owner, picture="art/star.svg")
            for owner in view["cells"]
        ]
        board = grid("squares", [stones[:2], stones[2:]], flipped=seat == 1)
        copies = 5000 if view["flaw"] == "huge" else 1
        hands = [
            Zone("fan", [Item("card", caption=card)] * copies, owner=at, label=player(at))
            for at, card in enumerate(view["cards"])
        ]
        taps = [Tap(notation, [board.places[cell].id]) for notation, cell in moves.items()]
        return Scene([board, *hands], taps)


@hookimpl
def turnhall_rulesets():
    return [Stones()]
