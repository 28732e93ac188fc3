"""Draws a view of Hearts as a scene. A card's id is its notation, so the pass is tapped too."""

from collections.abc import Iterable, Sequence
from typing import Any

from turnhall_ruleset import Item, Scene, Tap, Zone, player
from turnhall_tabletop.cards import ORDER, SUIT_OF, SUITS
from turnhall_tabletop.common import counted

_SIGNS = {"C": "♣", "D": "♦", "S": "♠", "H": "♥"}
_COURT = {"J": "jack", "Q": "queen", "K": "king", "A": "ace"}
_RED, _BLACK = "#c62828", "#1b1b1b"


def draw(view: dict[str, Any], seat: int | None, moves: Iterable[str]) -> Scene:
    # Play goes clockwise, so the player on the observer's left comes first.
    seats = range(4) if seat is None else [(seat + step) % 4 for step in (1, 2, 3, 0)]
    zones = [*(_score(view, each) for each in seats), *_middle(view)]
    if seat is not None and view["hand"]:
        leaving = view["passed"] if view["passing"] else []
        hand = [_card(card) for card in view["hand"] if card not in leaving]
        zones.append(Zone("fan", hand, id="hand", label="Your hand", owner=seat))
    last = (view["trick"] or view["last_trick"])[-1:]
    just_received = view["received"] if len(view["hand"]) == 13 else []
    taps = [Tap(card, [card], label=f"Play the {_name(card)}") for card in moves]
    return Scene(zones, taps, last_move=[*just_received, *last])


def _score(view: dict[str, Any], seat: int) -> Zone:
    score = view["scores"][seat]
    # Once the last card is played, the deal's points are part of the score.
    taken = view["taken"][seat] if any(view["hand_sizes"]) else 0
    label = f"{counted(score, 'point')}, and {taken} more in this deal"
    counter = Item("counter", label=label, caption=f"+ {taken}" if taken else "", count=score)
    return Zone("row", [counter], id=f"score {seat}", label=player(seat), owner=seat)


def _middle(view: dict[str, Any]) -> list[Zone]:
    deal = f"Deal {view['deal']}, to {counted(view['target'], 'point')}."
    if view["passing"]:
        label = f"Passing {view['passing']}"
        cards = [_card(card) for card in view["passed"]]
        return [_note(deal), Zone("row", cards, id="trick", label=label)]
    leader, trick, last = view["leader"], view["trick"], view["last_trick"]
    zones = [_note(f"{deal} Hearts are {'broken' if view['hearts_broken'] else 'unbroken'}.")]
    # The fourth card ends a trick at once, so only here can anybody see it.
    if last:
        highest = max(SUIT_OF[last[0]].intersection(last), key=ORDER.__getitem__)
        cards = _played(last, leader - last.index(highest))
        label = f"{player(leader)} took the last trick"
        zones.append(Zone("row", cards, id="last trick", label=label))
    if any(view["hand_sizes"]):
        label = f"{player(leader)} {'led' if trick else 'leads'}"
        zones.append(Zone("row", _played(trick, leader), id="trick", label=label))
    return zones


def _note(text: str) -> Zone:
    return Zone("row", [Item("text", caption=text)], id="note")


def _played(trick: Sequence[str], leader: int) -> list[Item]:
    return [_card(card, (leader + at) % 4) for at, card in enumerate(trick)]


def _card(card: str, played_by: int | None = None) -> Item:
    label = _name(card) if played_by is None else f"{_name(card)}, played by {player(played_by)}"
    glyph, ink = card[:-1] + _SIGNS[card[-1]], _RED if card[-1] in "DH" else _BLACK
    return Item("card", glyph, id=card, label=label, owner=played_by, colour=ink)


def _name(card: str) -> str:
    return f"{_COURT.get(card[:-1], card[:-1])} of {SUITS[card[-1]]}"
