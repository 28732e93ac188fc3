"""Words the moves and the rolls of games that hide nothing, where a notation says too little."""

import re
from collections.abc import Callable
from typing import TypeAlias

from turnhall_openspiel.position import Position
from turnhall_openspiel.scenes import facts, parts
from turnhall_ruleset import player

TellMove: TypeAlias = Callable[[int, str, Position, Position], list[str]]
"""Sentences for everybody, from a seat, its notation, and the positions before and after."""
TellRoll: TypeAlias = Callable[[str, Position], str]
"""A sentence or none, from OpenSpiel's text for what chance did, and the position after it."""


def backgammon_move(seat: int, move: str, before: Position, after: Position) -> list[str]:
    # A die that cannot be used is written as a pass.
    men = " ".join(word for word in move.rpartition(" - ")[2].split() if word != "Pass")
    if not men:
        return [f"{player(seat)} cannot move."]
    return [f"{player(seat)} moves {men.replace('*', '')}{' and hits' if '*' in men else ''}."]


def backgammon_roll(roll: str, after: Position) -> str:
    low, high = sorted(re.findall(r"roll: (\d)(\d)", roll)[0])
    dice = f"double {high}" if low == high else f"{high} and {low}"
    verb = "starts with" if "starts" in roll else "rolls"
    return f"{player(after.spiel.current_player())} {verb} {dice}."


def einstein_move(seat: int, move: str, before: Position, after: Position) -> list[str]:
    way = move[3:].rstrip("*").replace("diag", "diagonally")
    return [f"{player(seat)} moves cube {move[1]} {way}{' and captures' if '*' in move else ''}."]


def einstein_roll(roll: str, after: Position) -> str:
    # The rest of chance sets the cubes up, which the board shows.
    face = re.search(r"roll (\d)", roll)
    return f"{player(after.spiel.current_player())} rolls {face[1]}." if face else ""


def pig(seat: int, move: str, before: Position, after: Position) -> list[str]:
    at_stake = parts.numbers(parts.field(str(before.spiel), "Scores"))[-1]
    if move == "stop":
        return [f"{player(seat)} stops and banks {at_stake}."]
    face = facts.pig_roll(after)["roll"]
    if face == 1:
        return [f"{player(seat)} rolls 1 and loses {at_stake or 'the turn'}."]
    # The game's last move, at its limit, gets no die.
    return [f"{player(seat)} rolls {face}."] if face else []


def slide(seat: int, move: str, before: Position, after: Position) -> list[str]:
    return [f"{player(seat)} slides {move.lower()}."]


def new_tile(roll: str, after: Position) -> str:
    tile = re.search(r"(\d) added to (row \d, column \d)", roll)
    return f"A {tile[1]} appears in {tile[2]}." if tile else ""


def amazons(seat: int, move: str, before: Position, after: Position) -> list[str]:
    verbs = {"From": "picks the amazon on", "To": "moves her to", "Shoot:": "shoots at"}
    row, column = parts.numbers(move)
    return [f"{player(seat)} {verbs[move.split()[1]]} {row},{column}."]


def nim(seat: int, move: str, before: Position, after: Position) -> list[str]:
    pile, taken = parts.numbers(move)
    return [f"{player(seat)} takes {taken} from pile {pile}."]
