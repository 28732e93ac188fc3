"""Checks that the moves on offer play, and mean the same however they are sent."""

from collections.abc import Callable
from functools import partial

from turnhall_ruleset import Dice
from turnhall_ruleset.hosting import Game, implements, quoted
from turnhall_ruleset.hosting.guard import Guard
from turnhall_ruleset.testing._results import Flaw
from turnhall_ruleset.testing._traces import Trace, difference, everything, step
from turnhall_ruleset.testing._turn import REFUSALS, Turn, take_turn

_THINKING_SECONDS = 0.01


def pick_move(game: Game, seat: int, dice: Dice) -> str:
    text = game.sample(seat, dice)
    _must_be_listed(game, seat, text, "sample_move")
    return text


def check_repeatable(turn: Turn) -> None:
    again = take_turn(turn.before.afresh(), *turn.move)
    if found := difference(everything(turn.after), everything(again.after)):
        raise Flaw(
            "replay",
            f"The same move, from the same state with the same dice, gave two results. Take all "
            f"chance from `dice`, and keep nothing about a match on the ruleset. See {found}",
            turn.move,
        )


def check_round_trips(turn: Turn, trace: Callable[[Game], Trace] = step) -> None:
    """A move must do the same when it is read back from its notation, or from its message."""
    game, (seat, text) = turn.before, turn.move
    _compare(turn, "notation", "`parse`", partial(game.replay, seat, text), trace)
    with Guard(game.ruleset, "parse"):
        move = game.ruleset.parse(game.state, seat, text)
    if (written := game.write(seat, move)) != text:
        reason = f"`parse` reads {quoted(text)} as the move whose notation is {quoted(written)}."
        raise Flaw("notation", reason, turn.move)
    if game.ruleset.info.messages.move:
        detail = game.detail(seat, text, game.legal(seat).moves.get(text, move))
        send = partial(game.play_packed, seat, detail)
        _compare(turn, "messages", "`move_from_message`", send, trace)


def check_best_move(game: Game, seat: int, luck: Dice) -> None:
    if implements(game.ruleset, "best_move"):
        # How often a bot rolls may depend on the clock, so it must not share the kit's dice.
        dice = Dice(str(luck.below(2**64)))
        with Guard(game.ruleset, "best_move"):
            move = game.ruleset.best_move(game.state, seat, dice, _THINKING_SECONDS)
        text = game.write(seat, move)
        _must_be_listed(game, seat, text, "best_move")
        take_turn(game, seat, text)


def _must_be_listed(game: Game, seat: int, text: str, method: str) -> None:
    legal = game.legal(seat)
    if not legal.partial and text not in legal.moves:
        raise Flaw("moves", f"`{method}` chose {quoted(text)}, which `legal_moves` does not list.")


def _compare(
    turn: Turn, check: str, reader: str, send: Callable[[], Game], trace: Callable[[Game], Trace]
) -> None:
    read = f"Read back by {reader}, the legal move {quoted(turn.text)}"
    try:
        after = send()
    except REFUSALS as refusal:
        raise Flaw(check, f"{read} is refused: {refusal}", turn.move) from None
    if found := difference(trace(turn.after), trace(after)):
        raise Flaw(check, f"{read} does something else. See {found}", turn.move)
