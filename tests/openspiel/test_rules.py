import pytest

from tests.openspiel.tables import named, play, random_game, start
from turnhall_ruleset import Dice, IllegalMove, UnreadableMove


def test_white_is_seat_1_and_can_be_mated():
    game = start("chess")
    assert game.to_move == (1,)
    end = play(game, "f3", "e5", "g4", "Qh4")
    assert (end.notation, end.events) == ("Qh4#", ())
    assert (end.outcome.reason, named(end.outcome.text)) == ("checkmate", "Ann wins by checkmate.")
    assert end.sight(None).board.splitlines()[4] == " 4 . . . . . . P q"


def test_a_third_repetition_draws_at_once():
    assert play(start("chess"), *["Nf3", "Nf6", "Ng1", "Ng8"] * 2).outcome.draw


@pytest.mark.parametrize(
    ("name", "typed", "notation"),
    [
        ("chess", "g1f3", "Nf3"),
        ("chess", "E2-E4", "e4"),
        ("go", "D4", "B d4"),
        ("go", "pass", "B PASS"),
        ("tic_tac_toe", "0 2", "x(0,2)"),
        ("tic_tac_toe", "X(0,2)", "x(0,2)"),
        ("connect_four", "３", "x3"),
        ("checkers", "c3-b4", "c3b4"),
        ("amazons", "7,1", "X From (7, 1)"),
        ("nim", "4,2", "pile:4, take:2;"),
        ("goofspiel", "7", "[P0]Bid: 7"),
        ("blotto", "1 6 3", "[1,6,3]"),
        ("dots_and_boxes", "h,1,0", "P1(h,1,0)"),
        ("ultimate_tic_tac_toe", "4", "Choose local board 4"),
    ],
)
def test_a_move_is_read_as_people_type_it(name, typed, notation):
    assert play(start(name), typed).notation == notation


def test_a_backgammon_move_needs_no_action_number():
    game = start("backgammon")
    [seat] = game.to_move
    for notation in game.legal(seat).moves:
        typed = notation.partition(" - ")[2]
        assert game.play(seat, typed).sight(None) == game.play(seat, notation).sight(None)


@pytest.mark.parametrize(("name", "typed"), [("chess", "e5"), ("go", "z99"), ("oshi_zumo", "-1")])
def test_a_well_formed_move_that_is_not_allowed_is_illegal(name, typed):
    game = start(name)
    with pytest.raises(IllegalMove, match="none of your legal moves"):
        play(game, typed)


def test_an_illegal_action_never_reaches_openspiel():
    game = start("tic_tac_toe")
    with pytest.raises(IllegalMove):
        game.ruleset.play(game.state, 0, 10**6, Dice(""))


def test_nonsense_is_unreadable_and_gets_an_example():
    with pytest.raises(UnreadableMove, match=r"no move of Chess.*`Nf3`"):
        play(start("chess"), "horse to the middle")


def test_rolls_are_public_in_an_open_game_and_follow_the_seed():
    def rolls(seed):
        return [play(start("pig", seed=f"{seed}{n}"), "roll").events[0] for n in range(40)]

    assert rolls("a") == rolls("a") != rolls("b")
    assert {named(roll.text) for roll in rolls("a")} == {
        "Ann rolls 1 and loses the turn.",
        *(f"Ann rolls {face}." for face in range(2, 7)),
    }
    assert all(roll.to.includes(None) for roll in rolls("a"))


def test_a_solitaire_is_won_by_its_target_and_lost_otherwise():
    def end(target):
        return list(random_game(start("2048", max_tile=target)))[-1].outcome

    assert (end(64).reason, end(64).winners) == ("won", (0,))
    assert (end(2048).reason, end(2048).winners, end(2048).draw) == ("lost", (), False)
    assert end(2048).scores[0] > 0


@pytest.mark.parametrize(
    ("name", "options", "moves", "sentence"),
    [
        ("hex", {"board_size": 3}, "a1 c1 a2 c2 a3", "Ann wins."),
        ("dark_hex", {}, "a1 c1 a2 c2 a3", "Ann wins."),
        (
            "go",
            {"board_size": 5},
            "c3 pass pass",
            "Ann wins by 25 points to 7.5, with 7.5 of komi for White.",
        ),
        (
            "go",
            {"board_size": 5},
            "pass pass",
            "Bo wins by 7.5 points to 0, with 7.5 of komi for White.",
        ),
        ("nim", {}, "4,7 3,5 2,3 1,1", "Ann wins."),
        ("nim", {"is_misere": False}, "4,7 3,5 2,3 1,1", "Bo wins."),
        ("matrix_rps", {}, "rock paper", "Bo wins."),
        ("matrix_rps", {}, "rock rock", "The game is drawn."),
        ("oshi_zumo", {"coins": 5}, "3 2 2 2 0 1", "The game is drawn."),
        ("blotto", {}, "5,5,0 4,4,2", "Ann wins."),
    ],
)
def test_a_game_ends_as_its_rules_text_says(name, options, moves, sentence):
    assert named(play(start(name, **options), *moves.split()).outcome.text) == sentence


def test_sealed_moves_are_told_and_shown_by_name():
    end = play(start("matrix_rps"), "rock", "paper")
    assert [named(event.text) for event in end.events] == ["Bo plays Paper.", "Bo moves."]
    assert named(end.sight(None).board) == "Ann played Rock\nBo played Paper"


def test_players_who_share_a_win_share_first_place():
    outcome = play(start("blotto", 3), "10,0,0", "0,10,0", "5,5,0").outcome
    assert (named(outcome.text), outcome.ranks) == ("Ann and Bo win.", (1, 1, 3))


@pytest.mark.parametrize(
    ("name", "seed", "shown", "ranks"),
    [
        ("pig", "a", "Scores: 37 81 102", (3, 2, 1)),
        ("goofspiel", "a", "Points: 23 37 15", (2, 1, 3)),
        ("leduc_poker", "b", "Chips: 112 97 91", (1, 2, 3)),
    ],
)
def test_points_or_chips_rank_those_who_lost(name, seed, shown, ranks):
    *_, end = random_game(start(name, 3), seed)
    assert shown in end.sight(0).board
    assert end.outcome.ranks == ranks


def test_sixes_are_wild_in_liars_dice():
    game = start("liars_dice")
    six_and_one = game.with_state(game.state.retold([5, 0]))
    assert play(six_and_one, "2-1", "liar").outcome.winners == (0,)


def test_a_poker_board_is_in_words():
    game = start("leduc_poker")
    board = play(game.with_state(game.state.retold([5, 0])), "raise").sight(0).board
    assert board == "Your card: K♥\nPot: 4\nChips: 97 99\nFirst round: bet"


@pytest.mark.parametrize(("typed", "notation"), [("Bxc6", "Bxc6+"), ("bxc6", "bxc6")])
def test_letter_case_tells_a_bishop_from_a_pawn_even_without_the_check_mark(typed, notation):
    moves = ["b4", "d5", "b5", "Nc6", "g3", "d4", "Bg2", "e6", "h3", "Qd5", "h4", "Qf5", "h5", "b6"]
    assert play(start("chess"), *moves, typed).notation == notation


def test_the_go_board_is_a_grid_with_the_letters_that_moves_use():
    lines = play(start("go"), "j19").sight(None).board.splitlines()
    assert (lines[0][:22], lines[-1][:22]) == ("19 . . . . . . . . X .", "   a b c d e f g h j k")
