import pytest

from tests.starslide.playing import BLUE, STARSLIDE, arrange, play, start
from turnhall_ruleset import IllegalMove, UnreadableMove


def read(text, game=None):
    return STARSLIDE.parse((game or start()).state, BLUE, text).notation


@pytest.mark.parametrize(
    "text",
    [
        *("place 1-11", "PLACE 1-11", " Place  1   11 ", "place 1 - 11", "place 1–11"),
        *("place 1 to 11", "place1-11", "place 01-11", "ｐｌａｃｅ　１－１１", "1 11", "1-11"),
    ],
)
def test_a_move_is_read_as_people_type_it(text):
    assert read(text) == "place 1-11"


def test_spaces_alone_mean_the_action_that_fits_them():
    game = arrange((2, 1, 7, 3, 5, 12), (6, 8, 9, 10, 11, 13))
    assert [read(text, game) for text in ("1 4", "1 7", "4 1", "11")] == [
        "slide 1-4",
        "block 1-7",
        "place 4-1",
        "return 11",
    ]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", 'a move looks like "place 1-4"'),
        ("jump 1-4", "a move looks like"),
        ("place", "a move looks like"),
        ("place 1-4-7", "a move looks like"),
        ("place 1-" + "9" * 5000, "a move looks like"),
        ("place 1-14", "there is no space 14; the spaces are 1 to 13"),
        ("slide 0-3", "there is no space 0"),
        ("return 0-3", "there is no space 0"),
        ("return 99", "there is no space 99"),
        ("place 4", "a place names an origin and a target"),
        ("place 14", "there is no space 14"),
        ("return 1-4", "a return names only its target"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_no_move_at_all_is_unreadable(text, reason):
    with pytest.raises(UnreadableMove, match=reason):
        read(text)


def test_a_move_that_breaks_a_rule_is_readable_but_illegal():
    assert read("Place 1 2") == "place 1-2"
    with pytest.raises(IllegalMove):
        play(start(), "Place 1 2")
