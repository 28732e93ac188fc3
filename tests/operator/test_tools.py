"""`turnhall matches` and `turnhall users`, against a real server."""

import json
import re
import socket
import uuid

import pytest

from tests.support.service import KEY
from tests.terminal.running import Terminal
from turnhall import Client, NotFound, PermissionDenied, Player, Settings
from turnhall_service.cli.commands import matches

WRONG_KEY = "not-the-key-of-this-server"


def person(name):
    return Player(name=name, external_id=uuid.uuid4().hex)


def test_a_list_is_filtered_and_pages_by_itself_up_to_its_limit(run, hall, monkeypatch):
    monkeypatch.setattr(matches, "_LARGEST_PAGE", 2)
    ann, bo, room = person("Ann"), person("Bo"), {"room": uuid.uuid4().hex}
    tables = [[ann, bo], [bo, ann], [ann, None], ["Cy", "Di"]]
    ids = [hall.create_match("starslide", each, labels=room).match.id for each in tables]
    ids.append(hall.create_match("planet-blue", ["Cy"], labels=room).match.id)
    hall.create_match("starslide", [ann, bo])
    listing = "matches", "list", "--label", f"room={room['room']}"

    def listed(*flags):
        return [
            ids.index(each["id"]) for each in json.loads(run(*listing, "--json", *flags).stdout)
        ]

    assert listed() == [4, 3, 2, 1, 0]
    assert listed("--limit", "3") == [4, 3, 2]
    assert listed("--ruleset", "planet-blue") == [4]
    assert listed("--status", "waiting") == [2]
    assert listed("--player", ann.external_id) == [2, 1, 0]
    assert listed("--player-to-move", bo.external_id) == [1]
    assert listed("--status", "finished") == []
    assert "more than these 4" in run(*listing, "--limit", "4").stderr
    whole = run(*listing, "--limit", "5")
    assert not whole.stderr
    assert re.fullmatch(rf"{ids[0]}  starslide +playing .* Ann, Bo", whole.stdout.splitlines()[5])


def test_a_match_is_shown_aborted_and_deleted_by_a_script(run, hall):
    ann = person("[red]Ann")
    match_id = hall.create_match("starslide", [ann, "שרה"], labels={"a": "b"}).match.id
    shown = run("matches", "show", match_id).stdout
    assert re.search(rf"0 +\[red\]Ann +- +{ann.external_id} +to move", shown)
    assert "\u2068שרה\u2069" in shown
    assert hall.get_match(match_id).match.board.splitlines()[0] in shown
    as_json = run("matches", "show", match_id, "--json").stdout
    assert as_json.isascii()
    assert json.loads(as_json)["labels"] == {"a": "b"}

    aborted = json.loads(run("matches", "abort", match_id, "--json").stdout)
    assert (
        aborted["outcome"]["reason"] == hall.get_match(match_id).match.outcome.reason == "aborted"
    )
    assert "is deleted" in run("matches", "delete", match_id).stdout
    with pytest.raises(NotFound) as gone:
        hall.get_match(match_id)
    assert run("matches", "show", match_id, status=1).stderr == f"Error: {gone.value}\n"


def test_a_terminal_is_asked_before_anything_is_erased(closed_server, hall):
    match_id, guest = hall.create_match("planet-blue", ["Ann"]).match.id, hall.create_guest("Bo")
    spared_id = hall.create_guest("Cy").user.id
    where = {"TURNHALL_SERVER": closed_server.address, "TURNHALL_OPERATOR_KEY": KEY}
    agreed = Terminal("matches", "delete", match_id, **where)
    refused = Terminal("users", "forget", spared_id, **where)
    unasked = Terminal("users", "forget", guest.user.id, "--yes", **where)
    for terminal, answer, status in (agreed, "y", 0), (refused, "", 1):
        terminal.see("for good?")
        terminal.enter(answer)
        terminal.ends(status)
    assert "?" not in unasked.ends()
    assert hall.get_user(spared_id).user.name == "Cy"
    with pytest.raises(NotFound):
        hall.get_match(match_id)
    with pytest.raises(NotFound):
        hall.get_user(guest.user.id)


