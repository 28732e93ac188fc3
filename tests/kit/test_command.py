import sys

import pexpect
import pytest
from click.testing import CliRunner

from turnhall_ruleset.hosting import catalog
from turnhall_service.cli import main

PLUGIN = """
from dataclasses import replace
from tests.kit.games import Cards, Nim, Signs
from turnhall_ruleset import hookimpl

class OldCards(Cards):
    def view(self, state, seat):
        return super().view(state, seat) | {"top": state.deck[0] if state.moves == 2 else 0}

class NewCards(Cards):
    info = replace(Cards.info, version="2")

class Broken(Nim):
    info = replace(Nim.info, id="broken")

    def view(self, state, seat):
        raise KeyError("\\x1b[2J")

@hookimpl
def turnhall_rulesets():
    return [%s]
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run a command where only these rulesets are installed."""
    monkeypatch.setattr(catalog, "entry_points", lambda group: [])

    def invoke(rulesets, *arguments):
        (tmp_path / "mine.py").write_text(PLUGIN % rulesets)
        return CliRunner().invoke(main, [*arguments, "--plugin", str(tmp_path / "mine.py")])

    return invoke


def test_every_version_is_checked_and_a_failures_record_replays(run, tmp_path):
    result = run("OldCards(), NewCards()", "check", "Cards", "--games", "1", "--seed", "my seed")
    assert result.exit_code == 1
    assert result.stdout.startswith("cards version 1 FAILED: [leaks]")
    assert result.stdout.endswith("cards version 2 passed: 1 game, 5 moves.\n1 of 2 passed.\n")

    record = result.stdout.partition("leads to it:")[2].partition("cards version 2")[0]
    (tmp_path / "record.txt").write_text(record)
    replayed = run("OldCards(), NewCards()", "replay", str(tmp_path / "record.txt"))
    assert replayed.exit_code == 0, replayed.output
    assert "moves: 2\n" in replayed.stdout


def test_all_checks_each_game_and_says_which_it_could_not_check_for_leaks(run):
    result = run("Nim(), Signs()", "check", "--all", "--games", "1", "--seats", "2")
    assert (result.exit_code, result.stderr) == (0, "")
    nim, signs, gap, total = result.stdout.splitlines()
    assert nim.startswith("nim version 1 passed")
    assert signs.startswith("signs version 1 passed")
    assert gap.startswith("  Not checked for leaks")
    assert total == "2 of 2 passed."


def test_a_quick_check_names_what_was_skipped(run):
    result = run("OldCards()", "check", "cards", "--quick", "--skip", "leaks", "--skip", "replay")
    assert (
        result.stdout == "cards version 1 passed: 4 games, 20 moves.\n  Skipped: replay, leaks.\n"
        "  This was a quick check, which can miss a rare fault.\n"
    )


def test_all_fails_if_a_plugin_does_not_load(run):
    result = run("Missing()", "check", "--all")
    assert result.exit_code == 1
    assert "failed to load: NameError" in result.stderr


def test_a_crash_shows_the_authors_own_line_and_no_control_code(run):
    result = run("Broken()", "check", "broken")
    assert 'mine.py", line 17, in view' in result.stdout
    assert "\x1b" not in result.stdout


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "name the games to check, or give --all"),
        (["nim", "--all"], "name the games to check, or give --all"),
        (["nym"], 'there is no ruleset "nym"; the rulesets are nim'),
        (["nim", "--seats", "9"], "Nim is for 2 players, not 9"),
        (["nim", "--option", "size"], 'Nim has no option "size"'),
        (["nim", "-o", "size=1", "-o", "size=2"], 'the option "size" is given twice'),
        (["nim", "--option", "size=1"], 'Nim has no option "size"'),
        (["nim", "--games", "0"], "--games"),
        (["nim", "--skip", "leak"], "'leak' is not one of 'errors', 'options'"),
    ],
)
def test_bad_arguments_are_named(run, arguments, words):
    result = run("Nim()", "check", *arguments)
    assert result.exit_code == 2
    assert words in result.stderr


def test_a_terminal_gets_a_progress_bar(tmp_path, request, monkeypatch):
    (tmp_path / "mine.py").write_text(PLUGIN % "Nim()")
    monkeypatch.setenv("TERM", "xterm")
    arguments = ["-m", "turnhall_service", "check", "nim", "--games", "1"]
    arguments += ["--plugin", str(tmp_path / "mine.py")]
    with pexpect.spawn(sys.executable, arguments, cwd=request.config.rootpath, timeout=120) as tty:
        tty.expect("100%")
        tty.expect("nim version 1 passed")
        tty.expect(pexpect.EOF)


@pytest.mark.parametrize(
    ("game", "saying"),
    [("Broken()", "starslide version 1 FAILED"), ("1 / 0", "failed to load: ZeroDivisionError")],
)
def test_an_installed_game_does_not_pass_in_place_of_the_file(tmp_path, game, saying):
    (copy := tmp_path / "copy.py").write_text(PLUGIN.replace('"broken"', '"starslide"') % game)
    few = ["--quick", "--seats", "2", "--games", "1", "--skip", "replay"]
    result = CliRunner().invoke(main, ["check", "starslide", *few, "--plugin", str(copy)])
    assert (result.exit_code, saying in result.output) == (1, True), result.output
