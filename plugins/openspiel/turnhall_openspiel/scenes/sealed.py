"""Games in which all seats move at once. Only a seat's own view holds its sealed move."""

from dataclasses import replace

from turnhall_openspiel.scenes import parts
from turnhall_openspiel.scenes.parts import Moves, View
from turnhall_ruleset import Item, Place, Scene, Tap, Zone

_HANDS = {"Rock": "●", "Paper": "▤", "Scissors": "✂"}
_BIDS_A_ROW = 10


def goofspiel(view: View, seat: int | None, moves: Moves) -> Scene:
    observation = view["observation"]
    prize = parts.numbers(parts.field(observation, "Point card sequence"))[-1]
    table = [Item("card", f"{prize}♦", id=f"prize {prize}", label=f"prize of {prize}")]
    zones = [Zone("row", table, id="prize", label="Prize")]
    for owner, points in enumerate(parts.numbers(parts.field(observation, "Points"))):
        hand = parts.numbers(parts.field(observation, f"P{owner} hand"))
        notes = [parts.counter("points", points), *_last_bid(view, owner)]
        if owner != seat:
            zones.append(parts.seat_row(owner, *notes, parts.text(_holding(hand))))
            continue
        cards = {
            card: Item("card", f"{card}♠", id=f"card {card}", label=str(card)) for card in hand
        }
        if view["sealed"]:
            zones.append(Zone("row", [cards.pop(_bid(view["sealed"]))], id="bid", label="Your bid"))
        zones.append(parts.seat_row(owner, *notes))
        zones.append(Zone("fan", list(cards.values()), id="hand", owner=owner))
    return Scene(zones, [Tap(move, [f"card {_bid(move)}"]) for move in moves])


def oshi_zumo(view: View, seat: int | None, moves: Moves) -> Scene:
    field = view["observation"].split()[-1]
    wrestler = Item("piece", "★", id="wrestler", label="wrestler", colour=parts.RED)
    # Each end belongs to the seat that wins by pushing him there.
    ends = {0: 1, len(field) - 1: 0}
    places = [
        Place(f"space {x}", x, 0, [wrestler] if letter == "W" else (), owner=ends.get(x))
        for x, letter in enumerate(field)
    ]
    zones = [Zone("squares", id="ring", places=places)]
    for owner, coins in enumerate(parts.numbers(view["observation"])):
        notes = [parts.counter("coins", coins), *_last_bid(view, owner)]
        if owner == seat and view["sealed"]:
            notes.append(parts.counter("sealed", _bid(view["sealed"])))
        zones.append(parts.seat_row(owner, *notes))
    if moves:
        bids = [
            _number(f"bid {bid}", bid, bid % _BIDS_A_ROW, bid // _BIDS_A_ROW)
            for bid in map(_bid, moves)
        ]
        zones.append(Zone("squares", id="bids", label="Your bid", places=bids, owner=seat))
    return Scene(zones, [Tap(move, [f"bid {_bid(move)}"]) for move in moves])


def blotto(view: View, seat: int | None, moves: Moves) -> Scene:
    if view["last_round"]:
        return Scene([_troops(owner, move) for owner, move in enumerate(view["last_round"])])
    places = [
        _number(_share(field, coins), coins, coins, field)
        for field in range(view["fields"])
        for coins in range(view["coins"] + 1)
    ]
    label = f"Share {view['coins']} coins: a number from each field's row"
    rows = parts.counting(view["fields"])
    return Scene(
        [Zone("squares", id="fields", label=label, places=places, rows=rows)],
        [Tap(move, _shares(move), any_order=True) for move in moves],
        last_move=_shares(view["sealed"] or ""),
    )


def rock_paper_scissors(view: View, seat: int | None, moves: Moves) -> Scene:
    if shown := view["last_round"]:
        return Scene([parts.seat_row(owner, _hand(move)) for owner, move in enumerate(shown)])
    if seat is not None and view["sealed"]:
        return Scene([parts.seat_row(seat, _hand(view["sealed"]))])
    hands = [replace(_hand(name), id=name) for name in _HANDS]
    return Scene([parts.table_row(*hands)], [Tap(move, [move]) for move in moves])


def _bid(notation: str) -> int:
    return parts.numbers(notation)[-1]


def _last_bid(view: View, seat: int) -> list[Item]:
    shown = view["last_round"]
    return [parts.counter("last bid", _bid(shown[seat]))] if shown else []


def _holding(hand: list[int]) -> str:
    return f"Holds {' '.join(map(str, hand)) or 'no cards'}"


def _number(name: str, number: int, x: float, y: float) -> Place:
    return Place(name, x, y, [Item("counter", count=number, label=str(number))])


def _share(field: int, coins: int) -> str:
    return f"{coins} on field {field + 1}"


def _shares(notation: str) -> list[str]:
    return [_share(field, coins) for field, coins in enumerate(parts.numbers(notation))]


def _troops(seat: int, notation: str) -> Zone:
    shares = enumerate(parts.numbers(notation), start=1)
    return parts.seat_row(seat, *(parts.counter(f"on field {at}", coins) for at, coins in shares))


def _hand(name: str) -> Item:
    return Item("card", _HANDS[name], caption=name)
