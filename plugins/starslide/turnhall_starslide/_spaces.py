"""The 13 spaces, and sets of them."""

from typing import TypeAlias

SPACES = range(1, 14)

NOWHERE = 0
"""Stands for a space where there is none: a marker not yet in play, or the origin of a return."""

Spaces: TypeAlias = int
"""A set of spaces, in which space `n` is the bit `1 << n`."""

EVERY_SPACE: Spaces = sum(1 << space for space in SPACES)


def _list_members() -> tuple[tuple[int, ...], ...]:
    members: list[tuple[int, ...]] = [(), ()]  # Bit 0 is NOWHERE, which is in no set.
    for space in SPACES:
        members += [(*lower, space) for lower in members]
    return tuple(members)


MEMBERS = _list_members()
"""The spaces of every set, in order: `MEMBERS[0b10010]` is `(1, 4)`."""


def clockwise(space: int, steps: int) -> int:
    """Return the space this many steps round the circle."""
    return (space - 1 + steps) % len(SPACES) + 1
