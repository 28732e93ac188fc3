"""One test for each rule. Short lines span 3 spaces and long ones 6, so 1 leads to 4, 11, 7, 8."""

import pytest

from tests.starslide.playing import BLUE, GREEN, ORANGE, arrange, legal, play, start, view
from turnhall_ruleset import BadOptions

# Only 4 is empty. Blue may slide there from 1 or 7, or block between those two.
CROWDED = (2, 1, 7, 3, 5, 12), (6, 8, 9, 10, 11, 13)

# After these, Orange returns to 3, and Blue is stuck.
BEFORE_A_FATAL_RETURN = (
    *("place 3-6", "place 10-4", "place 1-7", "place 5-12", "place 10-13", "place 11-8"),
    *("place 3-9", "place 5-11", "place 3-10", "place 2-5", "block 6-13", "place 3-6"),
    *("return 2", "block 11-4", "place 11-1"),
)


def owners(game):
    spaces = view(game).spaces
    return {space.number: space.piece.seat for space in spaces if space.HasField("piece")}


def frozen(game):
    return {space.number for space in view(game).spaces if space.piece.frozen}


def starting(prefix, game):
    return {move for move in legal(game) if move.startswith(prefix)}


@pytest.mark.parametrize(("seats", "hand"), [(2, 6), (3, 4), (4, 3)])
def test_the_board_starts_empty_and_twelve_pieces_are_shared_out(seats, hand):
    game = start(seats)
    assert owners(game) == {}
    assert [player.hand for player in view(game).players] == [hand] * seats


def test_turns_go_round_in_seat_order_from_seat_0():
    game, order = start(3), []
    for move in ("place 1-4", "place 2-5", "place 3-6", "place 7-10"):
        order += game.to_move
        game = play(game, move)
    assert order == [0, 1, 2, 0]


def test_a_space_has_two_short_lines_and_two_long_ones():
    assert starting("place 1-", start()) == {"place 1-4", "place 1-11", "place 1-7", "place 1-8"}


def test_the_steps_redraw_the_lines():
    moves = starting("place 1-", start(short_step=1, long_step=5))
    assert moves == {"place 1-2", "place 1-13", "place 1-6", "place 1-9"}


@pytest.mark.parametrize("long_step", [2, 3])
def test_short_lines_must_be_shorter_than_long_ones(long_step):
    with pytest.raises(BadOptions, match=rf"short_step \(3\) .* long_step \({long_step}\)"):
        start(long_step=long_step)


def test_a_placed_piece_leaves_the_hand_and_ends_on_the_target_under_the_marker():
    game = play(start(), "place 1-4")
    assert owners(game) == {4: BLUE}
    assert (view(game).players[BLUE].hand, view(game).players[BLUE].marker) == (5, 4)


def test_a_player_who_can_place_can_do_nothing_else():
    game = arrange((2, 1, 7), (3, 5, 6))
    assert legal(game) == starting("place", game) != set()


def test_a_player_with_pieces_in_hand_slides_when_no_line_joins_two_empty_spaces():
    game = arrange((2, 1, 3, 7, 12), (6, 8, 9, 10, 11, 13))
    assert view(game).players[BLUE].hand == 1
    assert legal(game) == {"slide 1-4", "slide 7-4", "slide 12-5", "block 1-7", "block 7-1"}


def test_a_slide_moves_the_piece_and_the_marker():
    game = play(arrange(*CROWDED), "slide 1-4")
    assert 1 not in owners(game)
    assert owners(game)[4] == BLUE
    assert view(game).players[BLUE].marker == 4


def test_the_piece_under_the_marker_neither_slides_nor_takes_part_in_a_block():
    game = arrange((1, 2, 7, 3, 5, 12), CROWDED[ORANGE])
    assert legal(game) == {"slide 7-4", "block 5-12", "block 12-5"}


def test_a_block_empties_its_origin_and_sends_the_other_piece_to_the_centre():
    game = play(arrange(*CROWDED), "block 1-7")
    assert 1 not in owners(game)
    assert owners(game)[7] == BLUE
    assert view(game).HasField("centre")
    assert view(game).centre == BLUE
    assert (view(game).players[BLUE].hand, view(game).players[BLUE].marker) == (0, 7)


def test_a_piece_in_the_centre_closes_the_long_lines_to_slides_and_blocks():
    # The long lines 8-1, 10-4 and 11-4 would also lead to the empty spaces.
    assert legal(play(arrange(*CROWDED), "block 1-7")) == {"slide 11-1"}


def test_a_piece_in_the_centre_closes_the_long_lines_to_places():
    blue, orange = (2, 3, 5, 6, 8), (9, 10, 11, 12, 13)
    assert starting("place 1-", arrange(blue, orange)) == {"place 1-4", "place 1-7"}
    assert starting("place 1-", arrange(blue, orange, centre=ORANGE)) == {"place 1-4"}


def test_a_piece_in_the_centre_must_return_and_may_go_to_any_empty_space():
    game = play(arrange(*CROWDED), "block 1-7", "slide 11-1")
    assert legal(game) == {"return 4", "return 11"}
    game = play(game, "return 11")
    assert not view(game).HasField("centre")
    assert owners(game)[11] == BLUE
    assert view(game).players[BLUE].marker == 11


