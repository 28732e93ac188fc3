"""Three small honest games, which the kit's tests spoil in one way at a time."""

import re
from dataclasses import dataclass, replace

import pytest
from google.protobuf.wrappers_pb2 import Int32Value

from turnhall_ruleset import (
    EVERYONE,
    Event,
    IllegalMove,
    Info,
    Messages,
    Outcome,
    Ruleset,
    Step,
    UnreadableMove,
    all_but,
    only,
)
from turnhall_ruleset.testing import CheckFailed, check


def failure(ruleset, **settings):
    """Unless told otherwise, spare the new processes in which the `replay` check ends."""
    with pytest.raises(CheckFailed) as caught:
        check(ruleset, **{"skip": ["replay"], **settings})
    return caught.value


def assert_caught(ruleset, expected, **settings):
    """`expected` is the name of the first check to fail, a colon, and a pattern for its reason."""
    name, _, pattern = expected.partition(": ")
    found = failure(ruleset, **settings, **({"skip": []} if name == "replay" else {}))
    assert found.check == name, found
    assert re.search(pattern, found.reason, re.DOTALL), found
    return found


def telling(step, *events):
    return replace(step, events=[*step.events, *events])


@dataclass(frozen=True)
class Heap:
    stones: int
    turn: int = 0


class Nim(Ruleset):
    """Hides nothing. Moves are numbers."""

    info = Info(id="nim", title="Nim", min_seats=2, max_seats=2, hidden=False)

    def start(self, seats, options, dice):
        return Step(Heap(8 + dice.below(3)))

    def to_move(self, state):
        return [state.turn]

    def legal_moves(self, state, seat):
        return [take for take in (1, 2, 3) if take <= state.stones]

    def play(self, state, seat, move, dice):
        if not 1 <= move <= min(3, state.stones):
            raise IllegalMove("take 1 to 3 stones, and no more than there are")
        after = replace(state, stones=state.stones - move, turn=1 - seat)
        return Step(after, [Event(f"Seat {seat} takes {move}.", EVERYONE)])

    def view(self, state, seat):
        return {"stones": state.stones}

    def outcome(self, state):
        return None if state.stones else Outcome(reason="last", winners=[1 - state.turn])

    def parse(self, state, seat, text):
        if not text.isdecimal():
            raise UnreadableMove("a move is a number")
        return int(text)


class TypedNim(Nim):
    info = replace(Nim.info, messages=Messages(move=Int32Value))

    def move_to_message(self, state, seat, move):
        return Int32Value(value=move)

    def move_from_message(self, state, seat, message):
        return message.value


@dataclass(frozen=True)
class Deal:
    hands: tuple
    deck: tuple
    buried: tuple = ((), ())
    face_up: tuple = ()
    moves: int = 0


class Cards(Ruleset):
    """Secret hands, a deck, and cards that are laid face up or face down.

    It tempts false alarms too: `pass` and `knock` do the same under two names, the start tells of
    a roll that the state forgets, and the end shows every hand.
    """

    info = Info(id="cards", title="Cards", min_seats=2, max_seats=2, hidden=True)

    def start(self, seats, options, dice):
        cards = dice.shuffled(range(1, 13))
        state = Deal((tuple(sorted(cards[:3])), tuple(sorted(cards[3:6]))), tuple(cards[6:]))
        events = [Event(f"You hold {state.hands[seat]}.", only(seat)) for seat in (0, 1)]
        return Step(state, [Event(f"This is table {dice.below(100)}.", EVERYONE), *events])

    def to_move(self, state):
        return [state.moves % 2]

    def legal_moves(self, state, seat):
        laid = [f"{verb} {card}" for verb in ("show", "bury") for card in state.hands[seat]]
        return [*laid, "pass", "knock"]

    def play(self, state, seat, move, dice):
        if move not in self.legal_moves(state, seat):
            raise IllegalMove("pass, knock, or show or bury a card that you hold")
        state = replace(state, moves=state.moves + 1)
        if move in ("pass", "knock"):
            return Step(state, [Event(f"Seat {seat} says {move}.", EVERYONE)], undoable=True)
        card, drawn = int(move[5:]), state.deck[0]
        hands, buried = list(state.hands), list(state.buried)
        hands[seat] = tuple(sorted({*hands[seat], drawn} - {card}))
        if move.startswith("show"):
            state = replace(state, face_up=(*state.face_up, card))
            public = f"Seat {seat} shows {card}."
        else:
            buried[seat] += (card,)
            public = f"Seat {seat} buries a card."
        state = replace(state, hands=tuple(hands), buried=tuple(buried), deck=state.deck[1:])
        return Step(state, [Event(public, EVERYONE), Event(f"You draw {drawn}.", only(seat))])

    def view(self, state, seat):
        view = {"face_up": state.face_up, "moves": state.moves, "deck": len(state.deck)}
        if seat is not None:
            view |= {"hand": state.hands[seat], "buried": state.buried[seat]}
        return view | ({"hands": state.hands} if self.outcome(state) else {})

    def outcome(self, state):
        if state.moves < 5:
            return None
        return Outcome(reason="sum", winners=[int(sum(state.hands[1]) > sum(state.hands[0]))])

    def redeal(self, state, seat, dice):
        others = [other for other in (0, 1) if other != seat]
        unseen = [card for other in others for card in state.hands[other] + state.buried[other]]
        pile = self.mixed([*unseen, *state.deck], dice)
        hands, buried = list(state.hands), list(state.buried)
        for other in others:
            hands[other] = tuple(sorted(pile.pop() for _ in hands[other]))
            buried[other] = tuple(pile.pop() for _ in buried[other])
        return replace(state, hands=tuple(hands), buried=tuple(buried), deck=tuple(pile))

    def mixed(self, cards, dice):
        return dice.shuffled(sorted(cards))


