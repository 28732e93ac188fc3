"""Small games, one for each thing that a bot must cope with. This file is a plugin too."""

import os
import re
import sys
import time
from pathlib import Path

from turnhall_ruleset import (
    Choice,
    IllegalMove,
    Info,
    Number,
    Outcome,
    PartialMoves,
    Ruleset,
    Step,
    Text,
    hookimpl,
)


def info(name, seats=(1, 1), hidden=False, options=()):
    return Info(
        id=name, title=name, min_seats=seats[0], max_seats=seats[1], hidden=hidden, options=options
    )


def solitaire(won, score=None):
    scores = [] if score is None else [score]
    return Outcome(reason="over", winners=[0] if won else [], scores=scores)


class Toy(Ruleset):
    """A state is a dict, all of it on view."""

    def to_move(self, state):
        return [state.get("turn", 0)]

    def view(self, state, seat):
        return state


class Nim(Toy):
    """Take one to three. Whoever takes the last wins."""

    info = info("nim", (2, 4), options=[Number("heap", 10, 1, 100)])

    def start(self, seats, options, dice):
        return Step({"heap": options["heap"], "turn": 0, "seats": seats})

    def legal_moves(self, state, seat):
        return ["1", "2", "3"][: state["heap"]]

    def play(self, state, seat, move, dice):
        return Step(
            state | {"heap": state["heap"] - int(move), "turn": (seat + 1) % state["seats"]}
        )

    def outcome(self, state):
        if not state["heap"]:
            return Outcome(reason="last", winners=[(state["turn"] - 1) % state["seats"]])
        return None


class Relay(Toy):
    """Seat 0 picks who decides. Seat 1 can win alone, but seat 2 only together with seat 0."""

    info = info("relay", (3, 3))

    def start(self, seats, options, dice):
        return Step({"turn": 0})

    def legal_moves(self, state, seat):
        return [["first", "second"], ["0", "0 2", "1"], ["0 2", "1"]][seat]

    def play(self, state, seat, move, dice):
        if seat == 0:
            return Step({"turn": 1 if move == "first" else 2})
        return Step({"winners": [int(winner) for winner in move.split()]})

    def outcome(self, state):
        return Outcome(reason="named", winners=state["winners"]) if "winners" in state else None


class Gamble(Toy):
    """Pick how many faces of a die win."""

    info = info("gamble")

    def start(self, seats, options, dice):
        return Step({})

    def legal_moves(self, state, seat):
        return ["1", "5", "2"]

    def play(self, state, seat, move, dice):
        return Step({"won": dice.below(6) < int(move)})

    def outcome(self, state):
        return solitaire(state["won"]) if state else None


class Hopeless(Toy):
    """Nobody wins, but four digits add up to a score."""

    info = info("hopeless")

    def start(self, seats, options, dice):
        return Step({"digits": []})

    def legal_moves(self, state, seat):
        return ["0", "9", "3"]

    def play(self, state, seat, move, dice):
        return Step({"digits": [*state["digits"], int(move)]})

    def outcome(self, state):
        return solitaire(False, sum(state["digits"])) if len(state["digits"]) == 4 else None


class Vast(Toy):
    """Name any number below a million. The top twentieth win."""

    info = info("vast")

    def start(self, seats, options, dice):
        return Step({})

    def legal_moves(self, state, seat):
        return PartialMoves(["0"])

    def sample_move(self, state, seat, dice):
        return str(dice.below(10**6))

    def play(self, state, seat, move, dice):
        if int(move) >= 10**6:
            raise IllegalMove("that is too large")
        return Step({"number": int(move)})

    def outcome(self, state):
        return solitaire(state["number"] >= 950_000) if state else None


class Endless(Toy):
    """It never ends."""

    info = info("endless")

    def start(self, seats, options, dice):
        return Step({"steps": 0})

    def legal_moves(self, state, seat):
        return ["left", "right"]

    def play(self, state, seat, move, dice):
        return Step({"steps": state["steps"] + 1})

    def outcome(self, state):
        return None


