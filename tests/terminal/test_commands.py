import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.terminal.running import TOYS, piped
from turnhall_service.cli import main
from turnhall_service.cli.commands import play as play_module
from turnhall_service.cli.terminal.interpreter import COMMANDS

MANUAL = (Path(__file__).parents[2] / "docs/terminal.md").read_text()


def test_rulesets_lists_the_same_games_here_as_on_a_server(server):
    here = piped("rulesets")
    assert re.search(r"^starslide +2 to 4 +StarSlide", here, re.MULTILINE)
    assert re.search(r"^planet-blue +1 ", here, re.MULTILINE)
    there = piped("rulesets", "--server", server.address)
    assert set(re.findall(r"^\S+", here, re.MULTILINE)) <= set(there.split())


def test_rules_shows_the_rules_options_and_bots():
    printed = piped("rules", "StarSlide")
    assert "Triple Freeze" in printed
    assert re.search(r"^triple_freeze +true, false +false", printed, re.MULTILINE)
    assert re.search(r"^random +Plays", printed, re.MULTILINE)


def test_a_plugin_s_descriptions_stay_text_even_where_only_ascii_can_be_shown():
    printed = piped("rules", "nasty", "--plugin", TOYS, PYTHONIOENCODING="ascii")
    assert "[bold red]x[/]" in printed
    assert "\x1b" not in printed


@pytest.mark.parametrize(
    ("arguments", "status", "complaint"),
    [
        ("rules chequers", 1, "the rulesets are .*starslide"),
        ("play chequers", 1, "the rulesets are .*starslide"),
        ("play", 2, "say which GAME to play: .*starslide"),
        ("play starslide -o colour=red", 1, "triple_freeze"),
        ("play starslide -o move_limit=5 -o move_limit=6", 2, "given twice"),
        ("play starslide bot:genius", 1, "random"),
        ("play starslide A B C D E", 1, "2 to 4"),
        ("play starslide A B C --seats 2", 2, "do not fit"),
        ("play starslide A B --name C", 2, "no seat left"),
        ("play starslide A\x1b[2J", 2, "control code"),
        ("play market -o Cy:colour=red", 2, "for nobody at this keyboard"),
        ("play market bot bot -o colour=red", 2, "for nobody at this keyboard"),
        ("play market Ann -o colour=red -o ann:colour=blue", 2, "given twice"),
        ("play market -o colour=pink", 1, "grey, red, blue"),
        ("play starslide --clock soon", 2, "such as 10m"),
        ("play starslide --clock 0", 2, "longer than zero"),
        ("play starslide --invite code", 2, "goes with --join"),
        ("play starslide --store x", 2, "without a server"),
        ("play --join x --watch y", 2, "--watch does not go with --join"),
        ("play --join x --seed y", 2, "--seed does not go with --join"),
        ("play --watch 00000000000000000000000000000000", 1, "no match"),
        ("play --resume x", 1, "needs your token"),
        ("play --mine", 1, "needs a credential in TURNHALL_CREDENTIAL"),
        ("play starslide --guest Ann", 2, "GAME does not go with --guest"),
        ("play --link", 1, "needs a link"),
        ("play starslide --server http://127.0.0.1", 2, "HOST:PORT"),
    ],
)
def test_a_mistake_is_named(server, arguments, status, complaint):
    variables = {"TURNHALL_SERVER": server.address, "TURNHALL_TOKEN": None}
    variables["TURNHALL_CREDENTIAL"] = None
    result = CliRunner().invoke(main, arguments.split(), env=variables)
    assert result.exit_code == status, result.output
    assert re.search(complaint, result.stderr)
    assert "\x1b" not in result.output


def test_joining_needs_a_server():
    result = CliRunner().invoke(main, ["play", "--join", "x"], env={"TURNHALL_SERVER": None})
    assert "--join needs --server" in result.stderr


def test_the_manual_names_every_flag_and_command():
    flags = [flag for each in play_module.command.params for flag in each.opts if flag[0] == "-"]
    words = flags + [command.word for command in COMMANDS]
    assert [word for word in words if not re.search(f"`{word}[` ]", MANUAL)] == []