def test_a_player_who_could_only_block_is_stuck_and_the_last_slider_wins():
    # Blue holds both ends of the long line 5-12, but nothing next to the empty space 4.
    game = arrange((2, 3, 5, 6, 9, 12), (1, 7, 8, 10, 11, 13))
    assert (game.outcome.reason, game.outcome.winners) == ("stuck", (ORANGE,))
    assert game.outcome.text == "Blue cannot slide. Orange made the last slide and wins."


def test_being_stuck_counts_only_on_ones_own_turn():
    # Green cannot reach the space that Blue leaves, but Orange moves first, and leaves another.
    game = play(arrange((2, 1, 3, 5), (6, 8, 11, 7), (9, 10, 12, 13)), "slide 1-4")
    assert game.outcome is None
    assert legal(play(game, "slide 7-1")) == {"slide 10-7", "slide 13-7"}


def test_a_return_is_no_slide_so_the_stuck_player_can_win():
    outcome = play(start(), *BEFORE_A_FATAL_RETURN, "return 3").outcome
    assert outcome.winners == (BLUE,)
    assert outcome.text == (
        "Blue cannot slide. Orange's return was not a slide, "
        "so Blue made the last slide and wins, though stuck."
    )


def test_with_more_players_a_fatal_return_gives_the_win_to_the_player_before_it():
    game = play(arrange((1, 4, 7), (2, 5, 6, 9), (8, 10, 11, 13), centre=BLUE), "return 3")
    assert game.outcome is None
    game = play(arrange((1, 12, 3), (2, 5, 6, 9), (8, 10, 11, 13), centre=BLUE), "return 7")
    assert game.outcome.winners == (GREEN,)
    assert "Blue's return was not a slide, so Green made the last slide" in game.outcome.text


def test_an_option_makes_a_return_count_as_a_slide():
    outcome = play(start(return_counts_as_slide=True), *BEFORE_A_FATAL_RETURN, "return 3").outcome
    assert outcome.winners == (ORANGE,)
    assert "A return counts as a slide" in outcome.text


def test_the_game_is_drawn_at_the_move_limit():
    game = play(start(move_limit=2), "place 1-4")
    assert game.outcome is None
    outcome = play(game, "place 2-5").outcome
    assert (outcome.reason, outcome.draw, outcome.winners) == ("move_limit", True, ())
    assert "limit of 2 moves" in outcome.text


def test_the_last_move_allowed_can_still_decide_the_game():
    outcome = play(start(move_limit=16), *BEFORE_A_FATAL_RETURN, "return 3").outcome
    assert (outcome.reason, outcome.winners) == ("stuck", (BLUE,))


def test_a_slide_freezes_a_rivals_piece_that_is_joined_to_three_of_ones_own():
    game = arrange((4, 11), (1,), triple_freeze=True)
    assert frozen(play(game, "place 10-7")) == {1}


def test_nothing_freezes_in_the_basic_game():
    assert frozen(play(arrange((4, 11), (1,)), "place 10-7")) == set()


def test_two_pieces_do_not_freeze_nor_do_three_of_different_players():
    assert frozen(play(arrange((4,), (1,), (11,), triple_freeze=True), "place 10-7")) == set()


def test_four_pieces_freeze_too():
    assert frozen(play(arrange((4, 11, 8), (1,), triple_freeze=True), "place 10-7")) == {1}


def test_the_piece_that_slid_must_be_one_of_the_three():
    assert frozen(play(arrange((4, 11, 7), (1,), triple_freeze=True), "place 2-5")) == set()


def test_a_player_does_not_freeze_their_own_piece():
    assert frozen(play(arrange((4, 11, 1), (2,), triple_freeze=True), "place 10-7")) == set()


def test_one_slide_freezes_every_piece_that_it_traps():
    game = arrange((4, 11, 3), (1,), (10,), triple_freeze=True)
    assert frozen(play(game, "place 13-7")) == {1, 10}


def test_ones_own_frozen_pieces_count_among_the_three():
    game = arrange((4, 11), (1,), frozen=(11,), triple_freeze=True)
    assert frozen(play(game, "place 10-7")) == {1, 11}


def test_closed_lines_count_towards_a_freeze():
    game = arrange((4, 8), (1,), centre=ORANGE, triple_freeze=True)
    assert frozen(play(game, "place 10-7")) == {1}


def test_a_block_freezes_but_the_space_that_it_leaves_does_not_count():
    # 10 is joined to 7, 3, 4 and 13. 4 is joined to 7, 1, 10 and 11.
    game = arrange((2, 1, 7, 3, 13, 11), (4, 10, 6, 8, 9, 12), triple_freeze=True)
    assert frozen(play(game, "block 1-7")) == {10}


@pytest.mark.parametrize("counts", [False, True])
def test_a_return_never_freezes(counts):
    game = arrange((4, 11), (1,), centre=BLUE, triple_freeze=True, return_counts_as_slide=counts)
    assert frozen(play(game, "return 7")) == set()


def test_a_frozen_piece_neither_slides_nor_takes_part_in_a_block():
    game = arrange(*CROWDED, frozen=(1,), triple_freeze=True)
    assert legal(game) == {"slide 7-4", "block 5-12", "block 12-5"}
