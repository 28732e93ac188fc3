"""An engine with no server around it."""

import asyncio
import os
import subprocess
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from tests.support.server import eventually
from turnhall_service.core.log import Moved, Setup
from turnhall_service.core.position import Moves
from turnhall_service.engine.engine import EngineSettings, open_engine


@asynccontextmanager
async def engine_with(*plugins, **settings):
    def on_problem(problem, traceback):
        raise AssertionError(f"{problem}\n{traceback}")

    files = [Path(plugin) for plugin in plugins]
    async with open_engine(EngineSettings(plugins=files, **settings), on_problem) as engine:
        yield engine


def game(ruleset, seats, options, moves=()):
    """Return the set-up and the moves by which the engine is asked about a match."""
    fixed = {"version": "1", "dice_version": 1, "seed": "the-seed", "salt": ""}
    setup = Setup(id=repr(options), ruleset=ruleset, seats=seats, options=options, **fixed)
    made = Moves()
    for move in moves:
        made = made.then(Moved(*move))
    return setup, made


def worker_that_wrote(note):
    def written():
        return note.exists() and note.read_text()

    return int(eventually(written).split()[0])


def descendants(pid):
    """List a process's children, and then theirs."""
    parents = {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            parents[int(stat.parent.name)] = int(stat.read_bytes().rpartition(b")")[2].split()[1])
    if not parents:
        listed = subprocess.run(["ps", "-A", "-o", "pid=,ppid="], capture_output=True, text=True)
        parents = dict(map(int, line.split()) for line in listed.stdout.splitlines())
    found = [pid]
    for ancestor in found:
        found += [child for child, parent in parents.items() if parent == ancestor]
    return found[1:]


def is_gone(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return True
    try:
        # An orphan stays a zombie in a container whose first process reaps nothing.
        return ") Z " in Path(f"/proc/{pid}/stat").read_text()
    except OSError:
        return False


async def until(condition):
    return await asyncio.to_thread(eventually, condition)
