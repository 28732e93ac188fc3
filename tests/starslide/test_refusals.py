import pytest

from tests.starslide.playing import BLUE, ORANGE, arrange, play
from turnhall_ruleset import IllegalMove

EARLY = arrange((4,), (5,))
EARLY_BLOCKED = arrange((4,), (5,), centre=ORANGE)
RETURNING = arrange((4,), (5,), centre=BLUE)
CROWDED = arrange((10, 1, 7, 3, 5, 12), (6, 8, 9, 2, 11, 13), frozen=(12,), triple_freeze=True)
CROWDED_BLOCKED = arrange((2, 1, 7, 10, 5, 12), (6, 8, 9, 11, 13), centre=ORANGE)
NO_ROOM = arrange((2, 1, 3, 7, 12), (6, 8, 9, 10, 11, 13))


@pytest.mark.parametrize(
    ("game", "move", "reason"),
    [
        (EARLY, "place 4-1", "space 4 must be empty, but your own piece is on it"),
        (EARLY, "place 2-5", "space 5 must be empty, but Orange's piece is on it"),
        (EARLY, "place 1-2", "no line joins 1 to 2; 1 leads to 4, 7, 8 and 11"),
        (EARLY, "place 1-1", "no line joins 1 to 1"),
        (EARLY, "slide 4-1", 'you must place a piece while you can, as in "place 1-7"'),
        (EARLY, "block 4-10", "you must place a piece while you can"),
        (EARLY, "return 1", "you have no piece in the centre to return"),
        (EARLY_BLOCKED, "place 1-7", "the long line from 1 to 7 is closed while a piece is in"),
        (RETURNING, "place 1-7", 'must first return your piece from the centre, as in "return 1"'),
        (RETURNING, "return 5", "space 5 must be empty, but Orange's piece is on it"),
        (NO_ROOM, "place 4-5", "no usable line joins two empty spaces"),
        (CROWDED, "place 4-1", "you have no piece left in your hand"),
        (CROWDED, "slide 4-1", "there is no piece on 4"),
        (CROWDED, "slide 11-4", "the piece on 11 is Orange's, not yours"),
        (CROWDED, "slide 10-4", "the piece on 10 is under your marker"),
        (CROWDED, "slide 12-2", "the piece on 12 is frozen"),
        (CROWDED, "slide 3-4", "no line joins 3 to 4; 3 leads to 6, 9, 10 and 13"),
        (CROWDED, "slide 1-8", "space 8 must be empty, but Orange's piece is on it"),
        (CROWDED, "block 7-10", "a block needs a long line, and those from 7 lead to 1 and 13"),
        (CROWDED, "block 1-8", "needs your own pieces at both ends, and you have none on 8"),
        (CROWDED, "block 3-10", "the piece on 10 is under your marker"),
        (CROWDED, "block 10-3", "the piece on 10 is under your marker"),
        (CROWDED, "block 5-12", "the piece on 12 is frozen"),
        (CROWDED_BLOCKED, "slide 10-4", "the long line from 10 to 4 is closed"),
        (CROWDED_BLOCKED, "block 1-7", "you cannot block while Orange's piece is in the centre"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_illegal_move_is_refused_with_the_rule_that_it_breaks(game, move, reason):
    with pytest.raises(IllegalMove, match=reason):
        play(game, move)
