"""Checks that a sealed move stays sealed. This needs no `redeal`."""

from collections.abc import Sequence

from turnhall_ruleset import Dice
from turnhall_ruleset.hosting import quoted
from turnhall_ruleset.testing._refusals import Attempt
from turnhall_ruleset.testing._results import Flaw
from turnhall_ruleset.testing._steps import Transition, take_step
from turnhall_ruleset.testing._telling import told_apart
from turnhall_ruleset.testing._traces import difference, heard, observers, received, who


def is_sealed(step: Transition) -> bool:
    """Whether other seats were choosing unseen at the same time, and still are.

    In a secret turn allies may see each other's choices, and only `redeal` says who they are.
    """
    turn, later = step.before.turn, step.after.turn
    if turn.secret or not (turn.sealed and later.sealed) or step.seat not in turn.waited_for:
        return False
    waiting = set(turn.waited_for) - {step.seat}
    return bool(waiting) and waiting <= set(later.waited_for) and not step.is_talk


def check_sealed(
    one: Transition, other: Transition, attempts: Sequence[Attempt], luck: Dice
) -> None:
    """Follow two choices by one seat to the end of the round. Nobody else may tell them apart."""
    if not (is_sealed(one) and is_sealed(other)) or one.after.to_move != other.after.to_move:
        return
    mover = one.seat
    choice = f"whether seat {mover} sealed {quoted(one.text)} or {quoted(other.text)}"
    onlookers = [observer for observer in observers(one.before) if observer != mover]
    waiting = [seat for seat in one.before.to_move if seat != mover]
    actions = [one.action]
    while is_sealed(one) and is_sealed(other):
        for observer in onlookers:
            found = difference(heard(one, observer), heard(other, observer))
            if found := found or told_apart(one.after, other.after, observer, attempts):
                reason = f"While the round is open, {who(observer)} can tell {choice}. See {found}"
                raise Flaw("leaks", reason, *actions)
        if not waiting:
            return
        attempts = ()
        seat = waiting.pop(luck.below(len(waiting)))
        text = one.after.sample(seat, luck)
        one, other = take_step(one.after, seat, text), take_step(other.after, seat, text)
        actions.append(one.action)
        if waiting and one.after.to_move != other.after.to_move:
            return
    ends = [received(step, one.seat) for step in (one, other)]
    if one.may_be_taken_back and (found := difference(*ends)):
        reason = f"{quoted(one.text)} is marked undoable, but it shows {choice}. See {found}"
        raise Flaw("undo", reason, *actions)
