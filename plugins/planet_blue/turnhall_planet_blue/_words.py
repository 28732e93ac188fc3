"""Names and phrases that refusals, descriptions, events and the boards share."""

from collections.abc import Iterable

from turnhall_planet_blue._cards import FIXED_EFFECTS, LETTERS, Effect, Pile
from turnhall_planet_blue._moves import Resolve

EFFECT_NAMES = {
    Effect.TRANSPIRATION: "Transpiration",
    Effect.OASIS: "Oasis",
    Effect.CLIMATE: "Climate Change",
    Effect.DRIFT: "Continental Drift",
    Effect.FLOOD: "Flood",
    Effect.INTELLIGENCE: "Intelligence",
}


def counted(count: int, noun: str = "card") -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def one_of(effects: Iterable[Effect]) -> str:
    return " or ".join(EFFECT_NAMES[effect] for effect in effects)


def by_colour(cards: Pile) -> str:
    """Describe cards that have been seen, as in "2 green and 1 blue"."""
    counts = {colour: cards.count(letter) for colour, letter in LETTERS.items()}
    return " and ".join(f"{count} {colour}" for colour, count in counts.items() if count)


def cards_drawn(move: Resolve, level: int, deck: int) -> int:
    return min(level if move.effect in FIXED_EFFECTS else move.count, deck)


def deed(move: Resolve, level: int, drawn: int) -> str:
    count = move.count
    if not (count or drawn):
        return "do nothing, as the deck is empty" if move.effect in FIXED_EFFECTS else "do nothing"
    match move.effect:
        case Effect.TRANSPIRATION:
            return f"draw {counted(drawn)} face down, for {drawn + level} water"
        case Effect.OASIS:
            return f"place {counted(count, 'green card')} from the hand, then draw {drawn}"
        case Effect.CLIMATE:
            return f"draw {counted(drawn)} to the hand"
        case Effect.DRIFT:
            return f"draw and place {counted(count)}"
        case Effect.FLOOD:
            return (
                f"give {counted(count, 'blue card')} for {count + level} water, then draw {drawn}"
            )
        case Effect.INTELLIGENCE:
            return f"look at {counted(count)}, and put each on top of the deck or under it"
