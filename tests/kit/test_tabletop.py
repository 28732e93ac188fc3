"""The example games pass, and leaks planted in them are caught. A docstring holds the verdict."""

from dataclasses import replace

import pytest

from tests.kit.games import assert_caught, telling
from tests.support.tabletop import Caravan, Hearts, Werewolf
from turnhall_ruleset import EVERYONE, Event, Filled, Form, IllegalMove, Pick, Timer, Turn, player
from turnhall_ruleset.testing import check


@pytest.mark.parametrize("kind", [Hearts, Werewolf, Caravan])
def test_an_example_passes_a_quick_check_with_nothing_unchecked(kind):
    report = check(kind(), quick=True)
    assert (report.leaks_checked, report.unchecked) == (True, ())


class PassIsToldToEveryone(Hearts):
    """leaks: While the round is open.*You pass"""

    def play(self, state, seat, move, dice):
        step = super().play(state, seat, move, dice)
        return replace(step, events=[replace(event, to=EVERYONE) for event in step.events])


class FormOffersTheNeighboursCards(Hearts):
    """leaks: the forms of seat"""

    def legal_moves(self, state, seat):
        if not state.passing:
            return super().legal_moves(state, seat)
        hint = Pick("cards", state.hands[seat], 3, 3, help=state.hands[state.receiver(seat)][0])
        return [Form("pass", [hint])]


class QueenIsGivenLongerToThink(Hearts):
    """leaks: the seconds of the timer"""

    def to_move(self, state):
        seats = super().to_move(state)
        seconds = 20 if "QS" in state.hands[seats[0]] else 10
        return Turn(seats, timer=None if state.passing else Timer("play", seconds))

    def on_timer(self, state, dice):
        [seat] = super().to_move(state)
        return self.play(state, seat, self.legal_moves(state, seat)[0], dice)


class NightIsNotSecret(Werewolf):
    """leaks: who else may move"""

    def to_move(self, state):
        return replace(super().to_move(state), secret=False)


class NightNamesWhoMoved(Werewolf):
    """leaks: hears something else.*stirs"""

    def play(self, state, seat, move, dice):
        step = super().play(state, seat, move, dice)
        return telling(step, Event(f"{player(seat)} stirs.", EVERYONE)) if state.night else step


class WhispersAreHeardByAll(Werewolf):
    """leaks: hears something else.*whispers"""

    def play(self, state, seat, move, dice):
        step = super().play(state, seat, move, dice)
        heard = [replace(event, to=EVERYONE) for event in step.events]
        return replace(step, events=heard) if isinstance(move, Filled) else step


class AnAttackRestartsTheNight(Werewolf):
    """leaks: whether the timer starts anew"""

    def to_move(self, state):
        turn = super().to_move(state)
        attacks = sum(state.choices[wolf] is not None for wolf in state.wolves) * state.night
        return replace(turn, timer=replace(turn.timer, name=f"{turn.timer.name} {attacks}"))


class DropoutNamesThePack(Werewolf):
    """leaks: hears something else.*They were"""

    def on_forfeit(self, state, seat, timed_out, dice):
        told = Event(f"They were {state.wolves}.", EVERYONE)
        return telling(super().on_forfeit(state, seat, timed_out, dice), told)


class TimerTellsWhoWasIdle(Werewolf):
    """leaks: hears something else.*overslept"""

    def on_timer(self, state, dice):
        told = Event(f"{state.undecided} overslept.", EVERYONE)
        return telling(super().on_timer(state, dice), told)


class OnlyAGuardIsAsked(Caravan):
    """leaks: The turn after the last step tells.*who is to move"""

    def play(self, state, seat, move, dice):
        step = super().play(state, seat, move, dice)
        if (raid := step.state.raid) and "guard" not in step.state.merchants[raid[0]].cards:
            return super().play(step.state, raid[0], "yield", dice)
        return step


class OnlyAGuardIsAskedInSecret(OnlyAGuardIsAsked):
    """leaks: The turn after the last step tells"""

    def to_move(self, state):
        return replace(super().to_move(state), secret=bool(state.raid))


class OnlyAGuardIsAskedAndAnswersAreCounted(OnlyAGuardIsAsked):
    """leaks: The turn after the last step tells"""

    def play(self, state, seat, move, dice):
        return self.counted(super().play(state, seat, move, dice))

    def on_timer(self, state, dice):
        return self.counted(super().on_timer(state, dice))

    def counted(self, step):
        """No view shows the length of the timer, so it can stand for a count of steps."""
        state = replace(step.state, raid_seconds=step.state.raid_seconds + 1)
        return replace(step, state=state, events=[])


class OnlyAGuardMayInterrupt(Caravan):
    """leaks: who else may move"""

    def to_move(self, state):
        turn = super().to_move(state)
        if not state.raid or "guard" in state.merchants[state.raid[0]].cards:
            return replace(turn, waited_for=[], optional=turn.waited_for) if state.raid else turn
        return Turn(timer=turn.timer)


class OfferIsRefusedForASecret(Caravan):
    """leaks: the refusal when seat . sends "offer"""

    def play(self, state, seat, move, dice):
        dear = isinstance(move, Filled) and move.values.get("price") == 9
        if dear and "guard" in state.merchants[seat - 1].cards:
            raise IllegalMove("that is too dear")
        return super().play(state, seat, move, dice)


class DealIsTentativeButNotUndoable(Caravan):
    """undo: is tentative, but it can never be undone"""

    def play(self, state, seat, move, dice):
        return replace(super().play(state, seat, move, dice), undoable=None)


class TentativeDealPeeksAtACard(Caravan):
    """undo: is marked undoable, but it shows seat"""

    def view(self, state, seat):
        return super().view(state, seat) | {"top": state.merchants[0].cards if state.deals else []}

    def redeal(self, state, seat, dice):
        if not state.deals:
            return super().redeal(state, seat, dice)
        first, *rest = state.merchants
        dealt = super().redeal(
            replace(state, merchants=(replace(first, cards=()), *rest)), seat, dice
        )
        return replace(dealt, merchants=(first, *dealt.merchants[1:]))


SMALL = {
    "hearts": {"options": {"target": 1}},
    "werewolf": {"seats": 7, "options": {"day_seconds": 9, "night_seconds": 9}},
    "caravan": {"seats": 3, "options": {"rounds": 2, "raid_seconds": 9, "faction@2": "any"}},
}
PLANTED = [
    kind for kind in list(vars().values()) if isinstance(kind, type) and kind.__module__ == __name__
]


@pytest.mark.parametrize("kind", PLANTED)
def test_a_planted_leak_is_caught_and_named(kind):
    # The kit plays on after a failure, which only the opening of one game needs to show.
    short = {"quick": True, "games": 1, "most_moves": 20, "skip": ["replay", "ending"]}
    assert_caught(kind(), kind.__doc__, **short, **SMALL[kind.info.id])


def test_wolves_may_see_each_others_picks_in_a_secret_turn_that_says_sealed():
    class SealedNights(Werewolf):
        def to_move(self, state):
            return replace(super().to_move(state), sealed=state.night)

    assert check(SealedNights(), games=1, skip=["replay"], **SMALL["werewolf"]).leaks_checked
