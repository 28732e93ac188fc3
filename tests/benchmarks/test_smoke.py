"""Every part runs at a tiny size. Only counts are checked, since speed depends on the machine."""

import json
import subprocess
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from benchmarks.__main__ import main
from benchmarks.paths import ROOT
from benchmarks.tables import Ratio, verdict
from tests.support import postgres
from tests.support.programs import need
from tests.support.server import Server

BRIEF = "--repeats 1 --warm 0 --seconds 0.1 --rate 100 --tables 2"


@pytest.fixture(scope="module")
def tools():
    need("go", "install Go 1.26 or later")
    need("npm", "install Node 20 or later")
    make = need("make", "apt-get install make")
    subprocess.run([make, "--file", "make/bench.mk", "bench-tools"], cwd=ROOT, check=True)


@pytest.fixture
def measure(tools, tmp_path):
    def run(command):
        """Return the raw figures and the printed report."""
        result = CliRunner().invoke(
            main, ["--out", tmp_path, *command.split()], catch_exceptions=False
        )
        assert result.exit_code == 0, result.output
        [saved] = tmp_path.glob("*.json")
        return json.loads(saved.read_text())["runs"], result.stdout

    return run


def test_every_kind_of_subject_is_played_and_charted(measure, tmp_path):
    postgres.programs()
    watchers = {
        "echo": 0,
        "echo-intake": 0,
        "peer-file": 2,
        "peer-memory-open": 2,
        "unary": 2,
        "stream": 2,
        "one-stream": 2,
        "isolated": 2,
        "replicas": 2,
        "planet-blue": 1,
    }
    subjects = " ".join(f"-s {name}" for name in watchers)
    runs, printed = measure(f"compare {subjects} {BRIEF} --latency-seconds 0.2")

    assert runs.keys() == watchers.keys()
    for name, [run] in runs.items():
        assert run["moves"] >= 2
        # Each of the two tables may have a move half delivered when a count is taken.
        assert abs(run["updates"] - watchers[name] * run["moves"]) <= 2 * watchers[name]
        # Ten moves at a table are more than a game of tic-tac-toe, so the next has begun.
        assert run.get("timed_moves") == (20 if watchers[name] else None)
    assert "stream / peer-file" in printed

    [saved], svg = tmp_path.glob("*.json"), tmp_path / "chart.svg"
    assert CliRunner().invoke(main, ["report", str(saved)]).stdout in printed
    assert CliRunner().invoke(main, ["chart", str(saved), str(svg)]).exit_code == 0
    assert {"Bare gRPC echo", "A gRPC stream for each player"} <= set(
        ElementTree.parse(svg).getroot().itertext()
    )
    assert "One round, on" in svg.read_text()


def test_a_running_server_is_played_on_and_a_refusal_fails_the_run(measure, tmp_path):
    server = Server(tmp_path).start()
    try:
        address = server.http_url.removeprefix("http://")
        command = f"compare --server {address} --pid {server.process.pid} {BRIEF}"
        runs, _ = measure(f"{command} --latency-seconds 0 -s starslide")
        lacking = CliRunner().invoke(main, [*command.split(), "-s", "websocket"])
    finally:
        server.kill()
    assert runs["starslide"][0]["moves"] >= 2
    assert lacking.exit_code == 1
    assert "there is no ruleset" in lacking.stderr


def test_both_sets_of_rules_play_whole_games(measure):
    pytest.importorskip("pyspiel", reason="pip install '.[openspiel]'")
    runs, _ = measure("rules --repeats 2 --seconds 0")
    assert [run["games"] for rounds in runs.values() for run in rounds] == [1] * 4
    assert 5 <= runs["python_tic_tac_toe"][0]["moves"] <= 9


def test_a_long_match_is_paged_taken_back_and_loaded(measure):
    runs, printed = measure("history --repeats 1 --moves 6 --takebacks 2")
    assert [run["revisions"] for [run] in runs.values()] == [1 + 6 + 4, 1 + 60 + 4]
    assert "long / short" in printed


def test_players_move_beside_a_heavy_caller(measure):
    runs, printed = measure("fair -c empty-players -c new-matches --seconds 0.5")
    assert [(run["moves"] >= 3, run["refused"]) for [run] in runs.values()] == [(True, 0)] * 2
    assert "The worst of refused is at most 0: met" in printed


def test_every_watcher_resumes(measure):
    runs, _ = measure("watchers --watchers 21 -s websocket -s plain-shared --seconds 0")
    counts = [(run["watchers"], run["resumed_and_updated"]) for [run] in runs.values()]
    assert counts == [(21, 21)] * 2


def test_moves_are_made_with_and_without_idle_users(measure):
    brief = "--repeats 1 --warm 0 --seconds 0.1 --tables 2"
    runs, printed = measure(f"users -s sqlite --users 21 --per-connection 2 {brief}")
    assert {name: run.get("users") for name, [run] in runs.items()} == {
        "sqlite": None,
        "sqlite with users": 21,
    }
    assert all(run["moves"] >= 2 for [run] in runs.values())
    assert "sqlite with users / sqlite" in printed


def test_the_same_matches_are_played_unrated_and_rated_and_leaderboards_are_read(measure):
    tiny = "--repeats 1 --tables 2 --matches 2 --few 10 --many 205 --calls 2"
    runs, printed = measure(f"results -s sqlite {tiny}")
    [unrated], [rated], [few], [many] = runs.values()
    assert unrated["matches"] == rated["matches"] == 4
    assert unrated["moves"] == rated["moves"] >= 4 * 5
    assert (unrated["events"], rated["events"]) == (0, rated["moves"] + 4 * 3)
    assert [(run["ranked"], run["listed"]) for run in (few, many)] == [(10, 10), (205, 50)]
    assert "sqlite rated / sqlite unrated" in printed
    assert "sqlite many / sqlite few" in printed


def test_copied_matches_are_listed_and_read(measure):
    runs, _ = measure(f"stored --few 10 --many 205 --calls 10 {BRIEF}")
    assert [(run["stored"], run["listed"]) for [run] in runs.values()] == [(10, 10), (205, 50)]


def test_bots_move_only_on_the_busy_server(measure):
    runs, _ = measure(f"bots --workers 1 {BRIEF}")
    assert runs["idle"][0]["bot_moves"] == 0 < runs["busy"][0]["bot_moves"]
    assert runs["busy"][0]["timed_moves"] == 10


def test_steady_play_goes_from_match_to_match(measure):
    samples = measure("steady --seconds 0 --tables 1")[0]["websocket"]
    assert len(samples) == 60
    assert sum(sample["matches"] for sample in samples) >= 6


def test_a_ratio_is_taken_within_each_round_and_judged_by_its_median():
    runs = {"ours": [{"x": 2}, {"x": 30}, {"x": 8}], "theirs": [{"x": 1}, {"x": 10}, {"x": 2}]}
    ratios = Ratio("x", "ours", "theirs").by_round(runs)
    assert ratios == [2, 3, 4]
    assert verdict(ratios, least=2) == "at least 2: met"
    assert verdict(ratios, least=2.5) == "at least 2.5: met, but not in every round"
    assert verdict(ratios, most=1.5) == "at most 1.5: MISSED"
