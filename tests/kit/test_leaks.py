"""Each leak is one small change to an honest game. A docstring holds what the kit must say."""

from dataclasses import replace

import pytest

from tests.kit.games import Boxed, Cards, RedealtSigns, Signs, assert_caught, telling
from turnhall_ruleset import EVERYONE, Event, Flag, IllegalMove, PartialMoves, all_but, only
from turnhall_ruleset.testing import NotChecked, check


class ViewShowsTheOtherHand(Cards):
    """leaks: the view of seat"""

    def view(self, state, seat):
        return super().view(state, seat) | ({} if seat is None else {"x": state.hands[1 - seat]})


class ViewShowsTheTopOfTheDeck(Cards):
    """leaks: the view of"""

    def view(self, state, seat):
        return super().view(state, seat) | {"next": state.deck[0]}


class ViewLeaksOnlyLateInTheGame(Cards):
    """leaks: the view of"""

    def view(self, state, seat):
        late = state.moves == 4 and state.buried[0]
        return super().view(state, seat) | ({"top": state.buried[0][-1]} if late else {})


class SpectatorIsTakenForSeatZero(Cards):
    """leaks: the view of a spectator"""

    def view(self, state, seat):
        return super().view(state, seat or 0)


class SpectatorIsTakenForSeatZeroByRedealToo(SpectatorIsTakenForSeatZero):
    """leaks: Seat 1, by watching as a spectator, can tell"""

    def redeal(self, state, seat, dice):
        return super().redeal(state, seat or 0, dice)


class ViewCountsTheHighCardsLeft(Cards):
    """leaks: the view of.*high: [0-9]"""

    def view(self, state, seat):
        return super().view(state, seat) | {"high": sum(card > 6 for card in state.deck)}


class ViewListsTheUnseenCardsInOrder(Cards):
    """leaks: the view of"""

    def view(self, state, seat):
        unseen = [*state.deck, *state.hands[0], *state.hands[1]] if not state.moves else []
        return super().view(state, seat) | {"unseen": unseen}


class MovesAreSortedByTheOtherHand(Cards):
    """leaks: the order of the legal moves of seat"""

    def legal_moves(self, state, seat):
        moves = super().legal_moves(state, seat)
        return moves[::-1] if sum(state.hands[1 - seat]) % 2 else moves


class KnockingIsOfferedOnlyIfItWouldWin(Cards):
    """leaks: See the legal moves of seat"""

    def legal_moves(self, state, seat):
        moves = super().legal_moves(state, seat)
        return moves if sum(state.hands[seat]) > sum(state.hands[1 - seat]) else moves[:-1]


class RefusalSaysWhereTheCardIs(Cards):
    """leaks: the refusal when seat . sends.*the other player holds"""

    def play(self, state, seat, move, dice):
        if move[5:] in map(str, state.hands[1 - seat]):
            raise IllegalMove("the other player holds that card")
        return super().play(state, seat, move, dice)


class HintPeeksAtTheDeck(Cards):
    """leaks: `sample_move` suggests"""

    def sample_move(self, state, seat, dice):
        return "pass" if state.deck[0] < 7 else super().sample_move(state, seat, dice)


class DealIsToldToEveryone(Cards):
    """leaks: with another deal.*Seat 0 holds"""

    def start(self, seats, options, dice):
        step = super().start(seats, options, dice)
        return telling(step, Event(f"Seat 0 holds {step.state.hands[0]}.", EVERYONE))


class DealIsToldToTheWrongSeat(Cards):
    """leaks: Seat 1 hears.*with another deal"""

    def start(self, seats, options, dice):
        step = super().start(seats, options, dice)
        return telling(step, Event(f"You hold {step.state.hands[0]}.", only(1)))


class StartRepeatsASecretOption(Cards):
    """leaks: with another secret option"""

    info = replace(Cards.info, options=[Flag("upside_down", secret=True)])

    def start(self, seats, options, dice):
        step = super().start(seats, options, dice)
        deck = step.state.deck[:: -1 if options["upside_down"] else 1]
        step = replace(step, state=replace(step.state, deck=deck))
        return telling(step, Event(f"Playing with {options}.", EVERYONE))


