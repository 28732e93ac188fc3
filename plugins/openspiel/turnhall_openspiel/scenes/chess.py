"""Chess and antichess."""

import re
from collections.abc import Iterator

from turnhall_openspiel import boards
from turnhall_openspiel.position import Position, Steps
from turnhall_openspiel.scenes import parts
from turnhall_openspiel.scenes.parts import Moves, View
from turnhall_ruleset import Item, Scene, Tap, grid

_NAMES = {"K": "king", "Q": "queen", "R": "rook", "B": "bishop", "N": "knight", "P": "pawn"}
_PIECES = {
    letter: Item("piece", glyph, owner=seat, label=f"{colour} {_NAMES[letter.upper()]}")
    for seat, colour, letters, glyphs in [
        (0, "black", "kqrbnp", "♚♛♜♝♞♟"),
        (1, "white", "KQRBNP", "♔♕♖♗♘♙"),
    ]
    for letter, glyph in zip(letters, glyphs, strict=True)
}
# OpenSpiel numbers moves by the square that they leave. Antichess has three more promotions.
_CHESS_ACTIONS_A_SQUARE, _ANTICHESS_ACTIONS_A_SQUARE = 73, 76


def chess(view: View, seat: int | None, moves: Moves) -> Scene:
    return _scene(view, seat, moves, _CHESS_ACTIONS_A_SQUARE)


def antichess(view: View, seat: int | None, moves: Moves) -> Scene:
    return _scene(view, seat, moves, _ANTICHESS_ACTIONS_A_SQUARE)


def chess_steps(before: Position, notation: str, action: int) -> Steps:
    return _steps(str(before.spiel), notation, action, _CHESS_ACTIONS_A_SQUARE)


def antichess_steps(before: Position, notation: str, action: int) -> Steps:
    return _steps(str(before.spiel), notation, action, _ANTICHESS_ACTIONS_A_SQUARE)


def _scene(view: View, seat: int | None, moves: Moves, actions_a_square: int) -> Scene:
    fen = view["observation"]
    board = grid("chequers", parts.cells(boards.chess_rows(fen), _PIECES), flipped=seat == 0)
    taps = [
        tap
        for notation, action in moves.items()
        for tap in _taps(notation, _steps(fen, notation, action, actions_a_square))
    ]
    king = _PIECES["K" if _is_whites_turn(fen) else "k"]
    mated = view["last_move"].endswith("#")
    return Scene(
        [parts.with_origins(board, view)],
        taps,
        last_move=parts.stepped(view),
        winning=[place.id for place in board.places if mated and king in place.items],
        colours=parts.BLACK_FIRST,
    )


def _taps(notation: str, steps: Steps) -> Iterator[Tap]:
    start, end = steps[0]
    if len(steps) == 1:
        promotion = re.search("=(.)", notation)
        yield Tap(notation, [start, end], label=_NAMES[promotion[1]].title() if promotion else "")
        return
    # In Chess960 a castling king may go one square or none, so it can always go onto its rook.
    label = "Castle kingside" if end[0] == "g" else "Castle queenside"
    if abs(ord(start[0]) - ord(end[0])) > 1 and end != steps[1][0]:
        yield Tap(notation, [start, end], label=label)
    yield Tap(notation, [start, steps[1][0]], label=label)


def _steps(fen: str, notation: str, action: int, actions_a_square: int) -> Steps:
    if notation.startswith("O-O"):
        return _castling(fen, queenside=notation.startswith("O-O-O"))
    file, ranks_ahead = divmod(action // actions_a_square, 8)
    rank = 1 + ranks_ahead if _is_whites_turn(fen) else 8 - ranks_ahead
    return ((parts.square(file, rank), parts.squares(notation)[-1]),)


def _castling(fen: str, queenside: bool) -> Steps:
    """Return the king's step, and then the rook's."""
    white = _is_whites_turn(fen)
    rank, row = (1, boards.chess_rows(fen)[-1]) if white else (8, boards.chess_rows(fen)[0])
    king = row.index("K" if white else "k")
    side = range(king) if queenside else range(7, king, -1)
    rooks = [file for file in side if row[file] == ("R" if white else "r")]
    # The FEN names the rook's file, unless the rook is the outermost.
    rights = [letter.lower() for letter in fen.split()[2] if letter.isupper() == white]
    rook = next((file for file in rooks if "abcdefgh"[file] in rights), rooks[0])
    king_to, rook_to = "cd" if queenside else "gf"
    return (
        (parts.square(king, rank), f"{king_to}{rank}"),
        (parts.square(rook, rank), f"{rook_to}{rank}"),
    )


def _is_whites_turn(fen: str) -> bool:
    return fen.split()[1] == "w"
