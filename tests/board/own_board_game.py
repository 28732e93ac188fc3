"""A game that ships a board of its own, and one whose board is broken. This is a plugin."""

from dataclasses import replace
from pathlib import Path

from turnhall_ruleset import Info, Outcome, Ruleset, Step, hookimpl

STATIC = Path(__file__).with_name("static")


class Matchsticks(Ruleset):
    """Seats take one or two of three matchsticks, and whoever takes the last wins."""

    info = Info(
        id="matchsticks",
        title="Matchsticks",
        min_seats=2,
        max_seats=2,
        hidden=False,
        static=STATIC / "working",
    )

    def start(self, seats, options, dice):
        return Step({"left": 3, "turn": 0})

    def to_move(self, state):
        return [state["turn"]]

    def legal_moves(self, state, seat):
        return [1, 2][: state["left"]]

    def play(self, state, seat, move, dice):
        return Step({"left": state["left"] - move, "turn": 1 - seat})

    def view(self, state, seat):
        return state

    def outcome(self, state):
        return None if state["left"] else Outcome(reason="last", winners=[1 - state["turn"]])


class BrokenMatchsticks(Matchsticks):
    info = replace(Matchsticks.info, id="broken-matchsticks", static=STATIC / "broken")


@hookimpl
def turnhall_rulesets():
    return [Matchsticks(), BrokenMatchsticks()]