class DrawIsInTheDetailOfAPublicEvent(Cards):
    """leaks: the details of the events"""

    def play(self, state, seat, move, dice):
        step = super().play(state, seat, move, dice)
        drew = step.state.deck != state.deck
        return telling(step, Event("A draw.", EVERYONE, {"card": state.deck[0]})) if drew else step


class EventNamesTheBuriedCard(Cards):
    """leaks: the events for.*bury [0-9]"""

    def play(self, state, seat, move, dice):
        return telling(super().play(state, seat, move, dice), Event(move, all_but(seat)))


class EventComesOnlyForAHighDraw(Cards):
    """leaks: A smile"""

    def play(self, state, seat, move, dice):
        step = super().play(state, seat, move, dice)
        lucky = step.state.deck != state.deck and state.deck[0] > 6
        return telling(step, Event("A smile.", EVERYONE)) if lucky else step


class EventTellsOfAReshuffle(Cards):
    """leaks: with another roll of the dice"""

    def play(self, state, seat, move, dice):
        step = super().play(state, seat, move, dice)
        deck = tuple(dice.shuffled(sorted(step.state.deck)))
        # The place of the lowest card does not depend on which cards the deck holds.
        told = Event(f"The lowest is at {deck.index(min(deck))}.", EVERYONE)
        return telling(replace(step, state=replace(step.state, deck=deck)), told)


class RedealChangesNothing(Cards):
    """redeal: `redeal` keeps something"""

    def redeal(self, state, seat, dice):
        return state


class RedealChangesNothingAndAllIsShown(RedealChangesNothing):
    """redeal: never changed a state"""

    def view(self, state, seat):
        return vars(state)


class RedealShufflesOnlyTheDeck(Cards):
    """redeal: `redeal` keeps something"""

    def redeal(self, state, seat, dice):
        return replace(state, deck=tuple(self.mixed(state.deck, dice)))


class RedealLeavesBuriedCards(Cards):
    """redeal: `redeal` keeps something.*plays "bury"""

    def redeal(self, state, seat, dice):
        dealt = super().redeal(replace(state, buried=((), ())), seat, dice)
        return replace(dealt, buried=state.buried)


class RedealIgnoresSpectators(Cards):
    """redeal: a spectator has not been shown"""

    def redeal(self, state, seat, dice):
        return state if seat is None else super().redeal(state, seat, dice)


class RedealDoesNotSort(Cards):
    """redeal: sort before you shuffle"""

    def mixed(self, cards, dice):
        return dice.shuffled(cards)


class RedealTakesTheObserversOwnHand(Cards):
    """leaks: `redeal` changes something that is known.*the view of seat"""

    def redeal(self, state, seat, dice):
        return super().redeal(state, None, dice)


class DrawIsMarkedUndoable(Cards):
    """undo: is marked undoable, but it shows seat"""

    def play(self, state, seat, move, dice):
        return replace(super().play(state, seat, move, dice), undoable=True)


class EventNamesTheSealedMove(Signs):
    """leaks: While the round is open.*the events for"""

    def play(self, state, seat, move, dice):
        step = super().play(state, seat, move, dice)
        return telling(step, Event(f"Seat {seat} chose {move}.", EVERYONE))


class EventNamesTheSealedMoveDespiteRedeal(EventNamesTheSealedMove, RedealtSigns):
    """leaks: While the round is open.*the events for"""


class SpectatorsSeeSealedMoves(Signs):
    """leaks: a spectator can tell whether seat . sealed"""

    def view(self, state, seat):
        return super().view(state, seat) | ({"signs": state.signs} if seat is None else {})


class ViewCountsTheRocks(Signs):
    """leaks: While the round is open.*rocks"""

    def view(self, state, seat):
        return super().view(state, seat) | {"rocks": state.signs.count("rock")}


