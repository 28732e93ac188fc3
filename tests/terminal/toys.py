"""A plugin of games that are awkward for a terminal."""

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
    PartialMoves,
    Pick,
    Ruleset,
    Step,
    Text,
    Timer,
    Turn,
    hookimpl,
    only,
    player,
)

NASTY = "[bold red]x[/] :smile: \x1b]0;owned\x07 \x9b2J \u202e"


class Cards(Ruleset):
    """Each seat has a secret. The game ends after four moves, and one of them is "draw"."""

    info = Info(id="cards", title="Cards", min_seats=2, max_seats=2, hidden=True)

    def start(self, seats, options, dice):
        return Step(())

    def to_move(self, state):
        return [len(state) % 2]

    def legal_moves(self, state, seat):
        return ["draw", "whisper"]

    def play(self, state, seat, move, dice):
        if move not in ("draw", "whisper"):
            raise IllegalMove("you can only draw or whisper")
        return Step((*state, move), [Event(f"note-for-{seat}", only(seat))])

    def view(self, state, seat):
        return {"hand": f"secret-of-{seat}", "moves": len(state)}

    def outcome(self, state):
        return Outcome(reason="done", winners=[0]) if len(state) == 4 else None


class Words(Cards):
    """Any word but "help" and "quit" is a move, though only one is listed."""

    info = Info(id="words", title="Words", min_seats=2, max_seats=2, hidden=False)

    def legal_moves(self, state, seat):
        return PartialMoves(["apple"])

    def play(self, state, seat, move, dice):
        if move in ("help", "quit"):
            raise IllegalMove("that word is taken")
        return Step((*state, move))

    def sample_move(self, state, seat, dice):
        return "apple"


class Nasty(Cards):
    info = Info(
        id="nasty",
        title=NASTY,
        summary=NASTY,
        min_seats=2,
        max_seats=2,
        hidden=False,
        rules=f"# {NASTY}\n\n&#x202e; &#27;[2J [link](https://example.com/%1b)",
        options=[Text("word", help=NASTY)],
        seat_names=[NASTY, NASTY],
        palette={"x": "#ff0000"},
    )

    def play(self, state, seat, move, dice):
        if move != "draw":
            raise IllegalMove(NASTY)
        return Step((*state, move), [Event(NASTY, EVERYONE)])

    def board(self, view):
        return NASTY

    def outcome(self, state):
        return Outcome(reason="done", text=NASTY) if state else None


SAY = Form("say", [Text("text")])
OFFER = Form(
    "offer",
    [
        Number("wood", 1, low=0, high=5, help="How much wood."),
        Pick("cards", among=["2C", "3C", "QS"], least=1, most=2),
        Text("note"),
        Flag("firm"),
    ],
    help="Name your terms.",
)


def _repeated(seat, move):
    return Event(f"{player(seat)} sent {dict(move.values)}", EVERYONE)


class Market(Ruleset):
    """Each seat has one turn, in which "buy" can be undone. The others may talk meanwhile."""

    info = Info(
        id="market",
        title="Market",
        min_seats=2,
        max_seats=4,
        hidden=False,
        options=[Number("stalls", 1, low=1, high=9)],
        seat_options=[
            Choice("colour", "grey", ["grey", "red", "blue"], help="Your stall's colour."),
            Text("motto", secret=True),
        ],
    )

    def start(self, seats, options, dice):
        return Step((seats, 0, 0))

    def to_move(self, state):
        seats, turn, _ = state
        return Turn([turn], optional=[seat for seat in range(seats) if seat != turn])

    def legal_moves(self, state, seat):
        return ["buy", "done", OFFER, Form("draw", OFFER.fields[:1])] if seat == state[1] else [SAY]

    def play(self, state, seat, move, dice):
        seats, turn, bought = state
        if isinstance(move, Filled):
            return Step(state, [_repeated(seat, move)])
        if move not in self.legal_moves(state, seat):
            raise IllegalMove("that is not for sale")
        if move == "buy":
            return Step((seats, turn, bought + 1), tentative=True)
        return Step((seats, turn + 1, bought))

    def view(self, state, seat):
        return {"bought": state[2]}

    def outcome(self, state):
        seats, turn, _ = state
        if turn < seats:
            return None
        return Outcome(reason="closed", ranks=[2, 1, 2, 4][:seats], teams=[0, 1, 1, 0][:seats])


class Night(Ruleset):
    """Seat 1 bites in a secret turn. Then nobody is waited for until dawn, and then seat 0 is."""

    info = Info(
        id="night",
        title="Night",
        min_seats=2,
        max_seats=3,
        hidden=True,
        options=[Number("dawn", 1, low=1, high=9999)],
    )

    def start(self, seats, options, dice):
        return Step(("night", options["dawn"]))

    def to_move(self, state):
        if state[0] == "night":
            return Turn([1], secret=True, timer=Timer("night", 3600))
        if state[0] == "dawn":
            return Turn([], optional=[0], timer=Timer("dawn", state[1]))
        return [0]

    def legal_moves(self, state, seat):
        return {"night": ["bite"], "dawn": [SAY], "day": ["wake", SAY]}[state[0]]

    def play(self, state, seat, move, dice):
        if isinstance(move, Filled):
            return Step(state, [_repeated(seat, move)])
        if move not in self.legal_moves(state, seat):
            raise IllegalMove("not at this hour")
        return Step(("dawn" if move == "bite" else "over", state[1]))

    def on_timer(self, state, dice):
        return Step(("day", state[1]), [Event("The sun is up.", EVERYONE)])

    def view(self, state, seat):
        return {"role": f"role-of-{seat}"}

    def outcome(self, state):
        return Outcome(reason="done", winners=[1]) if state[0] == "over" else None


@hookimpl
def turnhall_rulesets():
    return [Cards(), Words(), Nasty(), Market(), Night()]
