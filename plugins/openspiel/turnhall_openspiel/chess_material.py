"""Whether a side's pieces could ever mate, which decides a game whose other side is out of time."""

from turnhall_openspiel import boards


def can_mate(fen: str, white: bool) -> bool:
    """Judge by the pieces alone, and suppose that the rival plays as badly as it can."""
    own: list[str] = []
    rivals: set[str] = set()
    bishop_shades = set()
    for row, letters in enumerate(boards.chess_rows(fen)):
        for column, letter in enumerate(letters):
            if (piece := letter.lower()) in ".k":
                continue
            if letter.isupper() == white:
                own.append(piece)
            else:
                rivals.add(piece)
            if piece == "b":
                bishop_shades.add((row + column) % 2)
    # A minor piece mates only a king that one of its own men hems in, without ending the check.
    if own == ["n"]:
        return bool(rivals - {"q"})
    if set(own) == {"b"}:
        return len(bishop_shades) == 2 or bool(rivals & {"n", "p"})
    return bool(own)
