"""A real `turnhall dev` process, driven by the calls that its page makes."""

import base64
import json
import os
import subprocess
import sys
from pathlib import Path

from tests.support.server import eventually
from tests.support.web import fetch
from turnhall.v1 import match_pb2

TURNHALL = [sys.executable, "-m", "turnhall_service"]
HEAP = Path(__file__).with_name("heap.py")


class Author:
    def __init__(self, target, *flags, folder, **variables):
        self.target = target
        self.process = subprocess.Popen(
            [*TURNHALL, "dev", str(target), "--port", "0", *flags],
            cwd=folder,
            env=os.environ | variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.first_line = self.process.stdout.readline()
        assert self.first_line, self.process.communicate()[1]
        self.url = self.first_line.split()[-1]

    def state(self):
        return fetch(f"{self.url}state").json

    def until(self, condition):
        return eventually(lambda: condition(state := self.state()) and state)

    def settled(self, after_load=0):
        done = "ready", "broken"
        return self.until(lambda state: state["loads"] > after_load and state["status"] in done)

    def post(self, command, **headers):
        return fetch(f"{self.url}command", "POST", json.dumps(command), headers)

    def send(self, kind, **fields):
        self.settled()
        assert self.post({"type": kind, **fields}).status == 202
        return self.settled()

    def play(self, seat, notation="", **fields):
        move = match_pb2.Move(notation=notation, **fields).SerializeToString()
        return self.send("Play", seat=seat, move=base64.b64encode(move).decode())

    def edit(self, old, new, file=None):
        file, loads = file or self.target, self.state()["loads"]
        text = file.read_text()
        assert old in text
        # In one step, so that the workbench loads once.
        (draft := file.with_name(".draft")).write_text(text.replace(old, new))
        draft.replace(file)
        return self.settled(after_load=loads)

    def stop(self):
        """Return the exit status, and all that it printed after its first line."""
        self.process.terminate()
        printed = "".join(self.process.communicate(timeout=60))
        return self.process.returncode, printed


def matches(state):
    updates = (base64.b64decode(each["update"]) for each in state["observers"])
    return [match_pb2.Update.FromString(update).match for update in updates]


def stones(state):
    return state["observers"][-1]["view"]["stones"]
