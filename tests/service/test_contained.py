"""The guarantee "Contained", against a real server: what rules do harms only their own call."""

import json
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.request import Request, urlopen

import pytest

from tests.support import wild_game
from tests.support.engine import descendants, is_gone, worker_that_wrote
from tests.support.server import Server, eventually
from tests.support.service import GAMES, refused
from turnhall import Client, TurnhallError, bot, form
from turnhall_service.engine.worker_pool import MOST_SIDE_WORKERS

WILD = wild_game.__file__
NEVER = "3600"

CAUSES = dict.fromkeys(wild_game.STUCK, "did not return within 1 seconds") | {
    "segfault": "signal 11",
    "abort": "signal 6",
    "quit": "exit status 1",
    "hog": "limit on memory",
}
if sys.platform != "linux":
    del CAUSES["hog"]


class Table:
    def __init__(self, client, game, notes=None):
        self.client, self.notes = client, notes
        if notes:
            notes.mkdir()
        made = client.create_match(game, ["Ann"], options={"notes": str(notes)} if notes else {})
        self.id, self.token = made.match.id, made.tokens[0]

    def move(self, move):
        return self.client.make_move(self.id, move, token=self.token).match

    def look(self):
        return self.client.get_match(self.id, token=self.token).match


@pytest.fixture(scope="module")
def hurried(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hurried")
    server = Server(folder, "--plugin", WILD, "--rules-timeout", "1").start()
    yield server
    server.kill()


@pytest.fixture
def connect():
    clients = []

    def connect(server):
        clients.append(Client(server.address, retry_for=0, timeout=120))
        return clients[-1]

    yield connect
    for client in clients:
        client.close()


@pytest.fixture
def threads():
    pool = ThreadPoolExecutor(32)
    yield pool
    pool.shutdown(wait=False, cancel_futures=True)


def failures_of(server, table):
    return [line for line in server.logged("ruleset failed") if line["match"] == table.id]


@pytest.mark.parametrize("move", CAUSES)
def test_a_wild_move_fails_alone_with_its_stack_in_the_log_and_the_match_plays_on(
    hurried, connect, move
):
    client = connect(hurried)
    table, neighbour = Table(client, "wild"), Table(client, "wild")
    before = table.move("fine")
    neighbour.move("fine")
    with refused("RULESET_FAILED", "the match is unchanged"):
        table.move(move)
    [failure] = failures_of(hurried, table)
    assert CAUSES[move] in failure["cause"]
    assert "in misbehave" in failure["exception"]
    assert table.look() == before
    assert table.move("fine").board == neighbour.move("fine").board == "moves 2"


@pytest.mark.parametrize("move", ["loop", "stubborn loop", "regex", "sleep"])
def test_with_no_isolation_python_code_is_still_interrupted(start_server, connect, move):
    server = start_server("--plugin", WILD, "--isolate", "none", "--rules-timeout", "0.3")
    table = Table(connect(server), "wild")
    with refused("RULESET_FAILED"):
        table.move(move)
    assert "in misbehave" in failures_of(server, table)[0]["exception"]
    assert table.move("fine").revision == 2


@pytest.mark.parametrize(("isolate", "apart"), [("plugins", True), ("none", False)])
def test_isolate_says_where_a_plugin_runs(start_server, connect, tmp_path, isolate, apart):
    server = start_server("--plugin", WILD, "--isolate", isolate)
    Table(connect(server), "wild", tmp_path / "notes").move("fine")
    assert (worker_that_wrote(tmp_path / "notes" / "fine") != server.process.pid) == apart


@pytest.mark.parametrize(("isolate", "workers"), [("plugins", 0), ("all", 1)])
def test_the_built_in_games_are_isolated_only_on_request(start_server, connect, isolate, workers):
    server = start_server("--isolate", isolate)
    table = Table(connect(server), "planet-blue")
    assert table.move(table.look().legal_moves[0]).revision == 2
    template = 1
    assert len(descendants(server.process.pid)) == template + workers


def test_nobody_waits_for_rules_that_hang_however_often_they_are_made_to(
    start_server, connect, threads, tmp_path
):
    server = start_server("--plugin", WILD, "--plugin", GAMES, "--rules-timeout", NEVER)
    client = connect(server)
    healthy, other_plugin = Table(client, "wild"), Table(client, "count")
    healthy.move("fine")
    stuck = [Table(client, "wild", tmp_path / str(n)) for n in range(MOST_SIDE_WORKERS + 2)]
    calls = []
    for table in stuck:
        calls += [threads.submit(table.move, "sleep") for _ in range(3)]
        worker_that_wrote(table.notes / "sleep")
        healthy.move("fine")
        other_plugin.move("add 1")
    assert healthy.look().board == f"moves {len(stuck) + 1}"
    assert stuck[0].look().board == Table(client, "wild").look().board == "moves 0"
    assert urlopen(f"{server.http_url}/livez").status == 200
    assert not any(call.done() for call in calls)

    processes = descendants(server.process.pid)
    template, shared_workers = 1, 2
    assert len(processes) <= template + shared_workers + MOST_SIDE_WORKERS + 1
    assert server.stop() == 0
    assert "in misbehave" in server.logged("ruleset failed")[0]["exception"]
    eventually(lambda: all(map(is_gone, processes)))


def test_a_match_that_crashed_a_worker_no_longer_shares_one(hurried, connect, tmp_path):
    client = connect(hurried)
    table, neighbour = Table(client, "wild"), Table(client, "wild", tmp_path / "notes")
    workers = set()
    for _ in range(4):
        with refused("RULESET_FAILED"):
            table.move("segfault")
        neighbour.move("fine")
        workers.add(worker_that_wrote(neighbour.notes / "fine"))
    assert len(workers) == 1


def test_nor_does_another_match_that_is_sent_the_same_bad_move(hurried, connect, tmp_path):
    client = connect(hurried)
    neighbour, workers = Table(client, "wild", tmp_path / "notes"), set()
    for _ in range(4):
        with refused("RULESET_FAILED"):
            Table(client, "wild").move("abort")
        neighbour.move("fine")
        workers.add(worker_that_wrote(neighbour.notes / "fine"))
    assert len(workers) == 1
    with refused("UNREADABLE_MOVE", "no form"):
        neighbour.move(form("say", text="A form, too, can be compared with the bad moves."))


def test_copies_of_a_bad_move_that_wait_behind_it_fail_with_it(hurried, connect, threads):
    table = Table(connect(hurried), "wild")
    calls = [threads.submit(table.move, "sleep") for _ in range(20)]
    assert {call.exception().reason for call in calls} == {"RULESET_FAILED"}
    assert len(failures_of(hurried, table)) < 10


def test_a_caller_who_gave_up_on_a_hang_hears_of_it_from_its_repeat(hurried, connect):
    table = Table(connect(hurried), "wild")
    table.move("fine")
    sent = {"token": table.token, "request_id": "once"}
    with Client(hurried.address, retry_for=0, timeout=0.5) as hasty, pytest.raises(TurnhallError):
        hasty.make_move(table.id, "regex", **sent)
    eventually(lambda: failures_of(hurried, table))
    for runs in (1, 2):
        with refused("RULESET_FAILED"):
            table.client.make_move(table.id, "regex", **sent)
        assert len(failures_of(hurried, table)) == runs


def test_a_slow_move_is_still_made(start_server, connect, threads, tmp_path):
    client = connect(start_server("--plugin", WILD, "--rules-timeout", NEVER))
    slow, quick = Table(client, "wild", tmp_path / "notes"), Table(client, "wild")
    call = threads.submit(slow.move, "wait")
    worker_that_wrote(slow.notes / "wait")
    assert quick.move("fine").board == "moves 1"
    (slow.notes / "wait").unlink()
    assert call.result().board == "moves 1"
    assert slow.move("fine").board == "moves 2"


def test_a_move_whose_worker_is_killed_from_outside_is_made_by_another(
    start_server, connect, threads, tmp_path
):
    client = connect(start_server("--plugin", WILD, "--rules-timeout", NEVER))
    table = Table(client, "wild", tmp_path / "notes")
    call = threads.submit(table.move, "wait")
    os.kill(killed := worker_that_wrote(table.notes / "wait"), signal.SIGKILL)
    eventually(lambda: worker_that_wrote(table.notes / "wait") != killed)
    (table.notes / "wait").unlink()
    assert call.result().board == "moves 1"


def test_a_failure_in_a_cold_load_is_not_drift(start_server, connect, tmp_path):
    server = start_server("--plugin", WILD, "--rules-timeout", "1")
    table = Table(connect(server), "wild", tmp_path / "notes")
    table.move("fine")
    table.client = connect(server.restart())
    for order in ("raise", "loop"):
        (table.notes / "play").write_text(order)
        with refused("RULESET_FAILED"):
            table.look()
    assert len(table.client.list_updates(table.id).updates) == 2
    (table.notes / "play").unlink()
    assert table.move("fine").board == "moves 2"


def test_a_failure_to_start_does_not_cost_a_pool_its_table(start_server, connect, tmp_path):
    server = start_server("--plugin", WILD)

    def sit(name):
        options = {"notes": str(tmp_path)}
        return connect(server).quick_match("club", "wild", name, seats=2, options=options)

    ann = sit("Ann")
    server.restart()
    (tmp_path / "start").write_text("raise")
    with refused("RULESET_FAILED"):
        sit("Bo")
    (tmp_path / "start").unlink()
    assert sit("Bo").match.id == ann.match.id


@pytest.fixture
def editable(tmp_path):
    plugin = tmp_path / "editable.py"
    plugin.write_text(Path(GAMES).read_text())
    return plugin


def edit(plugin):
    plugin.write_text(plugin.read_text().replace('"add 1", "add 2", "roll"', '"add 7"'))


def test_workers_and_bots_keep_the_rules_that_the_server_loaded(start_server, connect, editable):
    server = start_server("--plugin", editable)
    edit(editable)
    client = connect(server)
    table = Table(client, "count")
    hint = client.suggest_move(table.id, "random", token=table.token).move
    assert hint.notation in ("add 1", "add 2", "roll")
    assert table.move(hint).revision == 3
    bots = client.create_match("count", [bot("random")] * 2, options={"goal": 9})
    assert list(client.watch_match(bots.match.id))[-1].match.outcome.reason == "goal"
    assert not server.logged("bot failed")


def test_a_failure_after_an_edit_quotes_the_rules_that_ran_and_says_to_restart(
    start_server, connect, editable
):
    server = start_server("--plugin", editable)
    editable.write_text("\n" * 7 + editable.read_text())
    with refused("RULESET_FAILED"):
        Table(connect(server), "faulty").move("raise")
    [failure] = server.logged("ruleset failed")
    assert 'raise KeyError(f"the deck' in failure["exception"]
    assert "restart to load them" in failure["cause"]


def kill_helpers(server):
    processes = descendants(server.process.pid)
    os.kill(processes[0], signal.SIGKILL)
    eventually(lambda: all(map(is_gone, processes)))


def test_play_goes_on_when_every_other_process_is_killed_but_never_with_other_rules(
    start_server, connect, editable
):
    server = start_server("--plugin", editable, "--plugin", WILD)
    client = connect(server)
    table, other = Table(client, "count"), Table(client, "wild")
    table.move("add 1")
    kill_helpers(server)
    assert table.move("add 1").board == "total 2"

    edit(editable)
    kill_helpers(server)
    with refused("RULESET_FAILED"):
        table.move("add 7")
    assert "has changed" in server.logged("plugin left out")[0]["problem"]
    assert other.move("fine").board == "moves 1"


def test_a_plugin_that_crashes_as_it_is_imported_is_left_out(start_server, connect, tmp_path):
    plugin = tmp_path / "crasher.py"
    plugin.write_text("import ctypes\n\ndef boom():\n    ctypes.string_at(0)\n\nboom()\n")
    server = start_server("--plugin", plugin, "--plugin", GAMES)
    [line] = server.logged("plugin left out")
    assert f"{plugin} failed to load" in line["problem"]
    assert "line 4 in boom" in line["exception"]
    assert Table(connect(server), "count").move("add 1").revision == 2


def test_a_games_own_messages_reach_json_though_the_server_never_imports_it(start_server):
    server = start_server("--isolate", "all")
    body = b'{"ruleset": "planet-blue", "players": [{"name": "Ann"}]}'
    url = f"{server.http_url}/turnhall.v1.GameService/CreateMatch"
    answer = json.load(urlopen(Request(url, body, {"content-type": "application/json"})))
    assert len(answer["match"]["view"]) > 1


def turnhall(*words, record=""):
    command = [sys.executable, "-m", "turnhall_service", *map(str, words)]
    flags = ["--plugin", WILD, "--rules-timeout", "0.5"]
    return subprocess.run([*command, *flags], input=record, capture_output=True, text=True)


@pytest.mark.parametrize("move", ["native loop", "segfault"])
def test_replay_reports_a_loop_or_a_crash_with_its_stack(move):
    result = turnhall("replay", "-", record=f"ruleset: wild\nseats: 1\nfine\n{move}\n")
    assert result.returncode == 1
    assert "line 4: the game's rules failed on this move" in result.stderr
    assert "in misbehave" in result.stderr


@pytest.mark.parametrize("order", ["native loop", "segfault", "raise"])
def test_verify_reports_a_loop_or_a_crash_and_goes_on(hurried, connect, tmp_path, order):
    client = connect(hurried)
    table = Table(client, "wild", tmp_path / "notes")
    table.move("fine")
    table.move("fine")
    (table.notes / "second play").write_text(order)
    result = turnhall("verify", "--store", hurried.store)
    (table.notes / "second play").unlink()
    assert result.returncode == 1
    assert result.stdout.startswith(f'{table.id}: in version 1 of wild, move 2, "fine"')
    assert result.stdout.endswith("matches replay as they were played.\n")
    assert "in misbehave" in result.stderr
