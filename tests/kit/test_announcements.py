"""An event that names who acted in a secret turn is caught, though few deals would show it."""

from dataclasses import dataclass, replace

import pytest

from tests.kit.games import assert_caught
from turnhall_ruleset import EVERYONE, Event, Info, Outcome, Ruleset, Step, Timer, Turn, player
from turnhall_ruleset.testing import check

SEATS = 10


@dataclass(frozen=True)
class Night:
    number: int
    thief: int
    alarms: int = 0


class Heist(Ruleset):
    """A thief in one of the first two seats sets off the alarm, which does not say which it was."""

    info = Info(id="heist", title="Heist", min_seats=SEATS, max_seats=SEATS, hidden=True)

    def start(self, seats, options, dice):
        return Step(Night(0, dice.below(SEATS)))

    def to_move(self, state):
        return Turn(secret=True, timer=Timer(f"night {state.number}", 1))

    def legal_moves(self, state, seat):
        return []

    def play(self, state, seat, move, dice):
        raise NotImplementedError

    def on_timer(self, state, dice):
        rings = state.number == 2 and state.thief < 2
        after = replace(state, number=state.number + 1, alarms=state.alarms + rings)
        if state.number == 0:
            return Step(replace(after, thief=dice.below(2)))
        return Step(after, [Event(self.alarm(state.thief), EVERYONE)] * rings)

    def alarm(self, thief):
        return f"The alarm rings between {player(0)} and {player(1)}."

    def view(self, state, seat):
        return {"night": state.number, "alarms": state.alarms}

    def outcome(self, state):
        return Outcome(reason="dawn", draw=True) if state.number == 4 else None

    def redeal(self, state, seat, dice):
        return replace(state, thief=dice.below(SEATS))


class NamesTheThief(Heist):
    def alarm(self, thief):
        return f"{player(thief)} sets off the alarm."


def test_an_announcement_that_keeps_the_secret_passes():
    assert check(Heist(), quick=True, skip=["replay"]).leaks_checked


@pytest.mark.parametrize("seed", "abcdef")
def test_one_that_names_the_actor_is_caught_in_a_single_game(seed):
    assert_caught(NamesTheThief(), "leaks: sets off the alarm", games=1, seed=seed)
