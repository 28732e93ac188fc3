"""Each fault is one small change to an honest game. A docstring holds what the kit must say."""

import itertools
import os
from dataclasses import dataclass, field, replace
from functools import cached_property

import pytest

from tests.kit.games import (
    Boxed,
    Cards,
    Heap,
    Nim,
    Signs,
    TypedNim,
    assert_caught,
    failure,
    telling,
)
from turnhall_ruleset import (
    EVERYONE,
    BadOptions,
    Event,
    Flag,
    IllegalMove,
    Number,
    PartialMoves,
    Step,
    Text,
    only,
)
from turnhall_ruleset.testing import check


class ListsAMoveThatItRefuses(Nim):
    """moves: is offered "3", and then refused it"""

    def legal_moves(self, state, seat):
        return [1, 2, 3]


class SamplesAnUnlistedMove(Nim):
    """moves: `sample_move` chose "4\""""

    def sample_move(self, state, seat, dice):
        return 4


class SamplesAnIllegalMoveFromAPartialList(SamplesAnUnlistedMove):
    """moves: is offered "4", and then refused it"""

    def legal_moves(self, state, seat):
        return PartialMoves([1])


class BotChoosesAnUnlistedMove(Nim):
    """moves: `best_move` chose "0\""""

    def best_move(self, state, seat, dice, seconds):
        return 0


class ForgetsToListAMove(Nim):
    """refusals: `play` accepts "3", which `legal_moves` does not list"""

    def legal_moves(self, state, seat):
        return super().legal_moves(state, seat)[:2]


class RefusesWithNoReason(Nim):
    """refusals: is refused with no reason"""

    def play(self, state, seat, move, dice):
        if move not in self.legal_moves(state, seat):
            raise IllegalMove
        return super().play(state, seat, move, dice)


class CrashesOnJunk(Nim):
    """refusals: calls for IllegalMove or UnreadableMove.*nim.parse failed: ValueError"""

    def parse(self, state, seat, text):
        return int(text)


class CrashesOnAnOddMessage(TypedNim):
    """refusals: sent the message {value: 99999}.*IndexError"""

    def move_from_message(self, state, seat, message):
        return range(9)[message.value]


class CannotReadItsOwnNotation(Nim):
    """notation: the legal move "take ." is refused"""

    def notation(self, state, seat, move):
        return f"take {move}"


class ReadsItsNotationAsAnotherMove(Nim):
    """notation: the legal move "3" does something else"""

    def parse(self, state, seat, text):
        move = super().parse(state, seat, text)
        return 2 if move == 3 else move


class ReadsTwoNamesAsOneMove(Cards):
    """notation: `parse` reads "knock" as the move whose notation is "pass\""""

    def parse(self, state, seat, text):
        return text.replace("knock", "pass")

    def play(self, state, seat, move, dice):
        return replace(super().play(state, seat, move, dice), events=())


class LosesPartOfATypedMove(TypedNim):
    """messages: the legal move "3" does something else"""

    def move_to_message(self, state, seat, move):
        return super().move_to_message(state, seat, min(move, 2))


class PlaysInPlace(Nim):
    """purity: `play`.* changed a state in place"""

    def play(self, state, seat, move, dice):
        step = super().play(state, seat, move, dice)
        vars(state).update(vars(step.state))
        return step


@dataclass(frozen=True)
class LoggedHeap(Heap):
    log: list = field(default_factory=list)


class SharesAListBetweenStates(Nim):
    """purity: `play`.* changed a state in place"""

    def start(self, seats, options, dice):
        return Step(LoggedHeap(9))

    def play(self, state, seat, move, dice):
        step = super().play(state, seat, move, dice)
        step.state.log.append(move)
        return step


class ChangesAStateBeforeItRefuses(Nim):
    """purity: given another move, changed a state in place"""

    start = SharesAListBetweenStates.start

    def play(self, state, seat, move, dice):
        if move not in self.legal_moves(state, seat):
            state.log.append(move)
        return super().play(state, seat, move, dice)


class ViewSortsInPlace(Nim):
    """purity: `view` or `legal_moves` changed a state in place"""

    def start(self, seats, options, dice):
        return Step(LoggedHeap(9, log=[2, 1]))

    def view(self, state, seat):
        state.log.sort()
        return super().view(state, seat)


class RedealsInPlace(Cards):
    """purity: `redeal` changed a state in place"""

    def redeal(self, state, seat, dice):
        vars(state).update(vars(super().redeal(state, seat, dice)))
        return state


class CountsMovesOnTheRuleset(Nim):
    """replay: gave two results"""

    counter = itertools.count()

    def play(self, state, seat, move, dice):
        told = Event(f"Move {next(self.counter)}.", EVERYONE)
        return telling(super().play(state, seat, move, dice), told)


class StartsWithChanceOfItsOwn(Nim):
    """replay: The same seed gave two different starts"""

    def start(self, seats, options, dice):
        return telling(super().start(seats, options, dice), Event(os.urandom(8).hex(), EVERYONE))


class TellsTheOrderOfASet(Nim):
    """replay: in another process, there is a difference in the events"""

    def play(self, state, seat, move, dice):
        told = Event("".join(set("abcdefghijklmnop")), EVERYONE)
        return telling(super().play(state, seat, move, dice), told)


class OrdersASetWhenItIsMade(Nim):
    """replay: in another process, there is a difference in the view"""

    def __init__(self):
        self.names = list(set("abcdefghijklmnop"))

    def view(self, state, seat):
        return super().view(state, seat) | {"names": self.names}


