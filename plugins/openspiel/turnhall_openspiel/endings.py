"""Says why a game ended, which OpenSpiel does not. Each phrase follows "wins" or "is drawn"."""

import re
from collections.abc import Callable, Iterable
from itertools import product
from typing import TypeAlias

from turnhall_openspiel import boards
from turnhall_openspiel.position import Position

Ending: TypeAlias = Callable[[Position], str]

_FIFTY_MOVES = "by the rule of fifty moves"
_REPETITION = "by repetition"


def plain(position: Position) -> str:
    """For a game whose last board says it all."""
    return ""


def either(*, won: str = "", drawn: str) -> Ending:
    """For a game with one way to draw, and one to win."""
    return lambda position: drawn if _is_drawn(position) else won


def chess(position: Position) -> str:
    if not _is_drawn(position):
        return "by checkmate"
    if position.spiel.is_repetition_draw():
        return _REPETITION
    if not position.spiel.board().has_legal_moves():
        return "by stalemate"
    return _FIFTY_MOVES if _fifty_moves_passed(position) else "with too few pieces left to mate"


def antichess(position: Position) -> str:
    if _is_drawn(position):
        return _FIFTY_MOVES if _fifty_moves_passed(position) else _REPETITION
    colours = {letter.isupper() for letter in str(position.spiel).split()[0] if letter.isalpha()}
    return "by stalemate" if len(colours) == 2 else "by losing every piece"


def lines_of_action(position: Position) -> str:
    if not _is_drawn(position):
        return ""
    return _limit(position) if _is_at_limit(position) else _REPETITION


def go(position: Position) -> str:
    # Every komi on offer has a half point, so the count is never level.
    if _is_drawn(position):
        return _REPETITION
    black, white = _areas(boards.go_rows(str(position.spiel)))
    komi = float(position.options["komi"])
    count = f"{_count([black, white + komi], 'points')}, with {komi:g} of komi for White"
    return f"{count}, {_limit(position)}" if _is_at_limit(position) else count


def othello(position: Position) -> str:
    cells = str(position.spiel).split()
    return _count([cells.count("x"), cells.count("o")], "discs")


def dots_and_boxes(position: Position) -> str:
    return _count(map(str(position.spiel).count, "12"), "boxes")


def mancala(position: Position) -> str:
    # North's pits and store come first, and then South's store and pits.
    seeds = [int(number) for number in re.findall(r"\d+", str(position.spiel))]
    return _count([sum(seeds[:7]), sum(seeds[7:14])], "seeds")


def oware(position: Position) -> str:
    return _count(map(int, re.findall(r"score = (\d+)", str(position.spiel))), "seeds")


def points(position: Position) -> list[int]:
    """Read each seat's total from a board of Pig or Goofspiel."""
    [totals] = re.findall(r"^(?:Scores|Points): ([\d ]+)", str(position.spiel), re.MULTILINE)
    return [int(total) for total in totals.split()]


def _count(totals: Iterable[float], unit: str) -> str:
    most, fewest = sorted(totals, reverse=True)
    return f"at {most:g} {unit} each" if most == fewest else f"by {most:g} {unit} to {fewest:g}"


def _is_drawn(position: Position) -> bool:
    return not any(position.spiel.returns())


def _fifty_moves_passed(position: Position) -> bool:
    """A FEN's fifth field counts both sides' moves since a capture or a pawn's move."""
    return int(str(position.spiel).split()[4]) >= 100


def _is_at_limit(position: Position) -> bool:
    return len(position.history) >= int(position.spiel.get_game().max_game_length())


def _limit(position: Position) -> str:
    return f"at the limit of {len(position.history):,} moves"


def _areas(rows: list[str]) -> tuple[int, int]:
    """Count Black's and White's stones, and the empty points that reach only their colour."""
    points = {(y, x): rows[y][x] for y, x in product(range(len(rows)), repeat=2)}

    def reach(colour: str) -> set[tuple[int, int]]:
        edge = [point for point in points if points[point] == colour]
        reached = set(edge)
        while edge:
            y, x = edge.pop()
            for beside in (y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1):
                if points.get(beside) == "." and beside not in reached:
                    reached.add(beside)
                    edge.append(beside)
        return reached

    black, white = reach("X"), reach("O")
    return len(black - white), len(white - black)
