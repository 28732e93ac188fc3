"""Solve basic StarSlide for two and write the bot's table, or with --check confirm that table."""

import argparse
import lzma
import sys
from array import array
from collections import Counter, deque
from dataclasses import dataclass, field
from pathlib import Path

from turnhall_starslide._bot import table
from turnhall_starslide._rules import Position, Variant, after, open_moves, opening, winner_of
from turnhall_starslide._star import LONG_STEP, SHORT_STEP, star_of

ROOT = Path(__file__).resolve().parent.parent
TABLE = ROOT / "plugins/starslide/turnhall_starslide/_bot" / table.FILE.name

BASIC = Variant(
    seats=2,
    star=star_of(SHORT_STEP, LONG_STEP),
    triple_freeze=False,
    return_counts_as_slide=False,
    move_limit=sys.maxsize,
)


@dataclass(slots=True, eq=False)
class Node:
    """A position and all its turned and flipped copies."""

    slot: int | None
    parents: list["Node"] = field(default_factory=list)
    """One for each move that leads here."""
    hopes: int = 0
    """How many of its moves are not yet known to lose."""
    value: int = 0


def explore() -> tuple[list[Node], Node, Node]:
    """Return every position that play can reach, the opening first, and then the two ends.

    In one end the stuck player has lost. In the other, which follows a return, it has won.
    """
    lost, won = Node(None), Node(None)
    nodes: dict[object, Node] = {}
    unexplored: deque[tuple[Position, Node]] = deque()

    def node_of(position: Position) -> Node:
        if (winner := winner_of(position)) is not None:
            return won if winner == position.turn else lost
        centre = None if position.centre is None else position.centre == position.turn
        key = table.normal_form(position), centre
        if key not in nodes:
            nodes[key] = Node(table.slot(position) if table.is_stored(position) else None)
            unexplored.append((position, nodes[key]))
        return nodes[key]

    node_of(opening(BASIC))
    while unexplored:
        position, node = unexplored.popleft()
        for move in open_moves(position):
            node_of(after(position, move)).parents.append(node)
            node.hopes += 1
    return list(nodes.values()), lost, won


def work_back(lost: Node, won: Node) -> None:
    """Give each node its value, nearest the end first. What is never reached is a draw."""
    losses, wins, moves = [lost], [won], 0
    while losses or wins:
        moves += 1
        new_losses, new_wins = [], []
        for parent in (parent for node in losses for parent in node.parents):
            if not parent.value:
                parent.value = moves
                new_wins.append(parent)
        for parent in (parent for node in wins for parent in node.parents):
            parent.hopes -= 1
            if not parent.hopes:
                parent.value = -moves
                new_losses.append(parent)
        losses, wins = new_losses, new_wins


def solve() -> bytes:
    nodes, lost, won = explore()
    work_back(lost, won)

    signs = Counter((node.value > 0) - (node.value < 0) for node in nodes)
    print(f"{len(nodes):,} positions: {signs[1]:,} won, {signs[0]:,} drawn, {signs[-1]:,} lost")
    print(f"The opening's value is {nodes[0].value}.")
    print(f"The longest forced win takes {max(abs(node.value) for node in nodes)} moves.")

    values = array("b", bytes(table.SLOTS))
    for node in nodes:
        if node.slot is not None:
            values[node.slot] = node.value
    return values.tobytes()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; fail if it differs")
    check = parser.parse_args().check

    values = solve()
    # Another release of liblzma may pack the same values differently, which is no change.
    if TABLE.exists() and lzma.decompress(TABLE.read_bytes()) == values:
        print(f"{TABLE.name} is current.")
    elif check:
        sys.exit(f"{TABLE.name} is out of date, so run this again without --check.")
    else:
        # The dictionary holds the whole table; a larger one would only cost the bot memory.
        packer = {"id": lzma.FILTER_LZMA2, "preset": 9 | lzma.PRESET_EXTREME, "dict_size": 2**21}
        TABLE.write_bytes(lzma.compress(values, filters=[packer]))
        print(f"Wrote {TABLE.name}: {TABLE.stat().st_size:,} bytes.")


if __name__ == "__main__":
    main()
