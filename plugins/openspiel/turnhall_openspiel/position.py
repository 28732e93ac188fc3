"""OpenSpiel's states, which change in place, wrapped as values that do not."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, Self, TypeAlias

from turnhall_ruleset import Dice, Options

Steps: TypeAlias = tuple[tuple[str, str], ...]
"""The place that each piece left in a move, and the place that it reached."""


@dataclass(frozen=True, slots=True)
class Position:
    """A state in which a seat is to move, or the game is over. Chance never waits."""

    game_string: str
    options: Options
    history: tuple[int, ...]
    """Every action so far, chance's too."""
    spiel: Any = field(compare=False, repr=False)
    """OpenSpiel's state after `history`. It is cloned before any change."""
    sealed: tuple[tuple[int, int], ...] = ()
    """The seats that have moved in the open round, in order of seat, each with its action."""
    last_round: tuple[str, ...] = ()
    out_of_time: int | None = None
    """The seat whose timeout drew the game. OpenSpiel knows nothing of clocks."""
    last_move: str = ""
    """As people type it. This and the next two are for scenes, in games that hide nothing."""
    last_steps: Steps = ()
    origins: Mapping[str, str] = field(default_factory=dict)
    """For each place that a piece has moved to, where that piece began."""

    @classmethod
    def opening(cls, game_string: str, options: Options, dice: Dice) -> tuple[Self, list[str]]:
        """Return the first position, and what chance did to reach it."""
        spiel = _game(game_string).new_initial_state()
        return cls(game_string, options, (), spiel).after((), dice)

    @property
    def seats(self) -> int:
        return int(self.spiel.num_players())

    def after(self, actions: Iterable[int], dice: Dice) -> tuple[Self, list[str]]:
        """Apply an action, or one for each seat, and return what chance did next as well."""
        spiel, taken, rolls = self.spiel.clone(), list(actions), []
        if len(taken) > 1:
            spiel.apply_actions(taken)
        elif taken:
            spiel.apply_action(taken[0])
        while spiel.is_chance_node():
            outcomes, chances = zip(*sorted(spiel.chance_outcomes()), strict=True)
            taken.append(outcomes[dice.weighted(chances)])
            rolls.append(spiel.action_to_string(taken[-1]))
            spiel.apply_action(taken[-1])
        return type(self)(self.game_string, self.options, (*self.history, *taken), spiel), rolls

    def reached_by(self, notation: str, steps: Steps, before: Self) -> Self:
        """Return this position, with a note of the move that led to it."""
        left = {start for start, end in steps if start != end}
        origins = {place: origin for place, origin in before.origins.items() if place not in left}
        origins |= {end: before.origins.get(start, start) for start, end in steps if start != end}
        return replace(self, last_move=notation, last_steps=steps, origins=origins)

    def retold(self, history: Iterable[int]) -> Self:
        """Return the position that another history of this sequential game leads to."""
        spiel, actions = _game(self.game_string).new_initial_state(), tuple(history)
        for action in actions:
            spiel.apply_action(action)
        return replace(self, history=actions, spiel=spiel)

    def public_observation(self) -> str:
        return str(_public_observer(self.game_string).string_from(self.spiel, 0))


@lru_cache(maxsize=256)
def _game(game_string: str) -> Any:
    # Imported late, so that a server pays for OpenSpiel only once someone plays.
    import pyspiel

    return pyspiel.load_game(game_string)


@lru_cache(maxsize=32)
def _public_observer(game_string: str) -> Any:
    import pyspiel

    game = _game(game_string)
    kind = pyspiel.IIGObservationType(
        public_info=True, perfect_recall=True, private_info=pyspiel.PrivateInfoType.NONE
    )
    return pyspiel._Observation(game, game.make_observer(kind, {}))
