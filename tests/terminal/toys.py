"""A plugin of games that are awkward for a terminal."""

from turnhall_ruleset import (
    EVERYONE,
    Event,
    IllegalMove,
    Info,
    Outcome,
    PartialMoves,
    Ruleset,
    Step,
    Text,
    hookimpl,
    only,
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


@hookimpl
def turnhall_rulesets():
    return [Cards(), Words(), Nasty()]
