"""Deals anew the hidden part of a history. OpenSpiel's own way would not use our dice."""

from collections.abc import Callable, Collection
from typing import TypeAlias

from turnhall_openspiel.position import Position
from turnhall_ruleset import Dice

Redeal: TypeAlias = Callable[[Position, int | None, Dice], list[int]]
"""Returns a history that the observer cannot tell from the position's own."""


def kuhn(position: Position, seat: int | None, dice: Dice) -> list[int]:
    return _one_card_each(position, seat, dice, deck=position.seats + 1, face_up=())


def leduc(position: Position, seat: int | None, dice: Dice) -> list[int]:
    deck = 2 * (position.seats + 1)
    return _one_card_each(position, seat, dice, deck, face_up=[position.spiel.public_card()])


def liars_dice(position: Position, seat: int | None, dice: Dice) -> list[int]:
    each = position.options["numdice"]
    history = list(position.history)
    for owner in range(position.seats):
        cup = slice(owner * each, (owner + 1) * each)
        # A seat is shown its dice sorted, so even their order is not to be kept.
        history[cup] = sorted(
            history[cup] if owner == seat else (dice.below(6) for _ in range(each))
        )
    return history


def _one_card_each(
    position: Position, seat: int | None, dice: Dice, deck: int, face_up: Collection[int]
) -> list[int]:
    history = list(position.history)
    seen = {*face_up} if seat is None else {*face_up, history[seat]}
    unseen = dice.shuffled(card for card in range(deck) if card not in seen)
    for owner in range(position.seats):
        if owner != seat:
            history[owner] = unseen.pop()
    return history
