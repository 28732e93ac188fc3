"""Tiny games that show the service is not shaped around the built-in ones. This is a plugin."""

import sys

from turnhall_ruleset import (
    EVERYONE,
    Event,
    Flag,
    IllegalMove,
    Info,
    Number,
    Outcome,
    PartialMoves,
    Ruleset,
    Step,
    Text,
    hookimpl,
    only,
)


class Count(Ruleset):
    """Seats take turns to add to a total. Whoever reaches the goal wins."""

    info = Info(
        id="count",
        title="Count",
        min_seats=1,
        max_seats=4,
        hidden=False,
        options=[Number("goal", 100, 1, 10**9), Number("padding", 0, 0, 500_000)],
    )

    def start(self, seats, options, dice):
        return Step({"seats": seats, "turn": 0, "total": 0, **options})

    def to_move(self, state):
        return [state["turn"] % state["seats"]]

    def legal_moves(self, state, seat):
        return ["add 1", "add 2", "roll"]

    def play(self, state, seat, move, dice):
        if move not in self.legal_moves(state, seat):
            raise IllegalMove("add 1, add 2 or roll")
        total = state["total"] + self.amount(move, dice)
        after = {**state, "turn": state["turn"] + 1, "total": total}
        return Step(after, [Event(f"The total is {total}.", EVERYONE)])

    def amount(self, move, dice):
        return 1 + dice.below(6) if move == "roll" else int(move[-1])

    def view(self, state, seat):
        return {"total": state["total"]}

    def board(self, view):
        return f"total {view['total']}"

    def outcome(self, state):
        if state["total"] < state["goal"]:
            return None
        return Outcome(reason="goal", winners=[(state["turn"] - 1) % state["seats"]])


class Bulky(Count):
    """Count, with views as large as its `padding`."""

    info = Info(**{**vars(Count.info), "id": "bulky"})

    def view(self, state, seat):
        return {"total": state["total"], "padding": "x" * state["padding"]}


class Scored(Count):
    """Count, in which the option `scores` says how everybody stands at the end."""

    info = Info(
        **{**vars(Count.info), "id": "scored", "options": [*Count.info.options, Text("scores")]}
    )

    def outcome(self, state):
        ended = super().outcome(state)
        scores = [float(score) for score in state["scores"].split()]
        return ended and Outcome(reason="goal", winners=ended.winners, scores=scores)


class Sealed(Ruleset):
    """Each seat is dealt a secret word, and both bid at once for two rounds."""

    info = Info(id="sealed", title="Sealed", min_seats=2, max_seats=2, hidden=True)

    def start(self, seats, options, dice):
        words = [f"word{dice.below(10**12)}" for _ in range(seats)]
        dealt = [Event(f"Your word is {word}.", only(seat)) for seat, word in enumerate(words)]
        return Step({"words": words, "bids": [None, None], "rounds": []}, dealt)

    def to_move(self, state):
        return [seat for seat, bid in enumerate(state["bids"]) if bid is None]

    def legal_moves(self, state, seat):
        return ["low", "high"]

    def play(self, state, seat, move, dice):
        if move not in self.legal_moves(state, seat):
            raise IllegalMove("bid low or high")
        bids = [move if other == seat else bid for other, bid in enumerate(state["bids"])]
        if None in bids:
            return Step({**state, "bids": bids})
        after = {**state, "bids": [None, None], "rounds": [*state["rounds"], bids]}
        return Step(after, [Event(f"The bids were {bids}.", EVERYONE, {"bids": bids})])

    def view(self, state, seat):
        own = {} if seat is None else {"word": state["words"][seat], "bid": state["bids"][seat]}
        return {"rounds": state["rounds"], **own}

    def outcome(self, state):
        return Outcome(reason="done", draw=True) if len(state["rounds"]) == 2 else None


class Faulty(Ruleset):
    """Each move but "fine" breaks the ruleset in its own way."""

    FAULTS = ("raise", "exit", "no step", "bad event", "bad seat", "bad view", "bad outcome")
    info = Info(
        id="faulty",
        title="Faulty",
        min_seats=1,
        max_seats=2,
        hidden=False,
        options=[Flag("bad_start")],
    )

    def start(self, seats, options, dice):
        return None if options["bad_start"] else Step("fine")

    def to_move(self, state):
        return [7] if state == "bad seat" else [0]

    def legal_moves(self, state, seat):
        return ["fine", *self.FAULTS]

    def play(self, state, seat, move, dice):
        hidden_local = "-".join(["local", "secret"])
        match move:
            case "raise":
                raise KeyError(f"the deck is {len(hidden_local)} high")
            case "exit":
                sys.exit(3)
            case "no step":
                return move
            case "bad event":
                return Step(move, ["a bare string"])
        return Step(move)

    def view(self, state, seat):
        return {"last": object() if state == "bad view" and seat is None else state}

    def outcome(self, state):
        return Outcome(reason="odd", scores=[float("nan")]) if state == "bad outcome" else None


class Say(Ruleset):
    """Any text is a move, and "stop" ends the game. Its own bot is broken."""

    info = Info(id="say", title="Say", min_seats=1, max_seats=2, hidden=False)

    def start(self, seats, options, dice):
        return Step((seats, ()))

    def to_move(self, state):
        return [len(state[1]) % state[0]]

    def legal_moves(self, state, seat):
        return PartialMoves(["stop"])

    def play(self, state, seat, move, dice):
        return Step((state[0], (*state[1], move)))

    def view(self, state, seat):
        return {"said": list(state[1])}

    def outcome(self, state):
        return Outcome(reason="stopped", draw=True) if "stop" in state[1] else None

    def best_move(self, state, seat, dice, seconds):
        raise RuntimeError("this bot is broken")


@hookimpl
def turnhall_rulesets():
    return [Count(), Bulky(), Scored(), Sealed(), Faulty(), Say()]
