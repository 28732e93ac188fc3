"""A plugin with one small game that has a form, an optional move, a timer and a seat option."""

from turnhall_ruleset import (
    EVERYONE,
    Choice,
    Event,
    Flag,
    Form,
    Info,
    Number,
    Outcome,
    Pick,
    Ruleset,
    Step,
    Text,
    Timer,
    Turn,
    hookimpl,
)

FIELDS = [
    Number("wood", 1, low=0, high=5),
    Pick("give", among=["2C", 'the "Q, S"', 6]),
    Pick("take", among=["ore"], least=0),
    Flag("firm"),
    Text("note"),
]


class Swap(Ruleset):
    """Each seat fills in one form, in order, while the others may cheer. The last one wins."""

    info = Info(
        id="swap",
        title="Swap",
        min_seats=2,
        max_seats=4,
        hidden=False,
        seat_options=[Choice("colour", "grey", ["grey", "red", "blue"])],
    )

    def start(self, seats, options, dice):
        return Step((seats, 0))

    def to_move(self, state):
        seats, turn = state
        others = [seat for seat in range(seats) if seat != turn]
        return Turn([turn], optional=others, timer=Timer(f"turn {turn}", 3600))

    def legal_moves(self, state, seat):
        return [Form("offer", FIELDS)] if seat == state[1] else ["cheer"]

    def play(self, state, seat, move, dice):
        if move == "cheer":
            return Step(state)
        return Step((state[0], state[1] + 1), [Event(repr(dict(move.values)), EVERYONE)])

    def on_timer(self, state, dice):
        return Step((state[0], state[1] + 1))

    def view(self, state, seat):
        return {"turn": state[1]}

    def outcome(self, state):
        seats, turn = state
        return Outcome(reason="done", ranks=list(range(seats, 0, -1))) if turn == seats else None


@hookimpl
def turnhall_rulesets():
    return [Swap()]
