"""A game for tests to copy and edit. This is a plugin."""

from turnhall_ruleset import (
    EVERYONE,
    Event,
    IllegalMove,
    Info,
    Item,
    Number,
    Outcome,
    Ruleset,
    Scene,
    Step,
    Zone,
    hookimpl,
    only,
)

MOST = 3


class Heap(Ruleset):
    info = Info(
        id="heap",
        title="Heap",
        min_seats=2,
        max_seats=3,
        hidden=False,
        options=[Number("stones", 12, low=1, high=50)],
    )

    def start(self, seats, options, dice):
        return Step({"seats": seats, "stones": options["stones"], "turns": 0})

    def to_move(self, state):
        return [state["turns"] % state["seats"]]

    def legal_moves(self, state, seat):
        return [f"take {count}" for count in range(1, min(MOST, state["stones"]) + 1)]

    def play(self, state, seat, move, dice):
        if move not in self.legal_moves(state, seat):
            raise IllegalMove(f"take at most {MOST}")
        count = int(move.removeprefix("take "))
        after = state | {"stones": state["stones"] - count, "turns": state["turns"] + 1}
        events = [Event("<b>Clack.</b>", to=EVERYONE), Event("Well done.", to=only(seat))]
        return Step(after, events)

    def view(self, state, seat):
        return {"stones": state["stones"]}

    def outcome(self, state):
        winner = (state["turns"] - 1) % state["seats"]
        return None if state["stones"] else Outcome(reason="last_stone", winners=[winner])

    def draw_scene(self, view, seat, moves):
        stones = Item("counter", count=int(view["stones"]))
        return Scene([Zone("row", [stones])])


@hookimpl
def turnhall_rulesets():
    return [Heap()]
