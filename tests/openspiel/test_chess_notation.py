"""Chess moves as people write them: each is the move that it says, or is refused."""

import re
from itertools import islice

import pytest

from tests.openspiel.tables import play, pyspiel, random_game, start
from turnhall_ruleset import AmbiguousMove, IllegalMove, UnreadableMove

MAY_CASTLE = "e4 e5 Nf3 Nc6 Bc4 Bc5"
EN_PASSANT = "e4 a6 e5 d5"
MAY_PROMOTE = "a4 b5 axb5 a6 bxa6 Bb7 axb7 Nc6"
TWO_KNIGHTS = "d4 d5 Nf3 Nf6"
ONLY_THE_PAWN = "b4 c5"
ONLY_THE_BISHOP = "e3 c5 d4 Nc6 Bb5 a6"
BOTH = "b4 d5 b5 Nc6 g3 d4 Bg2 e6 h3 Qd5 h4 Qf5 h5 b6"


def after(opening):
    return play(start("chess"), *opening.split())


@pytest.mark.parametrize(
    ("opening", "notation", "spellings"),
    [
        ("", "Nc3", ["♘c3", "♞c3", "♘\ufe0fc3", "Nb1-c3", "Nbc3", "N1c3", "nc3", "NC3", "b1c3"]),
        ("", "c3", ["♙c3", "Pc3", "C3", "c2 c3", "c2→c3"]),
        ("", "d4", ["1. d4", "1.d4", "d4!?", "`d4`", "(d4)"]),
        ("", "b4", ["B4", "b2b4", "B2B4"]),
        ("d4", "d5", ["1... d5", "1…d5", "...d5"]),
        ("e4 d5", "exd5", ["e4xd5", "e4d5", "ed5", "e:d5", "e×d5", "Exd5"]),
        ("Nf3 e5", "Nxe5", ["Ne5", "Nf3-e5", "♘xe5"]),
        ("e4 e5", "Bc4", ["bc4", "♗c4", "Bf1c4"]),
        (EN_PASSANT, "exd6", ["exd6 e.p.", "exd6ep", "e5d6"]),
        (MAY_CASTLE, "O-O", ["0-0", "o-o", "OO", "0–0", "4. 0-0", "e1g1", "e1h1", "Ke1-g1"]),
        (MAY_PROMOTE, "bxa8=N", ["bxa8N", "b7a8n", "bxa8(N)", "bxa8=♘"]),
        (TWO_KNIGHTS, "Nbd2", ["N1d2", "b1d2", "♘bd2"]),
        (ONLY_THE_PAWN, "bxc5", ["BXC5", "♙xc5"]),
        (BOTH, "Bxc6+", ["Bxc6", "Bc6", "♗xc6"]),
    ],
)
def test_a_move_is_played_however_it_is_spelt(opening, notation, spellings):
    game = after(opening)
    assert {typed: play(game, typed).notation for typed in spellings} == dict.fromkeys(
        spellings, notation
    )


@pytest.mark.parametrize(
    ("opening", "typed"),
    [
        (ONLY_THE_PAWN, "Bxc5"),
        (ONLY_THE_PAWN, "Bc5"),
        (ONLY_THE_PAWN, "♗xc5"),
        (ONLY_THE_PAWN, "c5"),
        (ONLY_THE_BISHOP, "bxc6"),
        ("", "♗c3"),
        ("", "bb4"),
        ("", "Nxc3"),
        ("", "Ngc3"),
        ("", "Bb1-c3"),
        ("", "e4=Q"),
        ("", "0-0"),
        ("e4 d5", "exd5 e.p."),
        (MAY_CASTLE, "0-0-0"),
        (MAY_CASTLE, "Kg1"),
    ],
)
def test_a_move_of_which_any_part_is_untrue_is_illegal(opening, typed):
    with pytest.raises(IllegalMove, match="none of your legal moves"):
        play(after(opening), typed)


def test_a_refusal_lists_first_the_moves_to_the_same_square():
    with pytest.raises(IllegalMove, match="which are bxc5; "):
        play(after(ONLY_THE_PAWN), "Bxc5")


@pytest.mark.parametrize(
    ("opening", "typed", "candidates"),
    [
        (TWO_KNIGHTS, "Nd2", {"Nbd2", "Nfd2"}),
        (BOTH, "BXC6", {"bxc6", "Bxc6+"}),
        (BOTH, "bc6", {"bxc6", "Bxc6+"}),
        (MAY_PROMOTE, "b8", {"b8=Q", "b8=R", "b8=B", "b8=N"}),
    ],
)
def test_an_ambiguous_move_is_refused_with_all_that_it_could_be(opening, typed, candidates):
    with pytest.raises(AmbiguousMove, match="ambiguous") as caught:
        play(after(opening), typed)
    assert set(str(caught.value).partition("could be ")[2].split(" or ")) == candidates


@pytest.mark.parametrize("typed", ["♠c3", "🐴c3", "Sc3", "@c3", "-c3", "c3♠", "c4<-c2", "2c3", "N"])
def test_a_symbol_that_chess_does_not_have_is_unreadable(typed):
    with pytest.raises(UnreadableMove, match="no move of Chess"):
        play(after(""), typed)


def test_in_chess960_one_step_moves_the_king_and_moving_onto_the_rook_castles():
    game = play(start("chess", seed="21", chess960=True), "Nh3", "a6")
    assert [play(game, typed).notation for typed in ("f1g1", "f1h1")] == ["Kg1", "O-O"]


def test_antichess_is_read_in_the_same_way():
    game = start("antichess")
    assert [play(game, typed).notation for typed in ("d2d3", "♘c3")] == ["d3", "Nc3"]
    assert play(game, "e2e4", "d7-d5", "e4d5").notation == "exd5"


@pytest.mark.parametrize("seed", "abcd")
def test_every_move_is_read_from_the_squares_that_openspiel_gives_for_it(seed):
    for game in islice(random_game(start("chess", seed=seed, chess960=True), seed), 0, 200, 3):
        board = game.state.spiel.board()
        for seat in game.to_move:
            for action in game.legal(seat).moves.values():
                squares = pyspiel.chess.action_to_move(action, board).to_lan(True, board)
                assert game.ruleset.parse(game.state, seat, squares) == action


@pytest.mark.parametrize("name", ["chess", "antichess"])
def test_a_move_of_an_earlier_position_is_never_played_by_another_piece_or_to_another_square(name):
    def gist(notation):
        return re.fullmatch(r"([KQRBN]?).*([a-h][1-8](?:=.)?|O)[+#]?", notation).groups()

    seen, played = {}, 0
    for game in islice(random_game(start(name)), 60):
        for seat in game.to_move:
            for typed in seen.keys() - game.legal(seat).moves:
                try:
                    action = game.ruleset.parse(game.state, seat, typed)
                except (IllegalMove, AmbiguousMove):
                    continue
                played += 1
                assert gist(game.write(seat, action)) == gist(typed)
            seen |= game.legal(seat).moves
    assert played > 5