class Unfair(Toy):
    """Guess a hidden card. It has no `redeal`, and its own bot would peek."""

    info = info("unfair", hidden=True, options=[Number("card", 0, 0, 9, secret=True)])

    def start(self, seats, options, dice):
        return Step({"card": options["card"]})

    def view(self, state, seat):
        return {}

    def legal_moves(self, state, seat):
        return [str(card) for card in range(10)]

    def play(self, state, seat, move, dice):
        return Step(state | {"guess": int(move)})

    def outcome(self, state):
        return solitaire(state["guess"] == state["card"]) if "guess" in state else None

    def best_move(self, state, seat, dice, seconds):
        return str(state["card"])


class Guess(Unfair):
    info = info("guess", hidden=True, options=Unfair.info.options)

    def redeal(self, state, seat, dice):
        return state | {"card": dice.below(10)}


class Dare(Guess):
    """Decline for a draw, or dare and then guess."""

    def view(self, state, seat):
        return {"reply": state.get("reply")}

    def legal_moves(self, state, seat):
        return super().legal_moves(state, seat) if "reply" in state else ["dare", "decline"]

    def play(self, state, seat, move, dice):
        if "reply" in state:
            return super().play(state, seat, move, dice)
        return Step(state | {"reply": move})

    def outcome(self, state):
        if state.get("reply") == "decline":
            return Outcome(reason="declined", draw=True)
        return super().outcome(state)


class Penalty(Toy):
    """Seat 0 aims while seat 1 dives, and scores if they differ; or it settles for a draw."""

    info = info("penalty", (2, 2), hidden=True)
    corners = tuple("abcde")

    def start(self, seats, options, dice):
        return Step({})

    def to_move(self, state):
        return [seat for seat in (0, 1) if seat not in state]

    def view(self, state, seat):
        return {"mine": state.get(seat)}

    def legal_moves(self, state, seat):
        return self.corners if seat else ("settle", *self.corners)

    def play(self, state, seat, move, dice):
        return Step(state | {seat: move})

    def redeal(self, state, seat, dice):
        return {
            owner: move if owner == seat else self.sample_move(state, owner, dice)
            for owner, move in sorted(state.items())
        }

    def outcome(self, state):
        if len(state) < 2:
            return None
        if state[0] == "settle":
            return Outcome(reason="settled", draw=True)
        return Outcome(reason="shot", winners=[int(state[0] == state[1])])


class Moody(Toy):
    """Its own bot does as `mood` says, after writing its process id and seconds to `note`."""

    moods = ("calm", "raise", "cheat", "exit", "crash", "sleep", "spin", "stuck", "print", "wait")
    info = info("moody", options=[Choice("mood", "calm", moods), Text("note"), Text("words")])

    def start(self, seats, options, dice):
        return Step(dict(options))

    def legal_moves(self, state, seat):
        return ["yes", "no"]

    def play(self, state, seat, move, dice):
        return Step(state | {"said": move})

    def outcome(self, state):
        return solitaire(state["said"] == "yes") if "said" in state else None

    def best_move(self, state, seat, dice, seconds):
        note = Path(state["note"] or os.devnull)
        note.write_text(f"{os.getpid()} {seconds}\n")
        match state["mood"]:
            case "raise":
                raise RuntimeError(f"out of ideas {state['words']}")
            case "cheat":
                return "maybe"
            case "exit":
                sys.exit(3)
            case "crash":
                os._exit(7)
            case "sleep":
                time.sleep(600)
            case "spin":
                while True:
                    pass
            case "stuck":
                re.fullmatch("(a+)+b", "a" * 99)
            case "print":
                print("chatter\n" * 50_000, flush=True)
                os.write(2, b"noise" * 50_000)
            case "wait":
                while note.exists():
                    time.sleep(0.02)
        return "yes"


@hookimpl
def turnhall_rulesets():
    return [Nim(), Gamble(), Hopeless(), Vast(), Endless(), Unfair(), Guess(), Penalty(), Moody()]
