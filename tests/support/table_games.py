"""Tiny games that each use a few pieces of `Turn`, timers, forms and forfeits. This is a plugin."""

from turnhall_ruleset import (
    EVERYONE,
    BadOptions,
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
    Timer,
    Turn,
    hookimpl,
    player,
)


class Market(Ruleset):
    """Seats take turns to gather points, while the others heckle. The first with 10 wins."""

    info = Info(
        id="market",
        title="Market",
        min_seats=2,
        max_seats=5,
        hidden=False,
        options=[Choice("forfeit", "service", ["service", "drop", "stay", "draw"])],
    )

    def start(self, seats, options, dice):
        return Step({"points": [0] * seats, "turn": 0, "out": [], "drawn": False, **options})

    def to_move(self, state):
        others = [seat for seat in range(len(state["points"])) if seat not in state["out"]]
        return Turn([state["turn"]], optional=others)

    def legal_moves(self, state, seat):
        say = Form("say", [Text("text", examples=["hello"])], help=f"Talk to {player(0)}.")
        if seat != state["turn"]:
            return [say]
        cards = Pick(
            "cards", [1, 2, 2, 3], 1, 2, labels=[f"for {player(0)}", "two", "two", "three"]
        )
        fields = [Number("wood", 0, 0, 5), cards, Flag("loud")]
        return ["take", "roll", "done", say, Form("sell", fields)]

    def play(self, state, seat, move, dice):
        match move:
            case Filled("say", {"text": text}):
                return Step(state, [Event(f"{player(seat)}: {text}", EVERYONE)])
            case Filled("sell", {"wood": wood, "cards": cards}):
                if wood + sum(cards) > 6:
                    raise IllegalMove(f"{player(seat)} cannot carry that much")
                return Step(self.passed(self.gained(state, seat, wood + sum(cards))))
            case "take" | "roll" if seat == state["turn"]:
                gain = 1 if move == "take" else 1 + dice.below(2)
                return Step(self.gained(state, seat, gain), tentative=True)
            case "done":
                return Step(self.passed(state))
        raise IllegalMove("take, roll, sell or be done")

    def gained(self, state, seat, gain):
        points = [each + gain * (other == seat) for other, each in enumerate(state["points"])]
        return {**state, "points": points}

    def passed(self, state):
        state = {**state, "turn": (state["turn"] + 1) % len(state["points"])}
        return self.passed(state) if state["turn"] in state["out"] else state

    def on_forfeit(self, state, seat, timed_out, dice):
        left = [Event(f"{player(seat)} packs up{', late' * timed_out}.", EVERYONE)]
        if state["forfeit"] == "drop":
            state = {**state, "out": [*state["out"], seat]}
            last = len(state["out"]) == len(state["points"])
            return Step(self.passed(state) if state["turn"] == seat and not last else state, left)
        if state["forfeit"] == "service":
            return None
        return Step({**state, "drawn": state["forfeit"] == "draw"}, left)

    def view(self, state, seat):
        return {"points": state["points"]}

    def board(self, view):
        return ", ".join(f"{player(seat)} {each}" for seat, each in enumerate(view["points"]))

    def outcome(self, state):
        points = state["points"]
        if state["drawn"]:
            return Outcome(reason="closed", draw=True)
        if max(points) < 10:
            return None
        return Outcome(
            reason="points",
            ranks=[1 + sum(other > own for other in points) for own in points],
            teams=[seat % 2 for seat in range(len(points))],
            text=f"{player(points.index(max(points)))} is richest.",
        )


class Vigil(Ruleset):
    """A timed night in which the spy acts in secret, a timed pause, and a day on the clock."""

    info = Info(
        id="vigil",
        title="Vigil",
        min_seats=2,
        max_seats=4,
        hidden=True,
        options=[Number("spy", 0, 0, 1, secret=True), Flag("endless")],
    )

    def start(self, seats, options, dice):
        return Step({"phase": "night", "round": 1, "acted": False, "rolls": [], **options})

    def to_move(self, state):
        name = f"{state['phase']} {state['round']}"
        if state["phase"] == "night":
            waited_for = [] if state["acted"] else [state["spy"]]
            return Turn(waited_for, [state["spy"]], secret=True, timer=Timer(name, 30))
        return Turn(timer=Timer(name, 8)) if state["phase"] == "pause" else [0]

    def legal_moves(self, state, seat):
        return ["sleep", "end"] if state["phase"] == "day" else ["act", "mutter"]

    def play(self, state, seat, move, dice):
        if move not in self.legal_moves(state, seat):
            raise IllegalMove(f"not by {state['phase']}")
        if state["phase"] == "night":
            return Step({**state, "acted": state["acted"] or move == "act"}, undoable=True)
        phase = "night" if move == "sleep" else "over"
        return Step({**state, "phase": phase, "round": state["round"] + 1}, undoable=True)

    def on_timer(self, state, dice):
        phase = "pause" if state["phase"] == "night" or state["endless"] else "day"
        roll = dice.below(10**6)
        state = {**state, "phase": phase, "acted": False, "rolls": [*state["rolls"], roll]}
        return Step(state, [Event(f"The bell strikes {roll}.", EVERYONE)], undoable=True)

    def view(self, state, seat):
        return {"phase": state["phase"], "rolls": state["rolls"]}

    def outcome(self, state):
        return Outcome(reason="dawn", winners=[0]) if state["phase"] == "over" else None

    def redeal(self, state, seat, dice):
        return state


class Camps(Ruleset):
    """Each seat brings a colour and a secret wish. One card is face up, and all vote at once."""

    info = Info(
        id="camps",
        title="Camps",
        min_seats=2,
        max_seats=5,
        hidden=False,
        seat_options=[
            Choice("colour", "any", ["any", "red", "blue"]),
            Text("wish", "peace", secret=True),
        ],
    )

    def start(self, seats, options, dice):
        for seat, colour in enumerate(colours := options["colour"]):
            if colour != "any" and colour in colours[:seat]:
                raise BadOptions(f"{player(colours.index(colour))} is {colour} already")
        return Step({"card": dice.below(10**9), "voted": [False] * seats, **options})

    def to_move(self, state):
        return Turn([seat for seat, done in enumerate(state["voted"]) if not done], sealed=False)

    def legal_moves(self, state, seat):
        return ["aye", "no"]

    def play(self, state, seat, move, dice):
        voted = [done or other == seat for other, done in enumerate(state["voted"])]
        return Step({**state, "voted": voted})

    def view(self, state, seat):
        wish = None if seat is None else state["wish"][seat]
        return {"card": state["card"], "colours": list(state["colour"]), "wish": wish}

    def outcome(self, state):
        return Outcome(reason="voted", draw=True) if all(state["voted"]) else None


class Objection(Ruleset):
    """Seat 0 is always waited for. Seat 1 may object, which starts a timer."""

    info = Info(id="objection", title="Objection", min_seats=2, max_seats=2, hidden=False)

    def start(self, seats, options, dice):
        return Step(False)

    def to_move(self, state):
        return Turn([0], optional=[1], timer=Timer("objection", 20) if state else None)

    def legal_moves(self, state, seat):
        return ["object" if seat else "plead"]

    def play(self, state, seat, move, dice):
        return Step(state or move == "object")

    def on_timer(self, state, dice):
        return Step(False)

    def view(self, state, seat):
        return {}

    def outcome(self, state):
        return None


@hookimpl
def turnhall_rulesets():
    return [Market(), Vigil(), Camps(), Objection()]