class NeverEnds(Nim):
    """ending: had not ended after 100 moves"""

    def play(self, state, seat, move, dice):
        step = super().play(state, seat, move, dice)
        return replace(step, state=replace(step.state, stones=9))


class LeavesASeatWithNoMove(Nim):
    """errors: seat . is to move, so it needs a list of moves"""

    def outcome(self, state):
        return None


class CrashesOnItsLastView(Nim):
    """errors: nim.view failed: ZeroDivisionError"""

    def view(self, state, seat):
        return {"share": 1 / state.stones}


class ShowsASet(Nim):
    """errors: nim.view failed"""

    def view(self, state, seat):
        return {"stones": {state.stones}}


class ShowsANumberTooLargeForADouble(Nim):
    """packing: The view of a spectator holds 1152921504606846977, which arrives as"""

    def view(self, state, seat):
        return {"stones": state.stones, "bits": [2**60 + 1]}


class TellsOfInfinity(Nim):
    """packing: The detail of "Odds." cannot be sent as JSON"""

    def play(self, state, seat, move, dice):
        told = Event("Odds.", EVERYONE, {"odds": float("inf")})
        return telling(super().play(state, seat, move, dice), told)


class ColoursItsBoard(Nim):
    """packing: The board of a spectator holds a control code"""

    def board(self, view):
        return f"\x1b[31m{view['stones']}"


class ColoursAnEvent(Nim):
    """packing: The event .* holds a control code"""

    def start(self, seats, options, dice):
        return telling(super().start(seats, options, dice), Event("\x1b[1mGo", EVERYONE))


class DeniesItsHands(Cards):
    """openness: a spectator and seat 0 differ in their views"""

    info = replace(Cards.info, hidden=False)


class DeniesItsPrivateEvents(Nim):
    """openness: a spectator and seat . differ in their events"""

    def play(self, state, seat, move, dice):
        return telling(super().play(state, seat, move, dice), Event("Psst.", only(seat)))


class DeniesItsSealedMoves(Signs):
    """openness: several seats move at once"""

    info = replace(Signs.info, hidden=False)


class DeniesItsDeck(Nim):
    """openness: such as a shuffled deck"""

    def start(self, seats, options, dice):
        return Step(LoggedHeap(9, log=dice.shuffled(range(10))))

    def view(self, state, seat):
        return super().view(state, seat) | {"turned_up": state.log[: 9 - state.stones]}


class BreaksAtOneSeatCount(Nim):
    """errors: nim.start failed: KeyError: 4"""

    info = replace(Nim.info, max_seats=5)

    def start(self, seats, options, dice):
        return Step(Heap({2: 5, 3: 6, 5: 8}[seats]))


class BreaksAtTheEndOfARange(Nim):
    """errors: nim.start failed: IndexError"""

    info = replace(Nim.info, options=[Number("size", 5, low=0, high=1000)])

    def start(self, seats, options, dice):
        return Step(Heap([4, 5][options["size"] // 500]))


class CrashesOnJunkInAnOption(Nim):
    """options: calls for BadOptions.*ValueError"""

    info = replace(Nim.info, options=[Text("stones", "5")])

    def start(self, seats, options, dice):
        return Step(Heap(int(options["stones"])))


class MindsTheCaseOfAnOption(Nim):
    """options: read in any letter case, but "FEW" gets"""

    info = replace(Nim.info, options=[Text("stones", "few")])

    def start(self, seats, options, dice):
        if options["stones"] != "few":
            raise BadOptions("the stones must be few")
        return Step(Heap(3))


class RefusesAnOptionWithNoReason(Nim):
    """options: BadOptions with no reason"""

    info = replace(Nim.info, options=[Flag("odd")])

    def start(self, seats, options, dice):
        if options["odd"]:
            raise BadOptions
        return Step(Heap(3))


class NeverStarts(Nim):
    """options: No game would start. With 2 seats: not today"""

    def start(self, seats, options, dice):
        raise BadOptions("not today")


FAULTY = [
    kind
    for kind in list(vars().values())
    if getattr(kind, "__module__", "") == __name__ and hasattr(kind, "info")
]


@pytest.mark.parametrize("kind", FAULTY)
def test_a_fault_is_caught_and_named(kind):
    assert_caught(kind(), kind.__doc__, games=4, most_moves=100)


def test_a_change_in_place_is_caught_in_a_state_that_cannot_be_looked_into():
    assert failure(Boxed(PlaysInPlace())).check == "purity"


@dataclass(frozen=True)
class CachingHeap(Heap):
    memo: dict = field(default_factory=dict, compare=False)

    @cached_property
    def takes(self):
        return [take for take in (1, 2, 3) if take <= self.stones]


class CachesInItsState(Nim):
    def start(self, seats, options, dice):
        return Step(CachingHeap(9))

    def legal_moves(self, state, seat):
        state.memo[len(state.memo)] = seat
        return state.takes


class ListsOnlySomeMoves(Nim):
    def legal_moves(self, state, seat):
        return PartialMoves()

    def sample_move(self, state, seat, dice):
        return 1 + dice.below(min(3, state.stones))


@dataclass(frozen=True)
class LinkedHeap(Heap):
    previous: object = None


class KeepsEveryEarlierState(Nim):
    def start(self, seats, options, dice):
        state = LinkedHeap(4)
        for _ in range(2000):
            state = LinkedHeap(4, previous=state)
        return Step(state)


@pytest.mark.parametrize(
    "kind", [Nim, TypedNim, CachesInItsState, ListsOnlySomeMoves, KeepsEveryEarlierState]
)
def test_an_honest_game_raises_no_alarm(kind):
    assert check(kind(), games=3).unchecked == ()