class SealedMoveReordersTheRest(Signs):
    """leaks: While the round is open.*the order of the legal moves"""

    def legal_moves(self, state, seat):
        return sorted(super().legal_moves(state, seat), key=state.signs.count)


class RefusalQuotesTheState(Signs):
    """leaks: While the round is open.*the refusal when"""

    def play(self, state, seat, move, dice):
        if move not in self.legal_moves(state, seat):
            raise IllegalMove(f"no such move in {state}")
        return super().play(state, seat, move, dice)


class SecondToChooseHearsOfTheFirst(Signs):
    """leaks: While the round is open.*So far"""

    def play(self, state, seat, move, dice):
        step = super().play(state, seat, move, dice)
        return telling(step, Event(f"So far: {step.state.signs}.", only(seat)))


class RedealKeepsSealedMoves(RedealtSigns):
    """redeal: `redeal` keeps something"""

    def redeal(self, state, seat, dice):
        return state


class ShowingTheSignsIsMarkedUndoable(Signs):
    """undo: is marked undoable, but it shows whether seat . sealed"""

    def play(self, state, seat, move, dice):
        return replace(super().play(state, seat, move, dice), undoable=True)


class UnlistedGuessIsRefusedOnlyIfWrong(Cards):
    """leaks: the refusal when seat . sends.*accepted"""

    def legal_moves(self, state, seat):
        return PartialMoves(super().legal_moves(state, seat))

    def play(self, state, seat, move, dice):
        guessed = move[5:] in map(str, state.hands[1 - seat])
        return super().play(state, seat, "pass" if guessed else move, dice)


class Marathon(Cards):
    """A long game, of which the kit studies only a sample."""

    def legal_moves(self, state, seat):
        return ["pass"]

    def outcome(self, state):
        return super().outcome(state) if state.moves == 300 else None


class ViewLeaksOnceInALongGame(Marathon):
    """leaks: the view of"""

    def view(self, state, seat):
        return super().view(state, seat) | ({"deck": state.deck} if state.moves == 211 else {})


class EventLeaksOnceInALongGame(Marathon):
    """leaks: A glimpse"""

    def play(self, state, seat, move, dice):
        step = super().play(state, seat, move, dice)
        glimpse = Event(f"A glimpse: {state.deck}.", EVERYONE)
        return telling(step, glimpse) if state.moves == 211 else step


LEAKY = [
    kind
    for kind in list(vars().values())
    if getattr(kind, "__module__", "") == __name__ and kind is not Marathon
]


@pytest.mark.parametrize("kind", LEAKY)
def test_a_leak_is_caught_and_named(kind):
    assert_caught(kind(), kind.__doc__, games=1 if issubclass(kind, Marathon) else 4)


@pytest.mark.parametrize(
    "kind",
    [ViewShowsTheOtherHand, EventNamesTheBuriedCard, RedealChangesNothing, RedealDoesNotSort],
)
def test_a_leak_is_caught_in_a_state_that_cannot_be_looked_into(kind):
    assert_caught(Boxed(kind()), kind.__doc__, games=1)


@pytest.mark.parametrize("ruleset", [Cards(), RedealtSigns(), Boxed(Cards())], ids=type)
def test_an_honest_game_raises_no_alarm(ruleset):
    report = check(ruleset, games=2 if isinstance(ruleset, Boxed) else 10)
    assert report.leaks_checked
    assert report.unchecked == ()


def test_the_kit_says_plainly_that_it_cannot_check_a_game_without_redeal():
    with pytest.warns(NotChecked, match="signs: Not checked for leaks"):
        report = check(Signs(), games=4)
    assert not report.leaks_checked
    assert "Not checked for leaks: the game hides something and has no `redeal`" in str(report)


def test_an_idle_redeal_is_no_failure_where_the_caller_narrowed_the_games():
    with pytest.warns(NotChecked, match="`redeal` changed nothing"):
        report = check(RedealChangesNothingAndAllIsShown(), games=1, seats=2)
    assert not report.leaks_checked
