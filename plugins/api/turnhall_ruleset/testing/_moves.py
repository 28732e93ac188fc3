"""Checks that the steps on offer play, and mean the same however they are sent."""

from collections.abc import Callable
from functools import partial

from turnhall_ruleset import Dice, Filled
from turnhall_ruleset.hosting import Game, implements, quoted
from turnhall_ruleset.hosting.forms import values_of
from turnhall_ruleset.hosting.guard import Guard
from turnhall_ruleset.testing._results import Flaw
from turnhall_ruleset.testing._steps import REFUSALS, Transition, form_of, take_step
from turnhall_ruleset.testing._traces import Trace, difference, everything, outline

_THINKING_SECONDS = 0.01


def pick_move(game: Game, seat: int, dice: Dice) -> str:
    text = game.sample(seat, dice)
    _must_be_listed(game, seat, text, "sample_move")
    # A game's own `Filled` may hold its fields in any order, and a log holds them in the form's.
    return take_step(game, seat, text).after.notation if form_of(game, seat, text) else text


def check_repeatable(step: Transition) -> None:
    again = take_step(step.before.afresh(), *step.action)
    if found := difference(everything(step.after), everything(again.after)):
        raise Flaw(
            "replay",
            f"The same step, from the same state with the same dice, gave two results. Take all "
            f"chance from `dice`, and keep nothing about a match on the ruleset. See {found}",
            step.action,
        )


def check_round_trips(step: Transition, trace: Callable[[Game], Trace] = outline) -> None:
    """A move must do the same when it is read back from its notation, or from its message."""
    if not step.is_move:
        return
    game, (seat, text) = step.before, step.action
    _compare(step, "notation", "`parse`", partial(game.replay, seat, text), trace)
    move = game.read(seat, text)
    if (written := game.write(seat, move)) != text:
        reason = f"`parse` reads {quoted(text)} as the move whose notation is {quoted(written)}."
        raise Flaw("notation", reason, step.action)
    if isinstance(move, Filled):
        _compare(step, "forms", "its fields", partial(game.play_form, seat, values_of(move)), trace)
    elif game.ruleset.info.messages.move:
        detail = game.detail(seat, text, game.legal(seat).moves.get(text, move))
        send = partial(game.play_packed, seat, detail)
        _compare(step, "messages", "`move_from_message`", send, trace)


def check_tentative(step: Transition) -> None:
    """In a hidden game the service passes over `tentative`, unless the step is also undoable."""
    if not step.is_move or step.after.undoable or not step.before.ruleset.info.hidden:
        return
    if (
        (raw := step.raw_step())
        and raw.tentative
        and raw.undoable is None
        and not step.after.rolled
    ):
        raise Flaw(
            "undo",
            f"{quoted(step.text)} is tentative, but it can never be undone: in a game with "
            "`hidden=True`, its Step also needs `undoable=True`.",
            step.action,
        )


def check_best_move(game: Game, seat: int, luck: Dice) -> None:
    if implements(game.ruleset, "best_move"):
        # How often a bot rolls may depend on the clock, so it must not share the kit's dice.
        dice = Dice(str(luck.below(2**64)))
        with Guard(game.ruleset, "best_move"):
            move = game.ruleset.best_move(game.state, seat, dice, _THINKING_SECONDS)
        text = game.write(seat, move)
        _must_be_listed(game, seat, text, "best_move")
        take_step(game, seat, text)


def _must_be_listed(game: Game, seat: int, text: str, method: str) -> None:
    legal = game.legal(seat)
    if not (legal.partial or text in legal.moves or form_of(game, seat, text)):
        raise Flaw("moves", f"`{method}` chose {quoted(text)}, which `legal_moves` does not list.")


def _compare(
    step: Transition,
    check: str,
    reader: str,
    send: Callable[[], Game],
    trace: Callable[[Game], Trace],
) -> None:
    read = f"Read back by {reader}, the legal move {quoted(step.text)}"
    try:
        after = send()
    except REFUSALS as refusal:
        raise Flaw(check, f"{read} is refused: {refusal}", step.action) from None
    if found := difference(trace(step.after), trace(after)):
        raise Flaw(check, f"{read} does something else. See {found}", step.action)
