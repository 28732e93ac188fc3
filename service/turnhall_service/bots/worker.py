"""The program that a worker runs: it replays a match, asks a bot, and answers."""

import contextlib
import ctypes
import os
import secrets
import signal
import socket
import sys
import threading
from collections import OrderedDict
from collections.abc import Hashable, Sequence
from pathlib import Path

import msgspec

from turnhall_ruleset import Dice
from turnhall_ruleset.hosting import Catalog, Game, load_catalog, printable, quoted, resolve_options
from turnhall_service.bots.question import Answer, Question
from turnhall_service.bots.roster import bots_for

_MATCHES_KEPT = 256
_LONGEST_FAILURE = 2000
_PR_SET_PDEATHSIG = 1


class Thinker:
    """Answers questions, and keeps recent positions so that only new moves are replayed."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._recent: OrderedDict[Hashable, tuple[Sequence[tuple[int, str]], Game]] = OrderedDict()

    def answer(self, question: Question) -> Answer:
        try:
            return Answer(notation=self._move(question))
        except Exception as error:
            text = f"{type(error).__name__}: {error}"
            if question.seed:
                text = text.replace(question.seed, "[seed]")
            return Answer(failure=printable(text[:_LONGEST_FAILURE]))

    def _move(self, question: Question) -> str:
        game = self._position(question)
        bots = bots_for(game.ruleset)
        if (bot := bots.get(question.bot)) is None:
            raise LookupError(f"there is no bot {quoted(question.bot)}, only {', '.join(bots)}")
        if question.seat not in game.to_move:
            raise ValueError(f"seat {question.seat} is not to move")
        seconds = bot.seconds if question.seconds is None else min(bot.seconds, question.seconds)
        return bot.choose(game, question.seat, Dice(secrets.token_hex(16)), seconds)

    def _position(self, question: Question) -> Game:
        ruleset = self._catalog.find(question.ruleset, question.version)
        options = resolve_options(ruleset.info, question.options)
        key = question.ruleset, question.version, question.seats, question.seed, *options.items()
        played, game = self._recent.pop(key, ((), None))
        # After a takeback, or in another match of the same seed, the moves part ways.
        if game is None or question.moves[: len(played)] != played:
            played, game = (), Game.start(ruleset, question.seats, options, question.seed)
        for seat, notation in question.moves[len(played) :]:
            game = game.replay(seat, notation)
        self._recent[key] = question.moves, game
        if len(self._recent) > _MATCHES_KEPT:
            self._recent.popitem(last=False)
        return game


def _die_with_parent() -> None:
    """Standard input is a pipe that the parent holds open, and never writes to."""
    if sys.platform == "linux":
        # The thread below cannot run while a bot is stuck in C code, but the kernel can.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)

    def wait() -> None:
        os.read(0, 1)
        os._exit(0)

    threading.Thread(target=wait, daemon=True).start()


def _give_way() -> None:
    os.nice(19)
    if sys.platform == "linux":
        # Some sandboxes forbid this, and niceness alone must do there.
        with contextlib.suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))


def main(descriptor: str, *plugins: str) -> None:
    _die_with_parent()
    with socket.socket(fileno=int(descriptor)) as line:
        line.set_inheritable(False)
        thinker = Thinker(load_catalog(map(Path, plugins)))
        # Only now: at the lowest priority, the imports could take minutes on a busy machine.
        _give_way()
        line.sendall(msgspec.json.encode(Answer()) + b"\n")
        for text in line.makefile("rb"):
            answer = thinker.answer(msgspec.json.decode(text, type=Question))
            line.sendall(msgspec.json.encode(answer) + b"\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
