import re
import sys

import pexpect
import pytest
from click.testing import CliRunner

from tests.bots import toy_games
from turnhall_service.cli import main

PLUGIN = ["--plugin", toy_games.__file__]


def run(line, *more):
    return CliRunner().invoke(main, ["arena", *line.split(), *more, *PLUGIN])


def report(line, *more):
    result = run(line, *more)
    assert result.exit_code == 0, result.output
    return result.stdout


def record(text, name):
    return tuple(
        map(int, re.search(rf"^{name} +(\d+) +(\d+) +(\d+) ", text, re.MULTILINE).groups())
    )


def untimed(text):
    return [line for line in text.splitlines() if not line.endswith(" s")]


def test_seats_rotate_so_that_a_won_opening_favours_neither_bot():
    text = report("nim search best -n 6 -o heap=5 --seconds 600")
    assert record(text, "search") == record(text, "best") == (3, 0, 3)
    assert (record(text, "0"), record(text, "1")) == ((6, 0, 0), (0, 0, 6))
    assert "50.0% (18.8% to 81.2%)" in text
    assert "First player's advantage: +1.00" in text
    assert "Endings: last 6." in text


def test_search_beats_random():
    won, _, lost = record(report("nim search random -n 20 --seed s --seconds 600"), "search")
    assert (won + lost, won >= 18) == (20, True)


def test_a_solitaire_is_played_over_many_deals():
    text = report("gamble random -n 60 --seed s")
    won, _, lost = record(text, "random")
    assert won + lost == 60
    assert min(won, lost) > 10
    assert "advantage" not in text


def test_a_seed_repeats_a_series_with_any_number_of_jobs():
    line = "nim random --seats 3 -n 30 --seed"
    assert untimed(report(line, "one")) == untimed(report(line, "one", "--jobs", "2"))
    assert untimed(report(line, "one"))[1:] != untimed(report(line, "two"))[1:]


def test_the_last_bot_fills_the_table():
    text = report("nim Search-Easy random --seats 3 -n 3")
    assert sum(record(text, name)[0] for name in ["search-easy", "random #1", "random #2"]) == 3


def test_a_simultaneous_game_has_no_first_player():
    assert "several seats begin at once" in report("penalty random -n 2")


def test_a_game_that_does_not_end_is_stopped_and_said_to_be():
    text = report("endless random -n 2 --most-moves 9")
    assert "Stopped after 9 moves and counted as drawn: 2." in text


def test_seconds_reach_the_games_own_bot(tmp_path):
    report("moody -n 1 --seconds 3", "-o", f"note={tmp_path / 'note'}")
    assert (tmp_path / "note").read_text().split()[1] == "3.0"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("whist", 'no ruleset "whist"'),
        ("nim clever", 'no bot "clever"; its bots are random, search-easy, search'),
        ("unfair search", "its bots are random, best"),
        ("gamble random random", "is for 1 player, not 2"),
        ("nim --seats 5", "is for 2 to 4 players, not 5"),
        ("nim best best best --seats 2", "3 bots are too many"),
        ("nim -o heap=0", "from 1 to 100"),
        ("nim -o heap", "true"),
        ("nim -o heap=1 -o heap=2", "given twice"),
        ("nim -o pile=1", 'no option "pile"'),
        ("nim -n 0", "--games"),
        ("nim --seconds nan", "--seconds"),
        ("nim --seed \x1b[2J", "no control codes"),
    ],
)
def test_bad_input_is_refused_with_its_cause(line, cause):
    result = run(line)
    assert result.exit_code == 2
    assert cause in result.stderr


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("moody -o mood=raise --seed s", "game 1, with the seed s-1, failed"),
        ("moody -o mood=crash -j 2 -n 1", "crashed the process"),
    ],
)
def test_a_faulty_bot_stops_the_series(line, cause):
    result = run(line)
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr


def test_a_terminal_shows_a_progress_bar(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    arguments = ["-m", "turnhall_service", "arena", "nim", "random", "-n", "7", *PLUGIN]
    with pexpect.spawn(sys.executable, arguments, encoding="utf-8", timeout=120) as terminal:
        terminal.expect("Playing.*7/7")
        terminal.expect("Endings")
