from itertools import combinations

import pytest

from tests.starslide.playing import STARSLIDE, arrange, play, start


def board(game):
    return game.sight(None).board


def test_the_board_shows_pieces_markers_the_centre_and_where_each_space_leads():
    game = arrange((2, 1, 7, 3, 13, 11), (4, 10, 6, 8, 9, 12), triple_freeze=True)
    assert board(play(game, "block 1-7")).splitlines() == [
        "                     1                       space   short  closed free",
        "          13         ·          2             1  ·    4 11   7  8",
        "          (B)                  (B)            2 (B)   5 12   8  9  5",
        "    12                                3       3 (B)   6 13   9 10",
        "    (O)                              (B)      4 [O]   1  7  10 11  1",
        "                                              5  ·    2  8  11 12",
        " 11               centre                 4    6 (O)   3  9  12 13",
        " (B)                (B)                 [O]   7 [B]   4 10   1 13",
        "                                              8 (O)   5 11   1  2  5",
        "  10                                    5     9 (O)   6 12   2  3",
        "  *O*                                   ·    10 *O*   7 13   3  4",
        "         9                       6           11 (B)   1  8   4  5  1",
        "        (O)      8       7      (O)          12 (O)   2  9   5  6",
        "                (O)     [B]                  13 (B)   3 10   6  7",
        "",
        "  (B) Blue    0 in hand, 1 to return, marker on 7, slid last",
        "> (O) Orange  0 in hand, marker on 4, to move",
        "Moves: 1 of at most 200. Last: Blue, block 1-7.",
        "( ) piece  [ ] under its marker  * * frozen  free: empty and in reach",
    ]


@pytest.mark.parametrize(("short", "long"), list(combinations(range(1, 7), 2)))
def test_every_shape_of_board_lists_its_own_lines_within_78_columns(short, long):
    lines = board(start(4, short_step=short, long_step=long, move_limit=10_000)).splitlines()
    assert max(map(len, lines)) <= 78
    leads_to = [1 + short, 14 - short, 1 + long, 14 - long]
    assert lines[1].split()[-8:] == [*map(str, leads_to + sorted(leads_to))]


def test_the_board_says_who_is_stuck():
    lines = board(arrange((2, 3, 5, 6, 9, 12), (1, 7, 8, 10, 11, 13))).splitlines()
    assert "  (B) Blue    0 in hand, marker on 2, stuck" in lines
    assert not any("to move" in line for line in lines)


def test_each_seat_has_one_colour_for_its_name_and_all_its_pieces():
    info = STARSLIDE.info
    for name in info.seat_names:
        pieces = [f"({name[0]})", f"[{name[0]}]", f"*{name[0]}*"]
        assert {info.palette[piece] for piece in pieces} == {info.palette[name]}
    assert len(set(info.palette.values())) == 4
