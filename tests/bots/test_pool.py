import asyncio
import os
import signal
import subprocess
import sys
from pathlib import Path
from types import MappingProxyType

import pytest

from tests.bots import toy_games
from tests.support.server import eventually
from turnhall_service.bots import process
from turnhall_service.bots.pool import BotFailed, BotPool, PoolFull, Question

TOYS = Path(toy_games.__file__)


def moody(mood="calm", note=""):
    options = MappingProxyType({"mood": mood, "note": str(note)})
    return Question("moody", "1", 1, options, "the-seed", (), 0, "best", seconds=0.01)


def worker_that_wrote(note):
    def written():
        return note.exists() and note.read_text()

    return int(eventually(written).split()[0])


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


@pytest.fixture
async def pool():
    pool = BotPool([TOYS], workers=1, queue=1)
    yield pool
    await pool.close()


@pytest.fixture
def note(tmp_path):
    return tmp_path / "note"


async def occupy(pool, note):
    """Keep the worker thinking until the note is removed."""
    thought = asyncio.create_task(pool.think(moody("wait", note)))
    return thought, await asyncio.to_thread(worker_that_wrote, note)


@pytest.fixture
def patient(monkeypatch):
    monkeypatch.setattr(process, "_GRACE", 600)


async def test_a_bot_answers_for_the_position_after_the_moves(pool):
    question = Question("nim", "1", 2, {"heap": "5"}, "the-seed", ((0, "2"),), 1, "random")
    assert {await pool.think(question) for _ in range(60)} == {"1", "2", "3"}
    last = Question("nim", "1", 2, {"heap": "5"}, "the-seed", ((0, "2"), (1, "2")), 0, "best")
    assert await pool.think(last) == "1"


async def test_a_worker_is_another_process_at_the_lowest_priority(pool, note):
    await pool.think(moody(note=note))
    worker = worker_that_wrote(note)
    assert worker != os.getpid()
    assert os.getpriority(os.PRIO_PROCESS, worker) >= 19
    assert sys.platform != "linux" or os.sched_getscheduler(worker) == os.SCHED_IDLE


async def test_no_worker_starts_before_a_question(monkeypatch):
    monkeypatch.setattr(subprocess, "Popen", None)
    pool = BotPool([], workers=2, queue=3)
    assert pool.free == 5
    await pool.close()


async def test_a_worker_outlives_a_bot_that_raises_cheats_or_prints(pool, note, capfd):
    await pool.think(moody(note=note))
    worker = worker_that_wrote(note)
    for mood, cause in [("raise", "out of ideas"), ("cheat", "illegal"), ("exit", "SystemExit")]:
        with pytest.raises(BotFailed, match=cause):
            await pool.think(moody(mood))
    assert await pool.think(moody("print", note)) == "yes"
    assert worker_that_wrote(note) == worker
    assert capfd.readouterr() == ("", "")


async def test_a_worker_that_crashes_is_replaced(pool):
    with pytest.raises(BotFailed, match="crashed with exit status 7"):
        await pool.think(moody("crash"))
    assert await pool.think(moody()) == "yes"
    assert pool.free == 2


@pytest.mark.parametrize("mood", ["sleep", "spin"])
async def test_a_worker_that_hangs_is_killed_and_replaced(pool, note, monkeypatch, mood):
    await pool.think(moody(note=note))
    with monkeypatch.context() as hurried:
        hurried.setattr(process, "_GRACE", 0.05)
        with pytest.raises(BotFailed, match="hung"):
            await pool.think(moody(mood))
    await until(lambda: is_gone(worker_that_wrote(note)))
    assert await pool.think(moody()) == "yes"


async def test_a_worker_that_died_while_idle_costs_no_question(pool, note):
    await pool.think(moody(note=note))
    worker = worker_that_wrote(note)
    os.kill(worker, signal.SIGKILL)
    await until(lambda: not pool._idle[0].alive)
    assert await pool.think(moody()) == "yes"


async def test_a_worker_that_cannot_start_is_a_failure_of_that_question_only(pool, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr(sys, "executable", "/no/such/python")
        with pytest.raises(BotFailed, match="no worker could be started"):
            await pool.think(moody())
    assert await pool.think(moody()) == "yes"


@pytest.mark.usefixtures("patient")
async def test_a_full_pool_refuses_at_once_and_recovers(pool, note):
    running, _ = await occupy(pool, note)
    assert pool.free == 1
    queued = asyncio.create_task(pool.think(moody()))
    await asyncio.sleep(0)
    assert pool.free == 0
    with pytest.raises(PoolFull):
        pool.think(moody()).send(None)
    note.unlink()
    assert await asyncio.gather(running, queued) == ["yes", "yes"]
    assert pool.free == 2


@pytest.mark.usefixtures("patient")
async def test_workers_think_side_by_side(tmp_path):
    pool = BotPool([TOYS], workers=2, queue=0)
    try:
        busy, _ = await occupy(pool, tmp_path / "note")
        assert await pool.think(moody()) == "yes"
        (tmp_path / "note").unlink()
        assert await busy == "yes"
    finally:
        await pool.close()


@pytest.mark.usefixtures("patient")
async def test_a_cancelled_question_frees_its_place_and_its_answer_reaches_nobody(pool, note):
    running, worker = await occupy(pool, note)
    queued = asyncio.create_task(pool.think(moody()))
    await asyncio.sleep(0)
    running.cancel()
    queued.cancel()
    await asyncio.wait([running, queued])
    assert pool.free == 1
    note.unlink()
    assert await pool.think(Question("nim", "1", 2, {"heap": "1"}, "s", (), 0, "random")) == "1"
    assert pool.free == 2
    assert not is_gone(worker)


@pytest.mark.usefixtures("patient")
async def test_closing_ends_the_workers_and_fails_open_questions(pool, note):
    running, worker = await occupy(pool, note)
    queued = asyncio.create_task(pool.think(moody()))
    await asyncio.sleep(0)
    await pool.close()
    assert is_gone(worker)
    for question in running, queued:
        with pytest.raises(BotFailed, match="closed"):
            await question
    with pytest.raises(PoolFull):
        await pool.think(moody())


PARENT = """
import asyncio, pathlib, sys
from turnhall_service.bots.pool import BotPool, Question
toys, mood, note = sys.argv[1:]
question = Question("moody", "1", 1, {"mood": mood, "note": note}, "s", (), 0, "best")
asyncio.run(BotPool([pathlib.Path(toys)], 1, 0).think(question))
"""


@pytest.mark.parametrize("mood", ["sleep", "stuck" if sys.platform == "linux" else "spin"])
def test_a_worker_does_not_outlive_a_parent_that_is_killed(note, mood):
    parent = subprocess.Popen([sys.executable, "-c", PARENT, TOYS, mood, note])
    try:
        worker = worker_that_wrote(note)
    finally:
        parent.kill()
        parent.wait()
    eventually(lambda: is_gone(worker))


@pytest.mark.parametrize(("workers", "queue"), [(0, 1), (1, -1)])
def test_a_pool_that_could_not_work_is_refused(workers, queue):
    with pytest.raises(ValueError, match="at least one worker"):
        BotPool([], workers, queue)
