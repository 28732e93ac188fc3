import asyncio
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.bots import toy_games
from tests.support.engine import engine_with, game, is_gone, until, worker_that_wrote
from tests.support.server import eventually
from turnhall_service.engine import bot_pool
from turnhall_service.engine.bot_pool import BotFailed, BotPool, PoolFull
from turnhall_service.engine.protocol import Choose

TOYS = Path(toy_games.__file__)


def moody(mood="calm", note=""):
    return *game("moody", 1, {"mood": mood, "note": str(note)}), Choose(0, "best", seconds=0.01)


async def think(engine, question):
    return (await engine.think(*question)).notation


@pytest.fixture
async def engine():
    async with engine_with(TOYS, bot_workers=1, bot_queue=1) as engine:
        yield engine


@pytest.fixture
def note(tmp_path):
    return tmp_path / "note"


async def occupy(engine, note):
    """Keep the worker thinking until the note is removed."""
    thought = asyncio.create_task(think(engine, moody("wait", note)))
    return thought, await asyncio.to_thread(worker_that_wrote, note)


@pytest.fixture
def patient(monkeypatch):
    monkeypatch.setattr(bot_pool, "_GRACE", 600)


async def test_a_bot_answers_for_the_position_after_the_moves(engine):
    question = *game("nim", 2, {"heap": "5"}, [(0, "2")]), Choose(1, "random")
    assert {await think(engine, question) for _ in range(60)} == {"1", "2", "3"}
    last = *game("nim", 2, {"heap": "5"}, [(0, "2"), (1, "2")]), Choose(0, "best")
    assert await think(engine, last) == "1"


async def test_a_worker_is_another_process_at_the_lowest_priority(engine, note):
    await think(engine, moody(note=note))
    worker = worker_that_wrote(note)
    assert worker != os.getpid()
    assert os.getpriority(os.PRIO_PROCESS, worker) >= 19
    assert sys.platform != "linux" or os.sched_getscheduler(worker) == os.SCHED_IDLE


async def test_no_worker_starts_before_a_question(monkeypatch):
    monkeypatch.setattr(bot_pool, "Worker", None)
    async with engine_with(bot_workers=2, bot_queue=3) as engine:
        assert engine.bots.free == 5


async def test_a_worker_outlives_a_bot_that_raises_cheats_or_prints(engine, note, capfd):
    await think(engine, moody(note=note))
    worker = worker_that_wrote(note)
    for mood, cause in [("raise", "out of ideas"), ("cheat", "illegal"), ("exit", "SystemExit")]:
        with pytest.raises(BotFailed, match=cause):
            await think(engine, moody(mood))
    assert await think(engine, moody("print", note)) == "yes"
    assert worker_that_wrote(note) == worker
    assert capfd.readouterr() == ("", "")


async def test_a_worker_that_crashes_is_replaced(engine):
    with pytest.raises(BotFailed, match="crashed with exit status 7"):
        await think(engine, moody("crash"))
    assert await think(engine, moody()) == "yes"
    assert engine.bots.free == 2


@pytest.mark.parametrize("mood", ["sleep", "spin"])
async def test_a_worker_that_hangs_is_killed_and_replaced(engine, note, monkeypatch, mood):
    await think(engine, moody(note=note))
    with monkeypatch.context() as hurried:
        hurried.setattr(bot_pool, "_GRACE", 0.05)
        with pytest.raises(BotFailed, match="hung"):
            await think(engine, moody(mood))
    await until(lambda: is_gone(worker_that_wrote(note)))
    assert await think(engine, moody()) == "yes"


async def test_a_worker_that_died_while_idle_costs_no_question(engine, note):
    await think(engine, moody(note=note))
    worker = worker_that_wrote(note)
    os.kill(worker, signal.SIGKILL)
    await until(lambda: not engine.bots._idle[0].worker.alive)
    assert await think(engine, moody()) == "yes"


async def test_a_worker_that_cannot_start_is_a_failure_of_that_question_only(engine, monkeypatch):
    # With the template gone, a worker needs a new one.
    await engine.bots._template.close()
    with monkeypatch.context() as broken:
        broken.setattr(sys, "executable", "/no/such/python")
        with pytest.raises(BotFailed, match="no worker could be started"):
            await think(engine, moody())
    assert await think(engine, moody()) == "yes"


@pytest.mark.usefixtures("patient")
async def test_a_full_pool_refuses_at_once_and_recovers(engine, note):
    running, _ = await occupy(engine, note)
    assert engine.bots.free == 1
    queued = asyncio.create_task(think(engine, moody()))
    await asyncio.sleep(0)
    assert engine.bots.free == 0
    with pytest.raises(PoolFull):
        think(engine, moody()).send(None)
    note.unlink()
    assert await asyncio.gather(running, queued) == ["yes", "yes"]
    assert engine.bots.free == 2


@pytest.mark.usefixtures("patient")
async def test_workers_think_side_by_side(tmp_path):
    async with engine_with(TOYS, bot_workers=2) as engine:
        busy, _ = await occupy(engine, tmp_path / "note")
        assert await think(engine, moody()) == "yes"
        (tmp_path / "note").unlink()
        assert await busy == "yes"


@pytest.mark.usefixtures("patient")
async def test_a_cancelled_question_frees_its_place_and_its_answer_reaches_nobody(engine, note):
    running, worker = await occupy(engine, note)
    queued = asyncio.create_task(think(engine, moody()))
    await asyncio.sleep(0)
    running.cancel()
    queued.cancel()
    await asyncio.wait([running, queued])
    assert engine.bots.free == 1
    note.unlink()
    assert await think(engine, (*game("nim", 2, {"heap": "1"}), Choose(0, "random"))) == "1"
    assert engine.bots.free == 2
    assert not is_gone(worker)


@pytest.mark.usefixtures("patient")
async def test_closing_ends_the_workers_and_fails_open_questions(engine, note):
    running, worker = await occupy(engine, note)
    queued = asyncio.create_task(think(engine, moody()))
    await asyncio.sleep(0)
    await engine.bots.close()
    assert is_gone(worker)
    for question in running, queued:
        with pytest.raises(BotFailed, match="closed"):
            await question
    with pytest.raises(PoolFull):
        await think(engine, moody())


PARENT = """
import asyncio, sys
from tests.support.engine import engine_with, game
from turnhall_service.engine.protocol import Choose
toys, mood, note = sys.argv[1:]
async def main():
    async with engine_with(toys) as engine:
        await engine.think(*game("moody", 1, {"mood": mood, "note": note}), Choose(0, "best"))
asyncio.run(main())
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
        BotPool(None, workers, queue)
