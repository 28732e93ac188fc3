import pickle
import subprocess
import sys
import threading
from dataclasses import replace

import pytest

from tests.kit.games import Cards, Heap, Nim, failure
from turnhall_ruleset import BadOptions, Choice, Flag, Number, Step, Text
from turnhall_ruleset.hosting import Game, RulesetFault
from turnhall_ruleset.hosting.records import read_record
from turnhall_ruleset.testing import NotChecked, check


class Varied(Nim):
    """Notes the set-up of each game that is played."""

    info = replace(
        Nim.info,
        max_seats=5,
        options=[
            Number("least", 3, low=1, high=9),
            Number("most", 6, low=4, high=9),
            Flag("fast", True),
            Choice("colour", "red", ["red", "green", "blue"]),
            Text("motto", "onward", examples=["ever upward"]),
        ],
    )

    def __init__(self):
        self.played = []

    def start(self, seats, options, dice):
        if options["least"] > options["most"]:
            raise BadOptions("least must not pass most")
        self._last = {"seats": seats, **options}
        return Step(Heap(1))

    def play(self, state, seat, move, dice):
        self.played.append(self._last)
        return super().play(state, seat, move, dice)

    def values(self, name):
        return {setup[name] for setup in self.played}


def test_every_seat_count_and_every_edge_of_every_option_is_played():
    game = Varied()
    report = check(game, games=1)
    assert game.values("seats") == {2, 3, 4, 5}
    assert game.values("least") == {1, 3, 9}
    assert game.values("most") == {4, 6, 9}
    assert game.values("fast") == {True, False}
    assert game.values("colour") == {"red", "green", "blue"}
    assert game.values("motto") == {"onward", "ever upward"}
    assert report.refused == (
        "2 seats, least=9: least must not pass most",
        "5 seats, least=9: least must not pass most",
    )
    assert "Refused to start with 2 seats, least=9" in str(report)


def test_seats_and_options_can_be_held_while_the_rest_vary():
    game = Varied()
    check(game, games=30, seats=3, options={"Fast": False, "most": 9})
    assert (game.values("seats"), game.values("fast"), game.values("most")) == ({3}, {False}, {9})
    assert game.values("least") > {1, 3, 9}


def test_the_report_counts_games_and_moves_and_progress_reaches_its_end():
    steps = []
    report = check(Varied(), games=40, options={"least": 1}, progress=lambda *at: steps.append(at))
    assert (report.ruleset, report.version, report.games, report.moves) == ("nim", "1", 40, 40)
    assert steps == [(done, 41) for done in range(42)]


class CannotShowThreeStones(Nim):
    def view(self, state, seat):
        return {"stones": 1 / (state.stones - 3)}


def test_a_failure_holds_a_record_that_leads_to_the_fault():
    found = failure(CannotShowThreeStones())
    record = read_record(found.record)
    game = Game.start(CannotShowThreeStones(), record.seats, {}, record.seed)
    for line in record.lines:
        game = game.play(line.seat, line.text)
    with pytest.raises(RulesetFault):
        game.sight(None)
    assert isinstance(found, AssertionError)
    assert isinstance(found.__cause__, ZeroDivisionError)
    assert found.record.strip() in str(found)
    assert str(pickle.loads(pickle.dumps(found))) == str(found)


def test_a_seed_fixes_the_games():
    records = [failure(CannotShowThreeStones(), seed=seed).record for seed in ("a", "a", "b")]
    assert records[0] == records[1] != records[2]


class CannotShowThreeThrees(Nim):
    def start(self, seats, options, dice):
        return Step(Heap(1000))

    def play(self, state, seat, move, dice):
        step = super().play(state, seat, move, dice)
        marks = (getattr(state, "marks", "") + str(move))[-3:]
        vars(step.state)["marks"] = marks
        return step

    def view(self, state, seat):
        assert getattr(state, "marks", "") != "333"
        return super().view(state, seat)


@pytest.mark.parametrize("seed", "abcde")
def test_a_record_is_cut_down_to_the_moves_that_matter(seed):
    record = read_record(failure(CannotShowThreeThrees(), seed=seed).record)
    assert [line.text for line in record.lines] == ["3", "3", "3"]


