"""A plugin whose game hides nothing, and has every kind of field and a secret seat option."""

from turnhall_ruleset import (
    EVERYONE,
    Choice,
    Event,
    Filled,
    Flag,
    Form,
    IllegalMove,
    Info,
    Number,
    Outcome,
    Pick,
    Ruleset,
    Step,
    Text,
    Turn,
    hookimpl,
    player,
)

STOCK = ("fig", "fig", "fig", "nut")


class Bazaar(Ruleset):
    """The state is the stock. Seat 0 closes the stall, and until then anybody may order."""

    info = Info(
        id="bazaar",
        title="Bazaar",
        summary="Order figs.",
        rules="Order until the stall closes.",
        min_seats=3,
        max_seats=3,
        hidden=False,
        seat_options=[Text("password", secret=True)],
    )

    def start(self, seats, options, dice):
        return Step(STOCK)

    def to_move(self, state):
        return Turn([0], optional=[1, 2])

    def legal_moves(self, state, seat):
        fields = [
            Pick("goods", among=state, least=1, most=2),
            Choice("sample", state[0], sorted(set(state))),
            Number("price", 1, low=1, high=3),
            Flag("wrapped"),
            Text("note"),
        ]
        forms = [Form("order", fields), Form("shout", [Text("words")])]
        return [*forms, "eat the nut", "close"] if seat == 0 else forms

    def play(self, state, seat, move, dice):
        if not isinstance(move, Filled):
            return Step(() if move == "close" else STOCK[:-1])
        if "please" not in str(move.values):
            raise IllegalMove("say please")
        words = " ".join(str(value) for value in move.values.values())
        return Step(state, [Event(f"{player(seat)}: {words}", EVERYONE)], tentative=True)

    def outcome(self, state):
        return None if state else Outcome(reason="closed", ranks=[2, 3, 1], teams=[1, 0, 1])

    def view(self, state, seat):
        return {"stock": list(state)}


@hookimpl
def turnhall_rulesets():
    return [Bazaar()]
