"""A name that runs right to left stands between isolates wherever it is printed."""

import pytest

from tests.terminal.running import piped
from turnhall import Match, Player
from turnhall_service.cli.terminal import wording

ALI, DANA = "علي 2", "דנה"


def isolate(name):
    return f"\u2068{name}\u2069"


def test_every_mention_in_a_match_is_isolated(play):
    lines = ["place 1-4", "draw", "decline", "resign"]
    printed = piped(*play, "starslide", f"\u202b{ALI}\u202c", isolate(DANA), lines=lines)
    assert f"{isolate(ALI)} played place 1-4." in printed
    assert f"{isolate(DANA)} asks for a draw" in printed
    for name in ALI, DANA:
        assert printed.count(name) == printed.count(isolate(name)) > 3
    assert "\u202b" not in printed
    assert "\\u20" not in printed


def test_the_prompt_and_the_clocks_isolate_a_name(terminal, play):
    dana = terminal(*play, "starslide", DANA, "Bo", "--clock", "10m")
    dana.ready()
    dana.see("\u2068", DANA, "\u2069", "as Blue>", "\u2068", DANA, "\u2069", "·")
    dana.press("\x04")
    assert "\\u20" not in dana.ends()


def test_marks_alone_are_no_name(play):
    assert "control code" in piped(*play, "starslide", "\u2068\u2069", status=2)


@pytest.mark.parametrize(
    ("names", "sentence", "shown"),
    [
        (["Ann", ""], "Ann wins.", "Ann wins."),
        (["علي", ALI], f"{ALI} and علي win.", f"{isolate(ALI)} and {isolate('علي')} win."),
        ([f"\u2069\u202b{DANA}"], f"\u2069\u202b{DANA} left.", f"{isolate(DANA)} left."),
        (["\u202eAnn"], "\u202eAnn left.", "Ann left."),
    ],
)
def test_no_mark_in_a_name_reaches_the_sentence_around_it(names, sentence, shown):
    assert wording.with_names_isolated(sentence, names) == shown


def test_a_name_that_is_cut_short_beside_a_clock_is_still_closed():
    match = Match(players=[Player(name=DANA * 10, time_left={"seconds": 61})])
    assert wording.clocks(match, 0) == f"{isolate((DANA * 10)[:20])} 1:01"
