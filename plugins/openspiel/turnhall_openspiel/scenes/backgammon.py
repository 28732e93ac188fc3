"""Backgammon. Points are numbered for whoever looks, whose home is at the bottom right."""

import re
from collections.abc import Iterator, Sequence

from turnhall_openspiel.scenes import parts
from turnhall_openspiel.scenes.parts import Moves, View
from turnhall_ruleset import Item, Place, Scene, Tap, Zone

_COLOURS = ("white", "black")
# Dark enough for pale numbers, and light enough for a black man on the bar.
_FELT = "#387a5a"
_OFF, _BAR = 0, 25
_HEIGHT, _UPPER_HALF, _LOWER_HALF = 5, 0.7, 6.3
# An action is two digits in base 26, one for each man moved, and a flag for the smaller die first.
_BASE, _BAR_DIGIT, _PASS_DIGIT = 26, 24, 25


def backgammon(view: View, seat: int | None, moves: Moves) -> Scene:
    observation, near = view["observation"], seat or 0
    bar = [parts.field(observation, "Bar").count(letter) for letter in "xo"]
    # Each seat's men by its own numbers, with those borne off at 0 and the bar at 25.
    men = [
        [15 - sum(points) - barred, *points, barred]
        for points, barred in zip(view["men"], bar, strict=True)
    ]
    columns = [*parts.counting(6, 7)[::-1], "", *parts.counting(6)[::-1]]
    board = Zone(
        "spikes", id="board", places=list(_places(men, near)), columns=columns, colour=_FELT
    )

    rolled = sorted(map(int, re.findall(r"\d", parts.field(observation, "Dice"))), reverse=True)
    mover = {"x": 0, "o": 1}.get(parts.field(observation, "Turn"))
    # A double is two moves of two dice each.
    unplayed = rolled * (2 if len(set(rolled)) == 1 and "Extra turn: 0" in observation else 1)
    dice = [Item("die", id=f"die {at}", count=die, owner=mover) for at, die in enumerate(unplayed)]
    pips = [
        parts.counter("pips", sum(point * count for point, count in enumerate(own)), owner)
        for owner, own in enumerate(men)
    ]
    last_mover = int(parts.field(observation, "Previous player"))
    touched = re.findall(r"Bar|Off|(?<!\()\b\d+", view["last_move"])
    points = [int({"Bar": _BAR, "Off": _OFF}.get(word, word)) for word in touched]
    return Scene(
        [board, parts.table_row(pips[near], *dice, pips[1 - near])],
        _taps(moves, near, rolled, men[1 - near]),
        last_move=list(dict.fromkeys(_id(point, last_mover, near) for point in points)),
        colours=parts.WHITE_FIRST,
    )


def _id(point: int, owner: int, near: int) -> str:
    """Name what a seat calls this point."""
    if point in (_OFF, _BAR):
        return f"{'off' if point == _OFF else 'bar'} {owner}"
    return str(point if owner == near else 25 - point)


def _places(men: Sequence[Sequence[int]], near: int) -> Iterator[Place]:
    for point in range(1, 25):
        column, y = (12 - point, _LOWER_HALF) if point <= 12 else (point - 13, _UPPER_HALF)
        stack = _stack(near, men[near][point]) or _stack(1 - near, men[1 - near][25 - point])
        x = column + (column >= 6)
        yield Place(str(point), x, y, stack, label=f"point {point}", height=_HEIGHT)
        if point > 12:
            # A zone's columns are written along one edge only, and men would cover a caption.
            number = [parts.text(str(point))]
            yield Place(f"number {point}", x, 0, number, label="number", height=_UPPER_HALF)
    for owner, y in (near, _LOWER_HALF), (1 - near, _UPPER_HALF):
        for point, x, name in (_BAR, 6, "bar"), (_OFF, 13, "tray"):
            stack, label = _stack(owner, men[owner][point]), f"{_COLOURS[owner]} {name}"
            yield Place(
                _id(point, owner, near), x, y, stack, label=label, owner=owner, height=_HEIGHT
            )


def _stack(owner: int, count: int) -> list[Item]:
    label = f"{count} {_COLOURS[owner]} {'man' if count == 1 else 'men'}"
    return [Item("piece", owner=owner, count=count, label=label)] if count else []


def _taps(moves: Moves, seat: int, dice: Sequence[int], rival: Sequence[int]) -> list[Tap]:
    taps: dict[tuple[str, ...], Tap] = {}
    for move, action in sorted(moves.items(), key=lambda each: each[1]):
        path, label = _path(action, seat, dice), move.rpartition(" - ")[2]
        ids = tuple(_id(point, seat, seat) for point in path)
        if ids in taps:
            # Either die may bear off the same man, and OpenSpiel counts that as two moves.
            ids = ("die 1", *ids)
        taps[ids] = Tap(move, ids, label=label)
        # A man that uses both dice may go straight to its end, unless it would hit on the way.
        if len(path) == 4 and path[1] == path[2] and path[3] != _OFF and not rival[25 - path[1]]:
            taps.setdefault((ids[0], ids[3]), Tap(move, (ids[0], ids[3]), label=label))
    return list(taps.values())


def _path(action: int, seat: int, dice: Sequence[int]) -> list[int]:
    """Return where the first man starts and ends, and then the second. `dice` is larger first."""
    smaller_first, digits = divmod(action, _BASE**2)
    second, first = divmod(digits, _BASE)
    path = []
    for digit, die in zip((first, second), dice[::-1] if smaller_first else dice, strict=True):
        if digit != _PASS_DIGIT:
            start = _BAR if digit == _BAR_DIGIT else digit + 1 if seat else 24 - digit
            path += [start, max(start - die, _OFF)]
    return path
