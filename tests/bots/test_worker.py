from dataclasses import replace

import pytest

from tests.bots import toy_games as toys
from turnhall_ruleset.hosting import Catalog
from turnhall_service.bots.question import Question
from turnhall_service.bots.worker import Thinker

NIM = Question("nim", "1", 2, {"heap": "7"}, "the-seed", (), 0, "search")


class CountingNim(toys.Nim):
    parsed = 0

    def parse(self, state, seat, text):
        self.parsed += 1
        return text


def after(*moves, **changes):
    played = tuple((number % 2, move) for number, move in enumerate(moves))
    return replace(NIM, moves=played, seat=len(moves) % 2, **changes)


@pytest.fixture
def thinker():
    return Thinker(Catalog(toys.turnhall_rulesets()))


def test_only_new_moves_are_replayed():
    nim = CountingNim()
    thinker = Thinker(Catalog([nim]))
    assert thinker.answer(after("1", "3")).notation == "3"
    assert thinker.answer(after("1", "3", "1")).notation == "2"
    assert nim.parsed == 3


def test_a_kept_position_is_not_used_after_a_takeback_or_with_other_options(thinker):
    questions = [after("2", "3"), after("3", "3"), after("3", "3", options={"heap": "9"})]
    assert [thinker.answer(question).notation for question in questions] == ["2", "1", "3"]


def test_each_question_gets_new_dice(thinker):
    question = Question("vast", "1", 1, {}, "the-seed", (), 0, "random")
    assert len({thinker.answer(question).notation for _ in range(5)}) > 1


@pytest.mark.parametrize(("cap", "given"), [(None, "0.5"), (0.1, "0.1"), (9, "0.5")])
def test_seconds_cap_the_bots_own_time(thinker, tmp_path, cap, given):
    options = {"note": str(tmp_path / "note")}
    thinker.answer(Question("moody", "1", 1, options, "the-seed", (), 0, "best", cap))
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
def test_a_bad_question_is_answered_with_its_cause(thinker, change, cause):
    assert cause in thinker.answer(replace(NIM, **change)).failure


def test_neither_a_failure_nor_a_question_shows_the_seed(thinker):
    options = {"mood": "raise", "words": "the-seed"}
    question = Question("moody", "1", 1, options, "the-seed", (), 0, "best")
    assert thinker.answer(question).failure.endswith("out of ideas [seed]")
    assert "the-seed" not in repr(question)
