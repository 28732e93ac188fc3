"""Draws a view of Goofspiel as a scene. A card keeps its id, and so slides from hand to table."""

from collections.abc import Mapping
from typing import Any

from turnhall_ruleset import Item, Scene, Tap, Zone, player

_SUITS = "♠♥♣♦"
_GOLD = "#9a6700"


def draw(view: dict[str, Any], seat: int | None, moves: Mapping[str, int]) -> Scene:
    rivals = [_rival(view, each) for each in range(len(view["hands"])) if each != seat]
    own = [] if seat is None else _own(view, seat)
    taps = [Tap(move, [f"{card} of {seat}"], label=f"Bid {card}") for move, card in moves.items()]
    return Scene([*rivals, *_middle(view, seat), *own], taps)


def _rival(view: dict[str, Any], seat: int) -> Zone:
    """A rival's hand is public. As text, three of them fit a phone."""
    items = [_score(view, seat)]
    if hand := view["hands"][seat]:
        cards = ", ".join(map(str, hand))
        items.append(Item("text", caption=cards, label=f"holds {cards}"))
    label = f"{player(seat)} has bid" if view["has_bid"][seat] else player(seat)
    return Zone("row", items, id=f"seat {seat}", label=label, owner=seat)


def _own(view: dict[str, Any], seat: int) -> list[Zone]:
    zones = [Zone("row", [_score(view, seat)], id=f"seat {seat}", label=player(seat), owner=seat)]
    if hand := [_card(card, seat) for card in view["hands"][seat] if card != view["your_bid"]]:
        zones.append(Zone("fan", hand, id="hand", label="Your hand", owner=seat))
    return zones


def _middle(view: dict[str, Any], seat: int | None) -> list[Zone]:
    zones = []
    if bids := list(enumerate(view["last_bids"])):
        cards = [_card(bid, each, f"{player(each)} bid {bid}") for each, bid in bids]
        zones.append(Zone("row", cards, id="last bids", label="Last bids"))
    if prize := view["prize"]:
        items = [Item("card", f"{prize}", id=f"prize {prize}", colour=_GOLD)]
        if view["carried"]:
            items.append(Item("counter", caption="carried over", count=view["carried"]))
        zones.append(Zone("row", items, id="prize", label="Prize"))
    if seat is not None and view["your_bid"]:
        zones.append(Zone("row", [_card(view["your_bid"], seat)], id="bid", label="Your bid"))
    if to_come := ", ".join(map(str, view["prizes_to_come"])):
        note = Item("text", caption=to_come)
        zones.append(Zone("row", [note], id="to come", label="Prizes to come, in any order"))
    return zones


def _score(view: dict[str, Any], seat: int) -> Item:
    return Item("counter", caption="won", count=view["scores"][seat])


def _card(card: int, seat: int, label: str = "") -> Item:
    glyph = f"{card}{_SUITS[seat]}"
    return Item("card", glyph, id=f"{card} of {seat}", label=label or f"{card}", owner=seat)
