"""Reads a chess move in algebraic notation, short or long. Whatever is written must be true."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from turnhall_openspiel.boards import chess_rows

_FIGURINES = str.maketrans("♔♕♖♗♘♙♚♛♜♝♞♟×", "KQRBNPKQRBNPx", "\ufe0e\ufe0f")
# A move number, checks and comments say nothing of which move it is.
_DECORATED = re.compile(r"""["'`(\[]?(?:\d* ?\.+ ?)?(?P<move>\w.*?)[ +#!?.,;"'`)\]]*""")
_CASTLING = re.compile(r"[o0](?:[- ]?[o0]){1,2}", re.IGNORECASE)
_AFTER_THE_PIECE = re.compile(
    r"(?P<file>[a-h])?(?P<rank>[1-8])? ?(?:(?P<capture>[x:])|->|[-→,/])? ?(?P<target>[a-h] ?[1-8])"
    r"(?: ?[=/(]? ?(?P<promotion>[kqrbn]))?(?P<en_passant>\+? ?e\.? ?p)?"
)
_STANDARD = re.compile(
    r"(?P<piece>[KQRBN])?.*(?P<target>[a-h][1-8])(?:=(?P<promotion>[KQRBN]))?[+#]?"
)


@dataclass(frozen=True, kw_only=True)
class _Description:
    """What a text says of a move, in lower case. An empty part is one that it leaves open."""

    piece: str
    file: str
    rank: str
    target: str
    promotion: str
    capture: bool
    en_passant: bool


def matches(spiel: Any, actions: Mapping[str, int], text: str) -> list[str]:
    """Return the notations that the text fits."""
    move = _undecorated(text)
    if _CASTLING.fullmatch(move):
        wanted = "-".join("O" * len(re.sub("[- ]", "", move)))
        return [notation for notation in actions if notation.rstrip("+#") == wanted]
    descriptions = list(_descriptions(move))
    return [
        notation
        for notation, action in actions.items()
        if any(_fits(description, spiel, notation, action) for description in descriptions)
    ]


def is_well_formed(text: str) -> bool:
    move = _undecorated(text)
    return bool(_CASTLING.fullmatch(move) or any(_descriptions(move)))


def _undecorated(text: str) -> str:
    found = _DECORATED.fullmatch(text.translate(_FIGURINES))
    return found["move"] if found else ""


def _descriptions(text: str) -> Iterator[_Description]:
    """Yield each way to read the text. There can be two, since b is a bishop and a file."""
    first, lower = text[:1], text.lower()
    if first.lower() in "kqrbnp" and (found := _AFTER_THE_PIECE.fullmatch(lower[1:].lstrip())):
        a_pawn_could = found["capture"] and not found["file"] and found["target"][0] in "ac"
        a_square = found["rank"] and not found["file"]
        if not (first == "b" and (a_pawn_could or a_square)):
            yield _described(first.lower(), found)
    if found := _AFTER_THE_PIECE.fullmatch(lower):
        # In a text that is all in capitals, B tells nothing.
        a_bishop = first == "B" and found["file"] and text[found.start("target")].islower()
        if not a_bishop and (found["file"] or not found["rank"]):
            yield _described("" if found["rank"] else "p", found)


def _described(piece: str, found: re.Match[str]) -> _Description:
    file, rank, target = found["file"] or "", found["rank"] or "", found["target"].replace(" ", "")
    capture = bool(found["capture"] or found["en_passant"])
    if piece == "p" and not rank:
        # A pawn's file is named only when it captures: ed5 is exd5, but d5 never is.
        capture = capture or bool(file)
        file = file or ("" if capture else target[0])
    return _Description(
        piece=piece,
        file=file,
        rank=rank,
        target=target,
        promotion=found["promotion"] or "",
        capture=capture,
        en_passant=bool(found["en_passant"]),
    )


def _fits(said: _Description, spiel: Any, notation: str, action: int) -> bool:
    standard = _STANDARD.fullmatch(notation)
    if standard is None:
        return _fits_castling(said, spiel, action)
    piece, promotion = (standard["piece"] or "p").lower(), (standard["promotion"] or "").lower()
    if said.target != standard["target"] or said.piece not in ("", piece):
        return False
    if said.promotion not in ("", promotion) or (said.capture and "x" not in notation):
        return False
    before, after = _pieces(spiel), _pieces(spiel.child(action))
    if said.en_passant and said.target in before:
        return False
    # Two squares are emptied by a capture en passant, and one of them is the rival's.
    white = after[said.target].isupper()
    [origin] = [square for square in before.keys() - after if before[square].isupper() == white]
    return said.file in ("", origin[0]) and said.rank in ("", origin[1])


def _fits_castling(said: _Description, spiel: Any, action: int) -> bool:
    """The king moves onto its rook, or two or more squares. One step is a king's plain move."""
    import pyspiel

    if said.piece not in ("", "k") or said.capture or said.promotion:
        return False
    board = spiel.board()
    move = pyspiel.chess.action_to_move(action, board)
    squares = [move.to_lan(True, board)]
    if abs(move.from_square.x - move.to_square.x) > 1:
        squares.append(move.to_lan(False, board))
    return said.file + said.rank + said.target in squares


def _pieces(spiel: Any) -> dict[str, str]:
    """Return the letter on each square that is taken."""
    return {
        f"{file}{rank}": letter
        for rank, row in zip(range(8, 0, -1), chess_rows(str(spiel)), strict=True)
        for file, letter in zip("abcdefgh", row, strict=True)
        if letter != "."
    }