@dataclass(frozen=True)
class Round:
    signs: tuple
    scores: tuple
    rounds: int = 0


class Signs(Ruleset):
    """Sealed moves and no `redeal`. The signs are shown after each round, and then forgotten."""

    info = Info(id="signs", title="Signs", min_seats=2, max_seats=3, hidden=True)

    def start(self, seats, options, dice):
        return Step(Round(("",) * seats, (0,) * seats))

    def to_move(self, state):
        return [seat for seat, sign in enumerate(state.signs) if not sign]

    def legal_moves(self, state, seat):
        return ["rock", "paper", "scissors"]

    def play(self, state, seat, move, dice):
        if move not in self.legal_moves(state, seat):
            raise IllegalMove("choose rock, paper or scissors")
        signs = (*state.signs[:seat], move, *state.signs[seat + 1 :])
        events = [
            Event(f"You choose {move}.", only(seat)),
            Event(f"Seat {seat} is ready.", all_but(seat)),
        ]
        if not all(signs):
            return Step(replace(state, signs=signs), events)
        beats = {"rock": "scissors", "paper": "rock", "scissors": "paper"}
        gains = [signs.count(beats[sign]) for sign in signs]
        scores = tuple(map(sum, zip(state.scores, gains, strict=True)))
        shown = Event(f"The signs are {', '.join(signs)}.", EVERYONE)
        return Step(Round(("",) * len(signs), scores, state.rounds + 1), [*events, shown])

    def view(self, state, seat):
        return {"scores": state.scores, "yours": "" if seat is None else state.signs[seat]}

    def outcome(self, state):
        return Outcome(reason="rounds", scores=state.scores) if state.rounds == 2 else None


class RedealtSigns(Signs):
    def redeal(self, state, seat, dice):
        signs = [
            self.sample_move(state, other, dice) if sign and other != seat else sign
            for other, sign in enumerate(state.signs)
        ]
        return replace(state, signs=tuple(signs))


class Box:
    """Stands for a C++ object: it cannot be compared, pickled or looked into."""

    __slots__ = ("open",)

    def __init__(self, contents):
        self.open = lambda: contents

    def __reduce_ex__(self, protocol):
        raise TypeError("cannot pickle a Box")


class Boxed(Ruleset):
    """Another game, with each of its states in a `Box`."""

    def __init__(self, game):
        self.game = game
        self.info = game.info

    def start(self, seats, options, dice):
        step = self.game.start(seats, options, dice)
        return replace(step, state=Box(step.state))

    def play(self, state, seat, move, dice):
        step = self.game.play(state.open(), seat, move, dice)
        return replace(step, state=Box(step.state))

    def to_move(self, state):
        return self.game.to_move(state.open())

    def legal_moves(self, state, seat):
        return self.game.legal_moves(state.open(), seat)

    def view(self, state, seat):
        return self.game.view(state.open(), seat)

    def outcome(self, state):
        return self.game.outcome(state.open())

    def redeal(self, state, seat, dice):
        return Box(self.game.redeal(state.open(), seat, dice))