def test_a_user_is_shown_with_their_ratings_and_forgotten_by_external_id(run, hall):
    ann, bo = person("Ann"), person("Bo")
    match = hall.create_match("starslide", [ann, bo], settings=Settings(rated=True)).match
    hall.resign(match.id, as_seat=1)
    won = hall.list_rating_changes(match.id, wait=60).changes[0]
    shown = run("users", "show", won.user_id).stdout
    assert ann.external_id in shown
    assert re.search(rf"starslide +{won.rating:.0f} \(provisional\) +1 +1\n", shown)
    named = "--external-id", ann.external_id
    found = json.loads(run("users", "show", *named, "--json").stdout)
    assert (found["user"]["id"], found["rankings"][0]["rating"]) == (won.user_id, won.rating)

    assert "is forgotten" in run("users", "forget", *named).stdout
    assert "no such user" in run("users", "show", won.user_id, status=1).stderr


def test_a_ban_shuts_a_user_out_until_it_is_undone(run, hall, closed_server):
    guest = hall.create_guest("Ann")
    with Client(closed_server.address, user_credential=guest.key) as ann:
        banned = json.loads(run("users", "ban", guest.user.id, "--json").stdout)
        assert banned == {"id": guest.user.id, "banned": True}
        assert re.search("Banned +yes", run("users", "show", guest.user.id).stdout)
        with pytest.raises(PermissionDenied):
            ann.get_user()
        run("users", "ban", guest.user.id, "--undo")
        assert ann.get_user().user.name == "Ann"


@pytest.mark.parametrize("keys", [f"{KEY},{WRONG_KEY}", f"{WRONG_KEY}, {KEY}"])
def test_either_of_two_keys_will_do(run, hall, keys):
    match_id = hall.create_match("planet-blue", ["Ann"], settings=Settings(listed=False)).match.id
    assert match_id in run("matches", "list", TURNHALL_OPERATOR_KEY=keys).stdout
    assert (
        match_id
        in run("matches", "list", "--operator-key", keys, TURNHALL_OPERATOR_KEY=None).stdout
    )


@pytest.mark.parametrize(
    ("variables", "saying"),
    [
        ({"TURNHALL_OPERATOR_KEY": None}, "needs the server's operator key"),
        ({"TURNHALL_OPERATOR_KEY": WRONG_KEY}, "the operator key is wrong"),
        ({"TURNHALL_OPERATOR_KEY": f"{KEY}é"}, "holds a character"),
        ({"TURNHALL_SERVER": None}, "name the running server"),
    ],
)
def test_a_missing_or_wrong_key_or_server_is_one_sentence(run, variables, saying):
    [sentence] = run("matches", "list", status=1, **variables).output.splitlines()
    assert saying in sentence
    assert WRONG_KEY not in sentence


def test_an_unreachable_server_is_one_sentence(run):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{not_listening.getsockname()[1]}"
        [sentence] = run("matches", "list", "--server", address, status=1).output.splitlines()
    assert f"cannot reach a Turnhall server at {address}" in sentence


@pytest.mark.parametrize(
    ("arguments", "saying"),
    [
        (["matches", "list", "--player", ""], "it is empty"),
        (["matches", "list", "--label", "room"], "is not NAME=VALUE"),
        (["matches", "list", "--label", "a=1", "--label", "a=2"], "given twice"),
        (["matches", "show", "\x1b[2J"], "holds a control code"),
        (["users", "forget"], "name one user"),
        (["users", "ban", "id", "--external-id", "ann"], "name one user"),
    ],
)
def test_a_wrong_command_line_names_the_cause(run, arguments, saying):
    printed = run(*arguments, status=2).output
    assert saying in printed
    assert "\x1b" not in printed
