"""Rules that never return, or take the process with them, are reported with their place."""

import signal
import subprocess
import sys

import pytest

from tests.support import wild_game
from turnhall_ruleset.testing import CheckFailed, check


def run_check(*words):
    command = [sys.executable, "-m", "turnhall_service", "check", "--rules-timeout", "0.5", *words]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


@pytest.mark.parametrize("habit", ["loop", "stubborn loop", "regex", "sleep"])
def test_a_call_that_does_not_return_fails_the_check_with_the_moves_that_lead_to_it(habit):
    with pytest.raises(CheckFailed, match=r"did not return within 0\.2 seconds") as caught:
        check(wild_game.Wild(), options={"habit": habit}, rules_timeout=0.2)
    assert caught.value.check == "time"
    assert caught.value.record.split().count("fine") in (2, 3)


def test_the_alarm_of_whoever_called_is_given_back():
    handler, (_, interval) = signal.getsignal(signal.SIGALRM), signal.getitimer(signal.ITIMER_REAL)
    with pytest.raises(CheckFailed):
        check(wild_game.Wild(), options={"habit": "loop"}, rules_timeout=0.2)
    assert signal.getsignal(signal.SIGALRM) is handler
    left, interval_after = signal.getitimer(signal.ITIMER_REAL)
    assert (left > 1, interval_after) == (True, interval)


@pytest.mark.parametrize("habit", ["loop", "native loop", "segfault", "quit", "raise"])
def test_the_command_fails_and_shows_where_the_rules_were(habit):
    result = run_check("wild", "--plugin", wild_game.__file__, "--option", f"habit={habit}")
    assert result.returncode != 0
    assert "in misbehave" in result.stdout + result.stderr


def test_the_command_shows_the_authors_part_of_an_import_error(tmp_path):
    plugin = tmp_path / "broken.py"
    plugin.write_text("def deck():\n    return 1 / 0\n\nDECK = deck()\n")
    result = run_check("broken", "--plugin", plugin)
    assert f'File "{plugin}", line 2, in deck' in result.stderr
    assert "importlib" not in result.stderr
