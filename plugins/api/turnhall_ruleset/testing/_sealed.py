"""Checks that a sealed move stays sealed. This needs no `redeal`."""

from collections.abc import Sequence

from turnhall_ruleset import Dice
from turnhall_ruleset.hosting import quoted
from turnhall_ruleset.testing._refusals import Attempt
from turnhall_ruleset.testing._results import Flaw
from turnhall_ruleset.testing._telling import told_apart
from turnhall_ruleset.testing._traces import difference, heard, observers, shown, who
from turnhall_ruleset.testing._turn import Turn, take_turn


def is_sealed(turn: Turn) -> bool:
    """Whether other seats were choosing at the same time, and still are."""
    waiting = set(turn.before.to_move) - {turn.seat}
    return bool(waiting) and waiting <= set(turn.after.to_move)


def check_sealed(one: Turn, other: Turn, attempts: Sequence[Attempt], luck: Dice) -> None:
    """Follow two choices by one seat to the end of the round. Nobody else may tell them apart."""
    if not (is_sealed(one) and is_sealed(other)) or one.after.to_move != other.after.to_move:
        return
    mover = one.seat
    choice = f"whether seat {mover} sealed {quoted(one.text)} or {quoted(other.text)}"
    onlookers = [observer for observer in observers(one.before) if observer != mover]
    waiting = [seat for seat in one.before.to_move if seat != mover]
    moves = [one.move]
    while is_sealed(one) and is_sealed(other):
        for observer in onlookers:
            found = difference(heard(one.after, observer), heard(other.after, observer))
            if found := found or told_apart(one.after, other.after, observer, attempts):
                reason = f"While the round is open, {who(observer)} can tell {choice}. See {found}"
                raise Flaw("leaks", reason, *moves)
        if not waiting:
            return
        attempts = ()
        seat = waiting.pop(luck.below(len(waiting)))
        text = one.after.sample(seat, luck)
        one, other = take_turn(one.after, seat, text), take_turn(other.after, seat, text)
        moves.append(one.move)
        if waiting and one.after.to_move != other.after.to_move:
            return
    ends = [shown(turn.after, one.seat) | heard(turn.after, one.seat) for turn in (one, other)]
    if one.may_be_taken_back and (found := difference(*ends)):
        reason = f"{quoted(one.text)} is marked undoable, but it shows {choice}. See {found}"
        raise Flaw("undo", reason, *moves)
