"""Reads a view of Kuhn or Leduc poker as a hand, so that all that tell of it use the same words."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

LEDUC_RAISES = (2, 4)
_RANKS = {"9": "nine", "10": "ten", "J": "jack", "Q": "queen", "K": "king"}
_SUITS = {"♠": "spades", "♥": "hearts"}
_FOLD, _CALL, _RAISE = range(3)


class Card(NamedTuple):
    face: str
    suit: str

    @property
    def rank(self) -> str:
        return _RANKS[self.face]

    @property
    def name(self) -> str:
        return f"{self.rank} of {_SUITS[self.suit]}"


class Action(NamedTuple):
    seat: int
    verb: str
    chips: int = 0
    """What a call or a bet cost, or what a raise added to the call."""


@dataclass
class Hand:
    """What one observer knows."""

    stakes: list[int]
    """What each seat has put in the pot, its ante included."""
    own: Card | None = None
    shared: Card | None = None
    shown: Mapping[int, Card] = field(default_factory=dict)
    rounds: list[list[Action]] = field(default_factory=list)

    @property
    def actions(self) -> list[Action]:
        return [action for actions in self.rounds for action in actions]

    def owed(self, seat: int) -> int:
        return max(self.stakes) - self.stakes[seat]

    def folded(self, seat: int) -> bool:
        return Action(seat, "fold") in self.actions

    def play_round(self, moves: Sequence[int], raise_by: int) -> None:
        seats, seat = len(self.stakes), 0
        self.rounds.append([])
        for move in moves:
            while self.folded(seat):
                seat = (seat + 1) % seats
            owed = self.owed(seat)
            if move == _FOLD:
                action = Action(seat, "fold")
            elif move == _CALL:
                action = Action(seat, "call" if owed else "check", owed)
                self.stakes[seat] += owed
            else:
                action = Action(seat, "raise" if owed else "bet", raise_by)
                self.stakes[seat] += owed + raise_by
            self.rounds[-1].append(action)
            seat = (seat + 1) % seats


Read: TypeAlias = Callable[[Mapping[str, Any]], Hand]


def kuhn(view: Mapping[str, Any]) -> Hand:
    # Until someone bets, a spectator's observation tells of the deal.
    found = re.fullmatch(r"(\d*)([pb]*)", view["observation"])
    own, letters = found.groups() if found else ("", "")
    hand = _dealt(view, view["seats"], suits=1, own=own)
    # Kuhn's pass and bet are a check and a bet at first, and after that bet a fold and a call.
    checks, bet, answers = letters.partition("b")
    moves = [_CALL] * len(checks) + [_RAISE] * len(bet)
    hand.play_round(moves + [_CALL if letter == "b" else _FOLD for letter in answers], raise_by=1)
    return hand


def leduc(view: Mapping[str, Any]) -> Hand:
    facts = dict(re.findall(r"\[(\w+): ([^]]*)]", view["observation"]))
    seats = len(facts["Money"].split())
    hand = _dealt(view, seats, suits=2, own=facts.get("Private"), shared=facts.get("Public"))
    for name, raise_by in zip(("Round1", "Round2"), LEDUC_RAISES, strict=True):
        hand.play_round([int(move) for move in facts[name].split()], raise_by)
    return hand


def _dealt(
    view: Mapping[str, Any], seats: int, suits: int, own: str | None, shared: str | None = None
) -> Hand:
    def card(number: int | str) -> Card:
        # There is one more rank than there are seats, and the highest is the king.
        rank, suit = divmod(int(number), suits)
        return Card(list(_RANKS)[rank - seats - 1], list(_SUITS)[suit])

    numbers = enumerate(view.get("shown", ()))
    shown = {seat: card(number) for seat, number in numbers if number is not None}
    return Hand([1] * seats, card(own) if own else None, card(shared) if shared else None, shown)
