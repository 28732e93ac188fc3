import pytest

from tests.bots import toy_games as toys
from turnhall_ruleset.hosting import Catalog
from turnhall_service.engine.protocol import Choose, Deal, Request
from turnhall_service.engine.runner import Runner


def question(ruleset, seats, options, moves=(), seat=0, bot="best", seconds=None, version="1"):
    deal = Deal(repr((ruleset, options)), ruleset, version, seats, options, "the-seed")
    return Request(deal, b"", list(moves), Choose(seat, bot, seconds))


class CountingNim(toys.Nim):
    parsed = 0

    def parse(self, state, seat, text):
        self.parsed += 1
        return text


def after(*moves, **changes):
    played = [(number % 2, move) for number, move in enumerate(moves)]
    usual = {"ruleset": "nim", "options": {"heap": "7"}, "seat": len(moves) % 2, "bot": "search"}
    return question(seats=2, moves=played, **usual | changes)


@pytest.fixture(autouse=True)
def _no_pauses(monkeypatch):
    monkeypatch.setattr("turnhall_service.engine.runner.SLICE", 600)


@pytest.fixture
def runner():
    return Runner(Catalog(toys.turnhall_rulesets()))


def test_only_new_moves_are_replayed():
    nim = CountingNim()
    runner = Runner(Catalog([nim]))
    assert runner.answer(after("1", "3")).choice.notation == "3"
    assert runner.answer(after("1", "3", "1")).choice.notation == "2"
    assert nim.parsed == 3


def test_a_kept_position_is_not_used_after_a_takeback_or_with_other_options(runner):
    questions = [after("2", "3"), after("3", "3"), after("3", "3", options={"heap": "9"})]
    assert [runner.answer(each).choice.notation for each in questions] == ["2", "1", "3"]


def test_each_question_gets_new_dice(runner):
    asked = question("vast", 1, {}, bot="random")
    assert len({runner.answer(asked).choice.notation for _ in range(5)}) > 1


@pytest.mark.parametrize(("cap", "given"), [(None, "0.5"), (0.1, "0.1"), (9, "0.5")])
def test_seconds_cap_the_bots_own_time(runner, tmp_path, cap, given):
    runner.answer(question("moody", 1, {"note": str(tmp_path / "note")}, seconds=cap))
    assert (tmp_path / "note").read_text().split()[1] == given


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"bot": "clever"}, 'no bot "clever", only random, search-easy'),
        ({"ruleset": "whist"}, 'no ruleset "whist"'),
        ({"version": "9"}, "not installed"),
        ({"seat": 1}, "seat 1 is not to move"),
    ],
)
def test_a_bad_question_is_answered_with_its_cause(runner, change, cause):
    assert cause in runner.answer(after(**change)).obstacle.cause


def test_neither_a_failure_nor_a_question_shows_the_seed(runner):
    asked = question("moody", 1, {"mood": "raise", "words": "the-seed"})
    failure = runner.answer(asked).obstacle
    assert failure.cause.endswith("out of ideas [seed]")
    assert "the-seed" not in failure.traceback + repr(asked)


def test_the_states_of_the_longest_unused_matches_make_way():
    nim = CountingNim()
    runner = Runner(Catalog([nim]), most_states=10)
    for heap in [*range(7, 30), 29]:
        runner.answer(after("1", options={"heap": str(heap)}, bot="random"))
    assert nim.parsed == 23
    runner.answer(after("1", options={"heap": "7"}, bot="random"))
    assert nim.parsed == 24
