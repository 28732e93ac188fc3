"""A series of games between bots, and the playing of one of them."""

import time
from collections.abc import Mapping
from dataclasses import dataclass

from turnhall_ruleset import Dice, IllegalMove, Outcome, UnreadableMove
from turnhall_ruleset.hosting import NOBODY, TIMER, AnyRuleset, Game, RulesetFault, resolve_options
from turnhall_service.bots.roster import bots_for


class GameFailed(Exception):
    """A ruleset or a bot broke down, so the series has no result."""


@dataclass(frozen=True)
class Contest:
    """All that decides a series."""

    ruleset: str
    options: Mapping[str, str]
    entrants: tuple[str, ...]
    """A bot's name for each seat of the first game. They move round one seat after each."""
    games: int
    seed: str
    seconds: float | None
    """The time for a move, in place of each bot's own."""
    most_moves: int

    def seating(self, number: int) -> tuple[int, ...]:
        """Return which entrant has each seat in one game."""
        seats = len(self.entrants)
        return tuple((seat - number) % seats for seat in range(seats))


@dataclass(frozen=True)
class Result:
    """How one game went. Sequences run in the order of the seats."""

    seating: tuple[int, ...]
    first: int | None
    """The seat that moved first, unless several began at once."""
    outcome: Outcome | None
    """`None` if the game was stopped for its length."""
    times: tuple[tuple[float, ...], ...]
    """The seconds that each move took."""


def play_game(ruleset: AnyRuleset, contest: Contest, number: int) -> Result:
    """Play game `number`, counting from 0, on a deal of its own."""
    seed = f"{contest.seed}-{number + 1}"
    try:
        return _play(ruleset, contest, contest.seating(number), seed)
    except (RulesetFault, IllegalMove, UnreadableMove) as error:
        raise GameFailed(f"game {number + 1}, with the seed {seed}, failed: {error}") from error


def _play(ruleset: AnyRuleset, contest: Contest, seating: tuple[int, ...], seed: str) -> Result:
    roster = bots_for(ruleset)
    bots = [roster[contest.entrants[entrant]] for entrant in seating]
    options = resolve_options(ruleset.info, contest.options, len(bots))
    game = Game.start(ruleset, len(bots), options, seed)
    first = game.to_move[0] if len(game.to_move) == 1 else None
    times: list[list[float]] = [[] for _ in bots]
    # Dice cannot be run backwards, so these tell a bot nothing of the deal.
    chance = Dice(f"bots of {seed}")
    while not game.outcome and game.moves_made < contest.most_moves:
        # Bots are quicker than any timer, and move only when they are waited for.
        if not game.to_move:
            game = game.replay(NOBODY, TIMER)
            continue
        # At random, so that no seat gains where being quick counts.
        seat = game.to_move[chance.below(len(game.to_move))]
        dice = Dice(str(chance.below(2**128)))
        began = time.perf_counter()
        notation = bots[seat].choose(game, seat, dice, contest.seconds)
        times[seat].append(time.perf_counter() - began)
        game = game.play(seat, notation)
    return Result(seating, first, game.outcome, tuple(map(tuple, times)))
