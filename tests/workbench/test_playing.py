"""What an author can do with a game that does not change."""

import re
import socket
import subprocess
import time

import pytest
from click.testing import CliRunner

from tests.support import tabletop
from tests.support.web import fetch
from tests.workbench.author import HEAP, TURNHALL, Author, matches, stones
from turnhall_service.cli import main


@pytest.fixture(scope="module")
def heap_bench(tmp_path_factory):
    author = Author(HEAP, folder=tmp_path_factory.mktemp("heap"))
    yield author
    author.stop()


@pytest.fixture
def heap(heap_bench):
    for seat in (0, 1):
        heap_bench.send("SetBot", seat=seat, bot="")
    heap_bench.send("Deal", game="heap")
    return heap_bench


def texts(state):
    return [step["text"] for step in state["steps"]]


def test_each_observer_gets_its_own_match_and_events(heap):
    state = heap.play(0, "TAKE 2")
    assert texts(state) == ["take 2"]
    assert [len(match.legal_moves) for match in matches(state)] == [0, 3, 0]
    assert [match.scene.zones[0].items[0].count for match in matches(state)] == [10] * 3
    heard = [[event["text"] for event in each["events"]] for each in state["observers"]]
    assert ["Well done." in events for events in heard] == [True, False, False]


def test_later_steps_stay_until_another_is_made(heap):
    for seat, count in [(0, 1), (1, 2), (0, 3)]:
        heap.play(seat, f"take {count}")
    assert stones(heap.send("GoTo", steps=1)) == 11
    assert "take at most 3" in heap.play(1, "take 9")["problems"][0]["text"]
    assert stones(heap.send("GoTo", steps=3)) == 6
    heap.send("GoTo", steps=1)
    assert texts(heap.play(1, "take 1")) == ["take 1", "take 1"]


def test_a_bot_plays_on_only_from_the_last_step(heap):
    heap.play(0, "take 1")
    heap.play(1, "take 1")
    heap.send("GoTo", steps=1)
    heap.send("SetBot", seat=1, bot="random")
    time.sleep(0.6)
    assert (heap.state()["at"], texts(heap.state())) == (1, ["take 1", "take 1"])
    heap.send("PlayOn")
    assert heap.until(lambda state: state["at"] == 2)["steps"][1]["seat"] == 1


def test_a_bot_stands_in_after_a_timeout_and_a_resignation_ends_the_game(heap):
    heap.send("Deal", game="heap", seats=3)
    heap.send("Act", text="timeout 0")
    assert heap.until(lambda state: state["at"] == 2)["steps"][1]["seat"] == 0
    assert heap.send("Act", text="resign 1")["outcome"] == "Seat 1 resigned, so Seat 2 wins."


@pytest.mark.parametrize(
    ("kind", "fields", "why"),
    [
        ("Deal", {"game": "heap", "seats": 9}, "2 to 3 players"),
        ("Deal", {"game": "heap", "options": {"stones": "0"}}, "stones"),
        ("Deal", {"game": "chess"}, "there is no ruleset"),
        ("Play", {"seat": 7, "move": ""}, "there is no seat 7"),
        ("Play", {"seat": 0, "move": ""}, "not your turn"),
        ("Play", {"seat": 1, "move": "/w=="}, "turnhall.v1.Move"),
        ("Act", {"text": "timer"}, "no timer is running"),
        ("SetBot", {"seat": 1, "bot": "deep"}, "has no bot"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(heap, kind, fields, why):
    heap.play(0, "take 1")
    state = heap.send(kind, **fields)
    assert why in state["problems"][0]["text"]
    assert (texts(state), stones(state)) == (["take 1"], 11)


def test_it_answers_only_its_own_page(heap):
    assert re.fullmatch(r"The workbench is at http://127\.0\.0\.1:\d+/\n", heap.first_line)
    deal = {"type": "Deal", "game": "heap"}
    assert heap.post(deal, origin=heap.url.rstrip("/")).status == 202
    assert heap.post({"type": "Explode"}).status == 400
    for origin in ("http://example.test", "http://127.0.0.1:1", "null"):
        assert heap.post(deal, origin=origin).status == 403
    for path in ("", "state", "record"):
        assert fetch(heap.url + path).status == 200
        assert fetch(heap.url + path, headers={"host": "example.test"}).status == 403


def test_the_record_of_a_position_with_a_timer_replays(dev, tmp_path):
    author = dev(tabletop.PLUGIN)
    night = author.send("Deal", game="werewolf", seats=7, seed="moon")
    assert night["timer"]
    assert [list(match.to_move) for match in matches(night)][-1] == []
    day = author.send("Act", text="timer")
    author.send("Act", text="resign 3")
    author.send("GoTo", steps=1)
    record = fetch(f"{author.url}record").body
    assert record.endswith(b"seed: moon\n\n!timer\n")
    assert list(tmp_path.iterdir()) == []
    replay = [*TURNHALL, "replay", "--plugin", str(tabletop.PLUGIN), "--seat", "2", "-"]
    printed = subprocess.run(replay, input=record, capture_output=True, check=True).stdout
    assert printed.decode().startswith(matches(day)[2].board)


def test_a_wrong_command_line_gets_a_sentence(monkeypatch):
    # The command sets this for its workers, and must not for later tests.
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")

    def output(*arguments):
        result = CliRunner().invoke(main, ["dev", *arguments])
        assert result.exit_code in (1, 2)
        return result.output

    assert 'there is no file "absent.py"' in output("absent.py")
    assert 'there is no ruleset "absent"' in output("absent")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--port" in output(str(HEAP), "--port", str(taken.getsockname()[1]))
