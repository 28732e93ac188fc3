"""Names and phrases that refusals, descriptions, events and the board share."""

from collections.abc import Iterable

from turnhall_planet_blue._cards import LETTERS, Effect, Pile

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
