"""Rules that misbehave in every way that can take a process down with them. This is a plugin."""

import ctypes
import os
import re
import time
from pathlib import Path

from turnhall_ruleset import Choice, IllegalMove, Info, Outcome, Ruleset, Step, Text, hookimpl

STUCK = ("loop", "stubborn loop", "regex", "native loop", "sleep")
FATAL = ("segfault", "abort", "quit", "hog")


def misbehave(how):
    match how:
        case "loop":
            while True:
                pass
        case "stubborn loop":
            while True:
                try:  # noqa: SIM105
                    time.sleep(1)
                except Exception:
                    pass
        case "regex":
            re.fullmatch("(a+)+b", "a" * 99)
        case "native loop":
            sum(range(10**13))
        case "sleep":
            time.sleep(3600)
        case "segfault":
            ctypes.string_at(0)
        case "abort":
            os.abort()
        case "quit":
            os._exit(0)
        case "hog":
            # Never written to, so the test machine gives up no real memory.
            return [bytes(2**26) for _ in range(64)]
        case "raise":
            raise KeyError("out of cards")
    return None


class Wild(Ruleset):
    """A move does what it says, once it has written its process id into the folder `notes`.

    "wait" lasts until that note is removed. While the folder has a file named `start`, `play` or
    `second play`, that call does what the file says. The option `habit` does so at the third move.
    """

    info = Info(
        id="wild",
        title="Wild",
        min_seats=1,
        max_seats=2,
        hidden=False,
        options=[Text("notes"), Choice("habit", "none", ("none", "raise", *STUCK, *FATAL))],
    )

    def start(self, seats, options, dice):
        state = {**options, "moves": 0}
        self._obey(state, "start")
        return Step(state)

    def to_move(self, state):
        return [0]

    def legal_moves(self, state, seat):
        return ["fine"] if state["habit"] != "none" else ["fine", "wait", *STUCK, *FATAL]

    def play(self, state, seat, move, dice):
        if move not in self.legal_moves(state, seat):
            raise IllegalMove("there is no such move")
        self._obey(state, "play")
        if state["moves"] == 1:
            self._obey(state, "second play")
        if Path(state["notes"]).is_absolute():
            note = Path(state["notes"], move)
            note.write_text(str(os.getpid()))
            while move == "wait" and note.exists():
                time.sleep(0.01)
        misbehave(state["habit"] if state["habit"] != "none" and state["moves"] == 2 else move)
        return Step({**state, "moves": state["moves"] + 1})

    def _obey(self, state, method):
        if state["notes"] and (order := Path(state["notes"], method)).exists():
            misbehave(order.read_text())

    def view(self, state, seat):
        return {"moves": state["moves"]}

    def board(self, view):
        return f"moves {view['moves']}"

    def outcome(self, state):
        return Outcome(reason="done", draw=True) if state["moves"] == 1000 else None


@hookimpl
def turnhall_rulesets():
    return [Wild()]