@pytest.mark.parametrize(
    ("ruleset", "settings", "error", "words"),
    [
        (Nim, {}, TypeError, "needs an instance"),
        (Nim(), {"games": 0}, ValueError, "at least 1"),
        (Nim(), {"skip": ["leak"]}, ValueError, 'no check "leak"; the checks are errors, .*undo'),
        (Nim(), {"seats": 3}, BadOptions, "for 2 players, not 3"),
        (Nim(), {"options": {"size": 1}}, BadOptions, 'no option "size"'),
    ],
)
def test_a_wrong_argument_is_named(ruleset, settings, error, words):
    with pytest.raises(error, match=words):
        check(ruleset, **settings)


class HasThreeFaults(Nim):
    def parse(self, state, seat, text):
        return int(text)

    def board(self, view):
        return "\x1b[31m"

    def view(self, state, seat):
        return {"stones": state.stones, "you": seat}


def test_every_check_that_fails_is_reported_once_with_its_own_record_and_cause():
    found = failure(HasThreeFaults(), games=2)
    failures = {each.check: each for each in (found, *found.others)}
    assert [found.check, *(other.check for other in found.others)] == [
        "openness",
        "packing",
        "refusals",
    ]
    assert isinstance(failures["refusals"].__cause__, ValueError)
    assert all(each.reason in str(found) and each.record for each in failures.values())
    assert str(pickle.loads(pickle.dumps(found))) == str(found)


def test_a_skipped_check_does_not_fail_or_hide_the_others_and_is_named_in_the_report():
    found = failure(HasThreeFaults(), games=1, skip=["openness", "packing", "replay"])
    assert (found.check, found.others) == ("refusals", ())
    report = check(HasThreeFaults(), games=1, skip=["replay", "packing", "refusals", "openness"])
    assert report.skipped == ("refusals", "packing", "replay", "openness")
    assert str(report).endswith("  Skipped: refusals, packing, replay, openness.")


def test_a_game_that_skips_the_check_for_leaks_is_not_said_to_be_checked_for_them():
    assert not check(Cards(), games=1, skip=["leaks", "replay"]).leaks_checked


def test_a_game_that_a_skipped_fault_stops_is_reported_as_unchecked():
    class Blind(Nim):
        def view(self, state, seat):
            raise KeyError

    with pytest.warns(NotChecked, match="a skipped check stopped 2 of the games"):
        assert check(Blind(), games=2, skip="errors").games == 0


def test_a_quick_check_plays_the_fewest_and_most_seats_and_every_edge():
    game = Varied()
    assert check(game, quick=True, skip=["replay"]).games == 10
    assert game.values("seats") == {2, 5}
    assert game.values("colour") == {"red", "green", "blue"}


class HoldsALock(Nim):
    def __init__(self):
        self.lock = threading.Lock()


def test_a_ruleset_that_cannot_be_pickled_is_built_again_in_the_other_process():
    assert check(HoldsALock(), games=1).unchecked == ()


def test_the_kit_says_so_if_no_other_process_can_load_the_ruleset():
    class Local(Nim):
        pass

    with pytest.warns(NotChecked, match="Not checked for replay in another process"):
        report = check(Local(), games=1)
    assert report.leaks_checked


SCRIPT = """
import sys
from turnhall_ruleset import *
from turnhall_ruleset.testing import check

class Once(Ruleset):
    info = Info(id="once", title="Once", min_seats=1, max_seats=1, hidden=False)
    def start(self, seats, options, dice): print("A plugin may print."); return Step(0)
    def to_move(self, state): return [0]
    def legal_moves(self, state, seat): return ["go"]
    def view(self, state, seat): return {}
    def outcome(self, state): return Outcome(reason="gone") if state else None
    def play(self, state, seat, move, dice):
        if move != "go":
            raise IllegalMove("say go")
        return Step(1)

if %s:
    print(check(Once(), games=1), "pytest" in sys.modules)
"""


@pytest.mark.parametrize(
    ("condition", "ending"),
    [
        ('__name__ == "__main__"', "once version 1 passed: 1 game, 1 move. False\n"),
        ("True", 'under `if __name__ == "__main__":`). False\n'),
    ],
)
def test_a_script_can_check_its_own_game_without_pytest(tmp_path, condition, ending):
    script = tmp_path / "script.py"
    script.write_text(SCRIPT % condition)
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True)
    assert done.stdout.endswith(ending)
