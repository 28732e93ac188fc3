"""A game made to show faults. Every seat is always to move, and any word is a legal move.

So rivals race for each revision, and no rule would stop a move from being made twice. The view
holds a digest of all words in order, and the seat's own secret.
"""

import hashlib
from dataclasses import dataclass, replace

from turnhall_ruleset import (
    EVERYONE,
    Event,
    Info,
    Number,
    Outcome,
    PartialMoves,
    Ruleset,
    Step,
    Timer,
    Turn,
    hookimpl,
    only,
)


def digest_after(digest, word):
    return hashlib.sha256(f"{digest} {word}".encode()).hexdigest()[:16]


@dataclass(frozen=True)
class State:
    secrets: tuple[str, ...]
    moves_left: int
    padding: int
    timer: int
    digest: str = ""
    rang: bool = False


class Tally(Ruleset):
    info = Info(
        id="tally",
        title="Tally",
        min_seats=2,
        max_seats=2,
        hidden=True,
        options=[
            Number("moves", 40, low=1, high=1000, help="How many moves end the game."),
            Number("padding", 0, low=0, high=500_000, help="Bytes added to a spectator's view."),
            Number("timer", 0, low=0, high=60, help="Seconds after which the game ends by itself."),
        ],
    )

    def start(self, seats, options, dice):
        secrets = tuple(f"secret-of-{seat}-{dice.below(10**6)}" for seat in range(seats))
        return Step(State(secrets, options["moves"], options["padding"], options["timer"]))

    def to_move(self, state):
        timer = Timer("the game", state.timer) if state.timer else None
        return Turn(range(len(state.secrets)), timer=timer)

    def on_timer(self, state, dice):
        return Step(replace(state, rang=True))

    def legal_moves(self, state, seat):
        return PartialMoves(["pass"])

    def sample_move(self, state, seat, dice):
        return "pass"

    def play(self, state, seat, move, dice):
        digest = digest_after(state.digest, move)
        events = [Event(f"word {move}", to=EVERYONE), Event(state.secrets[seat], to=only(seat))]
        return Step(replace(state, digest=digest, moves_left=state.moves_left - 1), events)

    def view(self, state, seat):
        if seat is None:
            return {"digest": state.digest, "padding": "." * state.padding}
        return {"digest": state.digest, "secret": state.secrets[seat]}

    def board(self, view):
        return view["digest"]

    def outcome(self, state):
        if state.rang:
            return Outcome(reason="timeout")
        return None if state.moves_left else Outcome(reason="done", winners=[0])


@hookimpl
def turnhall_rulesets():
    return [Tally()]
