import pytest

from turnhall_ruleset import AmbiguousMove, UnreadableMove
from turnhall_ruleset.hosting.spelling import closest, tidy

MOVES = ["place 1-4", "place 14", "bxc4", "Bxc4", "bid 1", "bid -1", "O-O", "Qh4#"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *(
            (typed, "place 1-4")
            for typed in (
                "PLACE 1-4",
                "  place\t1-4\n",
                "place 1 4",
                "place 1 - 4",
                "place 1–4",
                "place 1−4",
                "place\u00a01-4",
                "\ufeffplace 1-4\u200b",
                "ｐｌａｃｅ\u3000１－４",
                "place １ー４",
            )
        ),
        ("Place 14", "place 14"),
        ("bxc4 ", "bxc4"),
        (" Bxc4", "Bxc4"),
        ("BID -1", "bid -1"),
        ("bid −1", "bid -1"),
        ("BID 1", "bid 1"),
        ("o-o", "O-O"),
        ("qh4#", "Qh4#"),
        ("place 4-1", None),
        ("place", None),
    ],
)
def test_a_move_is_read_as_people_type_it(typed, meant):
    assert closest(tidy(typed), MOVES) == meant


def test_text_that_could_be_two_moves_is_refused_with_both():
    with pytest.raises(AmbiguousMove, match='"BXC4" could be any of bxc4, Bxc4'):
        closest("BXC4", MOVES)


@pytest.mark.parametrize("typed", ["bid-1", "BID - 1"])
def test_a_dash_that_may_be_a_sign_is_ambiguous_where_both_moves_are_legal(typed):
    with pytest.raises(AmbiguousMove, match="bid 1, bid -1"):
        closest(typed, MOVES)
    assert closest(typed, ["bid 1", "bid 2"]) == "bid 1"


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("", "empty"),
        (" \u200b\t", "empty"),
        ("x" * 501, "at most 500 characters"),
        ("go\x1b[2J", r'"go\x1b[2J" holds a control code'),
        ("go\u202eog", r'"go\u202eog" holds a control code'),
        ("bid 2²", 'write the number "2²" in plain digits'),
        ("bid 1½", "plain digits"),
        ("place ①④", "plain digits"),
        ("\ud800", "control code"),
    ],
)
def test_what_can_be_no_move_is_refused_in_printable_words(typed, words):
    with pytest.raises(UnreadableMove) as caught:
        tidy(typed)
    assert words in str(caught.value)
    assert str(caught.value).isprintable()
