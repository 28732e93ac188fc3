"""A deck of 52 cards, each written as its rank and its suit: `2C`, `10H`, `QS`."""

from collections.abc import Callable, Iterable, Mapping

from turnhall_ruleset import Dice

Cards = tuple[str, ...]

SUITS = {"C": "clubs", "D": "diamonds", "S": "spades", "H": "hearts"}
RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
DECK = tuple(rank + suit for suit in SUITS for rank in RANKS)
SUIT_OF = {card: frozenset(rank + card[-1] for rank in RANKS) for card in DECK}
"""For each card, the thirteen cards of its suit."""
ORDER = {card: place for place, card in enumerate(DECK)}


def in_order(cards: Iterable[str]) -> Cards:
    return tuple(sorted(cards, key=ORDER.__getitem__))


def without(hand: Cards, cards: Cards) -> Cards:
    return tuple([card for card in hand if card not in cards])


def deal_to_fit(
    cards: Iterable[str], sizes: Mapping[int, int], may_hold: Callable[[int, str], bool], dice: Dice
) -> dict[int, list[str]]:
    """Deal hands of these sizes at random, and give no seat a card that it cannot hold.

    Shuffling until a deal fits could take thousands of tries once suits have run out. So a card
    that finds no room takes the place of one that can go elsewhere.
    """
    hands: dict[int, list[str]] = {seat: [] for seat in sizes}

    def place(card: str, full: tuple[int, ...]) -> bool:
        seats = [seat for seat in hands if seat not in full and may_hold(seat, card)]
        room = [seat for seat in seats for _ in range(sizes[seat] - len(hands[seat]))]
        if room:
            hands[room[dice.below(len(room))]].append(card)
            return True
        for seat in seats:
            for index, other in enumerate(hands[seat]):
                if place(other, (*full, *seats)):
                    hands[seat][index] = card
                    return True
        return False

    for card in dice.shuffled(in_order(cards)):
        if not place(card, ()):
            raise ValueError("no deal fits what is known of the hands")
    return hands
