"""Draws the observations that are hard for a person to read, or that lack coordinates."""

import re
from collections.abc import Iterable, Sequence
from string import ascii_lowercase


def nothing(observation: str) -> str:
    return ""


def chess(fen: str) -> str:
    return _grid(chess_rows(fen), range(8, 0, -1), ascii_lowercase)


def chess_rows(fen: str) -> list[str]:
    return re.sub(r"\d", lambda gap: "." * int(gap[0]), fen.split()[0]).split("/")


def go(observation: str) -> str:
    rows = go_rows(observation)
    return _grid(rows, range(len(rows), 0, -1), ascii_lowercase.replace("i", ""))


def go_rows(observation: str) -> list[str]:
    return re.findall(r"^ *\d+ (\S+)$", observation.replace("+", "."), re.MULTILINE)


def numbered(observation: str, first: int = 0) -> str:
    """Number the rows and the columns. Gomoku's first line, which is whose turn it is, goes."""
    rows = [row for row in observation.split() if len(row) > 1]
    return _grid(rows, range(first, first + len(rows)), range(first, first + len(rows[0])))


def columns(observation: str) -> str:
    rows = observation.split()
    return _grid(rows, [""] * len(rows), range(len(rows[0])))


def rhombus(observation: str) -> str:
    rows = ["".join(line.split()) for line in observation.splitlines()]
    lines = [f"{' ' * n}{n + 1:>2} {' '.join(row)}" for n, row in enumerate(rows)]
    return "\n".join(["  " + " ".join(ascii_lowercase[: len(rows[0])]), *lines])


def kuhn(observation: str) -> str:
    # A seat's card comes before the betting. Until someone bets, spectators read of the deal.
    found = re.fullmatch(r"(\d*)([pb]*)", observation)
    card, betting = found.groups() if found else ("", "")
    moves = ", ".join("pass" if letter == "p" else "bet" for letter in betting)
    return labelled([("Your card", card), ("Betting", moves or "none yet")])


def leduc(observation: str) -> str:
    parts = dict(re.findall(r"\[(\w+): ([^]]*)]", observation))

    def card(name: str) -> str:
        return f"rank {int(parts[name]) // 2}" if name in parts else ""

    def betting(name: str) -> str:
        return ", ".join(("fold", "call", "raise")[int(move)] for move in parts[name].split())

    return labelled(
        [
            ("Your card", card("Private")),
            ("Shared card", card("Public")),
            ("Pot", parts["Pot"]),
            ("Chips", parts["Money"]),
            ("First round", betting("Round1")),
            ("Second round", betting("Round2")),
        ]
    )


def liars_dice(observation: str) -> str:
    dice, *bids = observation.split()
    return labelled([("Your dice", " ".join(dice)), ("Bids", ", ".join(bids) or "none yet")])


def labelled(facts: Iterable[tuple[str, str]]) -> str:
    return "\n".join(f"{name}: {fact}" for name, fact in facts if fact)


def _grid(rows: Sequence[str], down: Iterable[object], across: Sequence[object]) -> str:
    labels = [str(label) for label in across[: len(rows[0])]]
    width = max(map(len, labels))
    lines = [*zip(down, rows, strict=True), ("", labels)]
    return "\n".join(
        f"{name:>2} " + " ".join(cell.rjust(width) for cell in cells) for name, cells in lines
    )
