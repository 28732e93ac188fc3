"""`turnhall play` with the operator key, and its rated matches and daily deals."""

import re

import pytest

from tests.support.service import KEY
from tests.terminal.running import printed_command
from turnhall import Client, Settings
from turnhall_service.cli.terminal.operator_key import lobby_key
from turnhall_service.cli.terminal.server import ServerInfo


def test_the_key_opens_a_closed_lobby_and_is_not_used_in_the_match(run, hall, closed_server):
    game = "play", "starslide", "Ann", "Bo"
    assert "needs the operator key" in run(*game, status=1, TURNHALL_OPERATOR_KEY=None).stderr
    assert "key is wrong" in run(*game, "--operator-key", "another-key", status=1).stderr
    acted = closed_server.logged("operator acted")
    assert "Ann played place 1-4" in run(*game, lines=["place 1-4"]).stdout
    assert "Waiting for 1 more" in run("play", "starslide", "--quick", "closed").stdout
    assert "TURNHALL_CREDENTIAL=" in run("play", "--guest", "Ann", "--operator-key", KEY).stdout
    assert closed_server.logged("operator acted") == acted


def test_the_key_does_not_let_a_spectator_into_a_private_match(run, hall):
    made = hall.create_match("planet-blue", ["Ann"], settings=Settings(no_spectators=True))
    assert "spectators" in run("play", "--watch", made.match.id, status=1).stderr


def test_a_key_in_the_environment_does_not_trouble_a_server_that_has_none(run, server):
    printed = run("play", "starslide", lines=["place 1-4"], TURNHALL_SERVER=server.address)
    assert "played place 1-4" in printed.stdout
    refused = run("matches", "list", status=1, TURNHALL_SERVER=server.address)
    assert "this service has no operator key" in refused.stderr


def test_an_embedded_server_never_gets_the_key(closed_server):
    assert lobby_key(ServerInfo(closed_server.address, []), [KEY]) == KEY
    assert lobby_key(ServerInfo(closed_server.address, [], embedded=True), [KEY]) == ""


def test_a_rated_match_ends_with_each_rating_s_change(run, hall):
    ann, bo = ({"TURNHALL_CREDENTIAL": hall.create_guest(name).key} for name in ("Ann", "Bo"))
    assert "at least two seats" in run("play", "planet-blue", "--rated", status=1, **ann).stderr
    invitation = run("play", "starslide", "open", "--rated", **ann).stdout
    printed = run(*printed_command(invitation, "--join"), lines=["/resign", "/board"], **bo).stdout
    assert re.findall("Rating of .*", printed) == [
        "Rating of Ann: 1500 to 1605 (+105, provisional)",
        "Rating of Bo: 1500 to 1395 (-105, provisional)",
    ]


def test_a_rated_quick_match_meets_another(run, hall, closed_server):
    ann, bo = hall.create_guest("Ann"), hall.create_guest("Bo")
    with Client(closed_server.address, operator_key=KEY, user_credential=ann.key) as client:
        match = client.quick_match("rated", "starslide", settings=Settings(rated=True)).match
    run("play", "starslide", "--quick", "rated", "--rated", TURNHALL_CREDENTIAL=bo.key)
    assert hall.get_match(match.id).match.players[1].user_id == bo.user.id


def test_the_daily_deal_is_played_as_the_user(run, hall):
    ann = hall.create_guest("Ann")
    printed = run("play", "planet-blue", "--daily", TURNHALL_CREDENTIAL=ann.key).stdout
    assert "Your moves" in printed
    match = hall.get_match(printed_command(printed, "--resume")[-1]).match
    assert match.day
    assert match.players[0].user_id == ann.user.id


@pytest.mark.parametrize(
    ("flags", "variables", "status", "saying"),
    [
        (["--daily"], {}, 1, "--daily needs a credential"),
        (["--rated"], {}, 1, "--rated needs a credential"),
        (["--daily", "--seed", "7"], {}, 2, "--seed does not go with --daily"),
        (["--watch", "m", "--operator-key", KEY], {}, 2, "--operator-key does not go with"),
        (["--operator-key", KEY], {"TURNHALL_SERVER": None}, 2, "--operator-key needs --server"),
    ],
)
def test_a_flag_that_cannot_work_is_refused(run, flags, variables, status, saying):
    assert saying in run("play", "planet-blue", *flags, status=status, **variables).stderr
