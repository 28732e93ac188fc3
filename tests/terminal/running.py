"""Runs the `turnhall` command as a person would: through pipes, or at a pseudo-terminal."""

import json
import os
import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pexpect

TOYS = str(Path(__file__).with_name("toys.py"))
PATIENCE = 120


def environment(**extra):
    ours = ("TURNHALL_", "NO_COLOR", "FORCE_COLOR", "TTY_", "COLUMNS", "LINES", "PROMPT_TOOLKIT")
    ours += ("GRPC_ENABLE_FORK_SUPPORT",)
    inherited = {key: value for key, value in os.environ.items() if not key.startswith(ours)}
    return inherited | {"TERM": "xterm-256color", "COLORTERM": "truecolor"} | extra


def vector(game, wanted):
    """The first of a game's recorded games that passes a test."""
    path = Path(__file__).parents[1] / game.replace("-", "_") / f"{game}.json"
    return next(each for each in json.loads(path.read_text())["games"] if wanted(each))


def piped(*arguments, lines=(), status=0, **variables):
    """Run to the end, and return all that was printed. Only a failure may use standard error."""
    done = subprocess.run(
        [sys.executable, "-m", "turnhall_service", *arguments],
        input=lines if isinstance(lines, bytes) else "".join(f"{x}\n" for x in lines).encode(),
        capture_output=True,
        env=environment(**variables),
        timeout=PATIENCE,
    )
    printed = (done.stdout + done.stderr).decode()
    assert done.returncode == status, printed
    assert "Traceback" not in printed
    assert status or not done.stderr, printed
    return printed


def printed_command(text, flag):
    """The arguments of the printed `turnhall` command that has this flag."""
    return shlex.split(re.search(rf"turnhall (play [^\x1b\r\n]*{flag} [^\x1b\r\n]*)", text)[1])


class Terminal:
    def __init__(self, *arguments, **variables):
        self.child = pexpect.spawn(
            sys.executable,
            ["-m", "turnhall_service", *arguments],
            env=environment(**variables),
            encoding="utf-8",
            timeout=PATIENCE,
            dimensions=(50, 100),
            # A test run that was started in the background passes on an ignored SIGINT.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        self.child.delaybeforesend = None
        self.seen = ""

    def see(self, *texts):
        """Wait for each text in turn, and return what was printed up to the last."""
        start = len(self.seen)
        for text in texts:
            self.child.expect_exact(text)
            self.seen += self.child.before + text
        return self.seen[start:]

    def ready(self):
        """Wait for the next prompt, which turns bracketed paste on once it takes keys."""
        return self.see("\x1b[?2004h")

    def press(self, keys):
        self.child.send(keys)

    def enter(self, line):
        self.press(f"{line}\r")

    def ends(self, status=0):
        self.child.expect(pexpect.EOF)
        self.seen += self.child.before
        assert self.child.wait() == status
        assert "Traceback" not in self.seen
        return self.seen
