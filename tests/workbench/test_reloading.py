"""What happens when an author saves."""

import base64
import shutil
from pathlib import Path

import pytest

from tests.support.web import fetch
from tests.workbench.author import HEAP, Author, matches, stones
from turnhall.v1 import match_pb2

TAKING = 'count = int(move.removeprefix("take "))'


@pytest.fixture(scope="module")
def edited_bench(tmp_path_factory):
    folder = tmp_path_factory.mktemp("edited")
    author = Author(Path(shutil.copy(HEAP, folder)), "--rules-timeout", "3600", folder=folder)
    yield author
    assert author.stop() == (0, "")


@pytest.fixture
def author(edited_bench):
    """Tests share a process, as starting one takes longer than most of them do."""
    if (text := edited_bench.target.read_text()) != HEAP.read_text():
        edited_bench.edit(text, HEAP.read_text())
    edited_bench.send("Deal", game="heap")
    return edited_bench


def problem(state):
    [only] = state["problems"]
    return only["text"], only["traceback"]


def test_a_replay_stops_at_the_first_refused_move_and_goes_on_once_it_is_mended(author):
    for seat, count in [(0, 1), (1, 3), (0, 2)]:
        author.play(seat, f"take {count}")
    state = author.edit("MOST = 3", "MOST = 2")
    assert problem(state) == ("Step 2, take 3, no longer plays: take at most 2", "")
    assert (state["at"], stones(state)) == (1, 11)

    state = author.edit("MOST = 2", "MOST = = 4")
    assert state["status"] == "broken"
    assert "MOST = = 4" in problem(state)[1]
    assert author.post({"type": "PlayOn"}).status == 409

    state = author.edit("MOST = = 4", "MOST = 3")
    assert (state["problems"], state["at"], stones(state)) == ([], 3, 6)
    assert [path.name for path in author.target.parent.iterdir()] == ["heap.py"]


def test_a_move_that_raises_or_crashes_shows_where_and_is_made_once_it_can_be(author):
    author.edit(TAKING, "count = 1 / 0")
    text, traceback = problem(author.play(0, "take 2"))
    assert text.startswith("Step 1, take 2, failed")
    assert "count = 1 / 0" in traceback

    text, traceback = problem(author.edit("1 / 0", "__import__('os').abort()"))
    assert "crashed" in text
    assert "in play" in traceback

    assert stones(author.edit("count = __import__('os').abort()", TAKING)) == 10


def test_rules_that_loop_are_stopped_and_show_where(dev, tmp_path):
    looping = HEAP.read_text().replace('options["stones"]', "sum(range(10**15))")
    (file := tmp_path / "looping.py").write_text(looping)
    text, traceback = problem(dev(file, "--rules-timeout", "1").settled())
    assert text.startswith("The game does not start: the rules did not return")
    assert "in start" in traceback


def test_a_save_cuts_short_rules_that_loop(author, tmp_path):
    loop = f"open('{tmp_path}/looping', 'w').close(); count = sum(range(10**15))"
    author.edit(TAKING, loop)
    move = base64.b64encode(match_pb2.Move(notation="take 1").SerializeToString()).decode()
    author.post({"type": "Play", "seat": 0, "move": move})
    author.until(lambda _: (tmp_path / "looping").exists())
    assert author.edit(loop, TAKING)["problems"] == []


def test_a_scene_or_a_bot_that_raises_shows_its_traceback_and_play_goes_on(author):
    bad_bot = "def best_move(self, *_):\n        raise KeyError('no idea')\n\n    def view("
    author.edit("def view(", bad_bot)
    author.send("SetBot", seat=0, bot="best")
    assert "no idea" in problem(author.until(lambda state: state["problems"]))[1]
    author.send("SetBot", seat=0, bot="")

    author.edit('int(view["stones"])', 'view["pebbles"]')
    state = author.play(0, "take 1")
    assert "KeyError: 'pebbles'" in problem(state)[1]
    assert [match.HasField("scene") for match in matches(state)] == [False] * 3
    assert stones(state) == 11


def test_an_installed_game_is_found_though_broken_and_its_whole_package_is_watched(dev, tmp_path):
    (static := tmp_path / "my_heap" / "static").mkdir(parents=True)
    (picture := static / "stone.svg").write_text("<svg>grey</svg>")
    (sizes := static.parent / "sizes.py").write_text("MOST = three\n")
    rules = HEAP.read_text().replace("MOST = 3", "from my_heap.sizes import MOST")
    rules = rules.replace("hidden=False", f"hidden=False, static={str(static)!r}")
    (static.parent / "__init__.py").write_text(rules)
    (metadata := tmp_path / "my_heap-1.dist-info").mkdir()
    (metadata / "METADATA").write_text("Name: my_heap\nVersion: 1\n")
    (metadata / "entry_points.txt").write_text("[turnhall]\nmine = my_heap\n")

    author = dev("heap", PYTHONPATH=str(tmp_path))
    assert "NameError" in problem(author.settled())[1]
    mended = author.edit("three", "2", sizes)
    assert len(matches(mended)[0].legal_moves) == 2
    assert author.edit("grey", "pink", picture)["files"] != mended["files"]
    assert fetch(f"{author.url}games/heap/1/stone.svg").body == b"<svg>pink</svg>"
