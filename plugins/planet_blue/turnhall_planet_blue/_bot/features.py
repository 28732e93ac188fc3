"""What the evaluation notices about a position. A position and its mirror image look alike.

Any change here needs new weights, from scripts/tune_planet_blue.py.
"""

from functools import cache, lru_cache
from typing import TypeAlias

from turnhall_planet_blue._bot.belief import Belief
from turnhall_planet_blue._cards import Colour, Contact, Side
from turnhall_planet_blue._secrets import UNSEEN
from turnhall_planet_blue._table import WIDTH, Row, Table

Feature: TypeAlias = tuple[str, int | str]
"""A name, and either an amount or a kind."""


def table_features(table: Table) -> tuple[Feature, ...]:
    """Describe each column by its top, since a covered card matters only for its water."""
    columns: list[Feature] = []
    greenless = upright = 0
    aim_met = table.aim_met
    for column in range(WIDTH):
        level = 1
        while (card := (row := table.row(level))[column]) and card.facing:
            level += 1
        columns += _column(min(level, 4), row, column, aim_met[column])
        upright += bool(card)
        greenless += not (aim_met[column] or (level > 1 and card and card.colour is Colour.GREEN))
    return (
        *columns,
        ("height", table.height),
        ("columns short of the aim", aim_met.count(False)),
        ("columns with no green", greenless),
        ("upright cards", upright),
        ("open cells", len(table.open_cells)),
        ("sideways cards on top", len(table.cells_open_on(table.height + 1))),
        ("water needed", len(table.thirsty)),
    )


def card_features(belief: Belief) -> list[Feature]:
    """Describe the cards off the table, and the effects still to come."""
    state, green, blue = belief
    deck, hand = state.deck, state.hand
    shortfall = state.water_needed - state.water_held
    features: list[Feature] = [
        ("green in hand", hand.count("G")),
        ("blue in hand", hand.count("B")),
        ("deck", len(deck)),
        ("unseen green", green),
        ("unseen blue", blue),
        ("water short now", max(shortfall, -8)),
        ("water short at the aim", max(shortfall + state.table.aim_met.count(False), -2)),
        ("next card", deck[:1]),
        ("next cards", deck[:3]),
    ]
    if deck.strip(UNSEEN):
        top, _, bottom = deck.partition(UNSEEN)
        features += [
            ("green on top", top.count("G")),
            ("blue on top", top.count("B")),
            ("green underneath", bottom.count("G")),
            ("blue underneath", bottom.count("B")),
        ]
    if state.contacts:
        features += _contacts(min(state.tipped.level, 3), state.contacts)
    if state.to_place:
        features += [("to place", state.to_place[:3]), ("oasis draws", state.oasis_draws)]
    if state.to_put_back:
        features += [
            ("green to put back", state.to_put_back.count("G")),
            ("blue to put back", state.to_put_back.count("B")),
        ]
    if state.era_level:
        features.append(("era cards", state.era_cards))
    return features


@lru_cache(maxsize=16384)
def _column(level: int, row: Row, column: int, aim_met: bool) -> tuple[Feature, Feature]:
    card = row[column]
    top = f"{card.colour if card else 'free'} at {level}{', aim met' if aim_met else ''}"
    sides = sorted((_shows(row, column - 1, Side.RIGHT), _shows(row, column + 1, Side.LEFT)))
    return ("top", top), ("top between", f"{top}, {sides[0]}, {sides[1]}")


def _shows(row: Row, column: int, side: Side) -> str:
    """Say what a cell offers to its neighbour on this side."""
    if not 0 <= column < WIDTH:
        return "edge"
    card = row[column]
    if not card:
        return "gap"
    return f"{card.half(side)} end" if card.facing else f"upright {card.colour}"


@cache
def _contacts(level: int, contacts: tuple[Contact, ...]) -> list[Feature]:
    choices = [" or ".join(sorted(contact.effects)) for contact in contacts]
    return [("contact", f"{choice} at {level}") for choice in choices]
