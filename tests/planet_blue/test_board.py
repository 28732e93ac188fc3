"""The text board."""

from textwrap import dedent

from tests.planet_blue.tables import PLAYER, RULESET, SPECTATOR, play, start, with_deck

PICTURED = start(
    "GGBBGBB GGG",
    "tip c1 left, left intelligence 2, top green, top green, right climate, end, place green c2",
    "tip d1 right, left climate, right intelligence 0",
    "tip b1 right, right intelligence 1, top green, left drift 1, place green d2",
    "tip d2 left",
)


def test_a_board_shows_all_that_the_player_needs():
    assert play(PICTURED, "left transpiration, tip e1 left").sight(PLAYER).board == dedent("""\
        Turn 2, main phase. Score so far 17.

        Level 2      .        +       [G]    GGG:::*     +        .        .
        Level 1     [G]    :::GGG   BBB:::   :::BBB   GGG:::     [B]      [B]
                     a        b        c        d        e        f        g
        Aim          -        -        -       met       -        -        -
        [G] upright   GGG::: sideways, ::: brown   * needs water   + open cell

        Hand     1 card: [G]
        Deck     24 cards
        Unknown  12 green, 14 blue
        Water    1 needed, 4 held
        Bundle   4 water from 2 cards
        Now      resolve a contact of e1
        Contact  left intelligence N
        Contact  right flood N or right climate""")


def test_the_picture_in_the_rules_is_a_real_board():
    table = PICTURED.sight(SPECTATOR).board.split("\n\n")[1]
    assert f"```text\n{table}\n```" in RULESET.info.rules


def test_a_spectators_board_counts_the_hand_without_showing_it():
    assert "Hand     1 card\n" in PICTURED.sight(SPECTATOR).board


def test_a_long_pile_is_wrapped_under_its_label():
    board = with_deck(PICTURED, "GB" * 12).sight(PLAYER).board
    assert "[G]\n         [B] [G]" in board


def test_a_lost_game_says_why():
    board = start("GGGGGGG B", "tip a1 left, right drift 1").sight(PLAYER).board
    assert board.startswith("Game lost, with no room to place a card. No score.")
    assert board.endswith("Unplaced 1 card: [B]")


def test_every_piece_of_the_palette_is_on_the_board():
    assert all(piece in PICTURED.sight(PLAYER).board for piece in RULESET.info.palette)
