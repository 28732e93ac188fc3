"""Users, challenges, chat and presence. Most run in this process, which is far quicker."""

import re
import shlex

import pytest
from click.testing import CliRunner

from tests.terminal.running import printed_command
from turnhall import AsyncClient, Client, MatchStatus, Player
from turnhall.v1.chat_pb2 import ChatMessage
from turnhall_service.cli import main
from turnhall_service.cli.terminal import wording
from turnhall_service.cli.terminal.screen import plain


@pytest.fixture
def run(server):
    def run(*arguments, key=None, lines=(), status=0):
        variables = {
            "TURNHALL_SERVER": server.address,
            "TURNHALL_CREDENTIAL": key,
            "TURNHALL_TOKEN": None,
        }
        typed = "".join(f"{line}\n" for line in lines)
        result = CliRunner().invoke(main, arguments, typed, variables, catch_exceptions=False)
        assert result.exit_code == status, result.output
        assert not key or key not in result.output
        return result.output

    return run


def key_in(printed):
    return shlex.split(re.search("export TURNHALL_CREDENTIAL=(.*)", printed)[1])[0]


def test_a_challenge_is_listed_accepted_and_played_by_credentials_alone(run, hall):
    ann, bo = key_in(run("play", "--guest", "Ann")), hall.create_guest("Bo")
    printed = run("play", "starslide", f"user:{bo.user.id}", key=ann, lines=["/say ready?"])
    assert "Waiting for Bo to accept the challenge" in printed
    assert re.search(r"The challenge expires in [67]d", printed)
    resume = printed_command(printed, "--resume")

    listed = run("play", "--mine", key=bo.key)
    assert re.search(r"starslide with Ann \(user:\S+\): You are challenged", listed)
    assert "--join or --decline" in run(*resume, key=bo.key, status=1)
    run(*printed_command(listed, "--join"), key=bo.key)

    assert "It is your turn" in run("play", "--mine", key=ann)
    assert "played place 1-4" in run(*resume, key=ann, lines=["place 1-4"])
    assert "played place 2-5" in run(*resume, key=bo.key, lines=["place 2-5"])
    assert [each.text for each in hall.list_messages(resume[-1]).messages] == ["ready?"]


def test_a_challenge_is_declined_or_withdrawn(run, hall):
    ann, bo = hall.create_guest("Ann"), hall.create_guest("Bo")
    challenge = "play", "starslide", f"user:{bo.user.id}"
    match_id = printed_command(run(*challenge, key=ann.key), "--resume")[-1]
    assert "declined" in run("play", "--decline", match_id, key=bo.key)
    assert hall.get_match(match_id).match.outcome.reason == "aborted"
    assert "withdrew" in run(*challenge, key=ann.key, lines=["/withdraw"])
    assert "You are challenged" not in run("play", "--mine", key=bo.key)


def test_a_link_makes_this_terminal_the_same_guest(run, server, hall):
    ann = hall.create_guest("Ann")
    with Client(server.address, user_credential=ann.key) as page:
        link = f"https://games.example/#/link/{page.create_link().code}"
    key = key_in(run("play", "--link", lines=[link]))
    assert f"user:{ann.user.id}" in run("play", "--mine", key=key)
    assert "TURNHALL_CREDENTIAL was refused" in run("play", "--mine", key=f"{key}x", status=1)


def test_without_a_credential_the_word_for_a_challenge_is_a_name(run):
    assert "user:x" in run("play", "starslide", "user:x", "Bo").splitlines()[0]


def test_a_script_chats_and_withdraws_an_offer(run):
    lines = ["say hello [bold]", "say", "withdraw", "place 1-4", "draw", "withdraw"]
    printed = run("play", "starslide", "Ann", "Bo", lines=lines)
    assert printed.count("[chat] Ann: hello [bold]") == 1
    assert "Put your message after the word" in printed
    assert "No offer of yours waits" in printed
    assert "Bo withdrew" in printed


def test_a_message_cannot_control_the_terminal_or_turn_the_line():
    line = plain(wording.chat_line(ChatMessage(name="\u202eAnn", text="\x1b[2J\u2069\nשלום"))).plain
    assert line == "[chat, watching] Ann: \u2068\\x1b[2J\\nשלום\u2069"


def test_a_player_sees_who_comes_speaks_and_goes(terminal, play, hall):
    made = hall.create_match("starslide", [Player(), "Bo"])
    match_id, token = made.match.id, made.tokens[1]
    ann = terminal(*play, "--join", match_id, "--name", "Ann")
    ann.see("Bo is not here.")
    watch = hall.watch_match(match_id, token=token)
    next(watch)
    ann.see("Bo is here.")
    hall.say(match_id, "good luck", token=token)
    ann.see("[chat] Bo: good luck")
    watch.close()
    ann.see("Bo has gone.")


@pytest.mark.parametrize("as_user", [False, True])
def test_a_quick_match_that_loses_its_seat_asks_for_another(
    run, hall, monkeypatch, as_user, request
):
    pool, asked, quick_match = request.node.name[-20:], [], AsyncClient.quick_match

    async def lose_the_first_seat(client, *arguments, **named):
        found = await quick_match(client, *arguments, **named)
        asked.append(named["while_present"])
        if len(asked) == 1:
            hall.leave_match(found.match.id, token=found.token)
        else:
            paired = hall.quick_match(pool, "starslide", "Bo").match
            assert paired.status == MatchStatus.MATCH_STATUS_PLAYING
        return found

    monkeypatch.setattr(AsyncClient, "quick_match", lose_the_first_seat)
    key = hall.create_guest("Ann").key if as_user else None
    printed = run("play", "starslide", "--quick", pool, key=key, lines=["place 1-4"])
    assert asked == [True, True]
    assert "Your seat was given up" in printed
    assert "played place 1-4" in printed
