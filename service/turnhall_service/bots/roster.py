"""Which bots a game has, and how one is asked for a move."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeAlias

from turnhall_ruleset import Dice, IllegalMove, UnreadableMove
from turnhall_ruleset.hosting import AnyRuleset, Game, RulesetFault, implements, quoted
from turnhall_ruleset.hosting.guard import Guard
from turnhall_ruleset.hosting.sampling import notation_of
from turnhall_service.bots.fairness import can_be_fair, fair_state
from turnhall_service.bots.search import search

Strategy: TypeAlias = Callable[[AnyRuleset, Any, int, Dice, float], Any]
"""Picks a move, given a ruleset, a fair state, a seat, dice and the seconds that it may take."""


@dataclass(frozen=True)
class Bot:
    """A way of choosing moves."""

    name: str
    help: str
    seconds: float
    """How long it may think, unless it is told otherwise."""
    strategy: Strategy | None
    """`None` for a bot that needs no state, and picks any legal move."""

    def choose(self, game: Game, seat: int, dice: Dice, seconds: float | None = None) -> str:
        """Return the notation of a legal move, or raise `RulesetFault`.

        `dice` are the bot's own: the match's would foretell its rolls.
        """
        with Guard(game.ruleset, f"bot {self.name}"):
            if self.strategy is None:
                notation = _any_move(game, seat, dice)
            else:
                state = fair_state(game.ruleset, game.state, seat, dice)
                allowed = self.seconds if seconds is None else seconds
                move = self.strategy(game.ruleset, state, seat, dice, allowed)
                notation = notation_of(game.ruleset, state, seat, move)
            return self._checked(game, seat, notation)

    def _checked(self, game: Game, seat: int, notation: str) -> str:
        if notation in game.legal(seat).moves:
            return notation
        try:
            return game.play(seat, notation).notation
        except (IllegalMove, UnreadableMove) as refusal:
            raise RulesetFault(
                f"the bot {self.name} of {game.ruleset.info.id} chose the illegal move "
                f"{quoted(notation)}: {refusal}"
            ) from None


def _any_move(game: Game, seat: int, dice: Dice) -> str:
    ruleset, legal = game.ruleset, game.legal(seat)
    if (legal.partial or legal.forms) and can_be_fair(ruleset):
        return game.with_state(fair_state(ruleset, game.state, seat, dice)).sample(seat, dice)
    if legal.moves and not legal.forms:
        return list(legal.moves)[dice.below(len(legal.moves))]
    # Too little is listed and nothing can be redealt, so only the rules can name a move.
    return game.sample(seat, dice)


def _games_own(ruleset: AnyRuleset, state: Any, seat: int, dice: Dice, seconds: float) -> Any:
    return ruleset.best_move(state, seat, dice, seconds)


_RANDOM = Bot("random", "Plays any legal move.", 0.5, None)
_EASY = Bot("search-easy", "Looks a little way ahead.", 0.1, partial(search, playouts=30))
_SEARCH = Bot("search", "Searches for up to half a second.", 0.5, partial(search, playouts=10_000))
_HARD = Bot("search-hard", "Searches for up to two seconds.", 2, partial(search, playouts=100_000))
_OWN = Bot("best", "The game's own bot.", 0.5, _games_own)

LONGEST_THOUGHT = _HARD.seconds


def bots_for(ruleset: AnyRuleset) -> Mapping[str, Bot]:
    """Return the bots that can play a game fairly, by name."""
    if not can_be_fair(ruleset):
        bots = [_RANDOM, replace(_RANDOM, name="best", help="The same as random, in this game.")]
    elif implements(ruleset, "best_move"):
        bots = [_RANDOM, _EASY, _SEARCH, _HARD, _OWN]
    else:
        best = replace(_HARD, name="best", help="The same as search, in this game.", seconds=0.5)
        bots = [_RANDOM, _EASY, _SEARCH, _HARD, best]
    return {bot.name: bot for bot in bots}
