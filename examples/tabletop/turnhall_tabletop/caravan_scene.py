"""Draws a view of Caravan as a scene: a stall for each merchant, and the market between them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from turnhall_ruleset import Item, Scene, Tap, Zone, player
from turnhall_tabletop.caravan_board import stage
from turnhall_tabletop.common import counted

_BUTTONS = {
    "guard": "Play a guard",
    "withdraw": "Withdraw your offer",
    "market": "Go to the market",
    "confirm": "End your turn",
}


class Prices(NamedTuple):
    goods: Sequence[str]
    market: int
    bundles: Sequence[int]
    raid: int


def draw(view: dict[str, Any], seat: int | None, moves: Iterable[str], prices: Prices) -> Scene:
    stalls = [_stall(view, each, seat) for each in range(len(view["merchants"]))]
    note = Item("text", caption=f"Round {view['round']} of {view['rounds']}.\n{stage(view)}")
    middle = [Zone("row", [note], id="stage")]
    if view["phase"] == "market":
        middle.append(_market(prices))
    elif view["phase"] != "over":
        middle.append(_bazaar(view, prices))
    others = [stall for stall in stalls if stall.owner != seat]
    own = [stall for stall in stalls if stall.owner == seat]
    raid = view["raid"]
    return Scene(
        [*others, *middle, *own],
        [_tap(view, move, prices) for move in moves],
        last_move=[_good_id(raid["good"], raid["victim"], seat)] if raid else [],
    )


def _stall(view: dict[str, Any], owner: int, observer: int | None) -> Zone:
    merchant, who = view["merchants"][owner], player(owner)
    coins = merchant["coins"]
    items = [Item("counter", label=counted(coins, "coin"), caption=_coins(coins), count=coins)]
    for good, count in Counter(merchant["goods"]).items():
        name, label = _good_id(good, owner, observer), f"{count} {good} of {who}"
        items.append(
            Item("piece", id=name, label=label, picture=f"{good}.svg", caption=good, count=count)
        )
    for card, count in Counter(merchant["cards"]).items():
        label = f"{counted(count, card or 'hidden card')} of {who}"
        items.append(Item("card", label=label, caption=card or "", count=count))
    heading = f"{who} makes {merchant['faction']}"
    return Zone("row", items, id=f"stall {owner}", label=heading, owner=owner)


def _good_id(good: str, owner: int, observer: int | None) -> str:
    """The observer's goods have their plain names, so that a bundle is picked by tapping them."""
    return good if owner == observer else f"{good} of {owner}"


def _bazaar(view: dict[str, Any], prices: Prices) -> Zone:
    offers = [(seat, merchant["offer"]) for seat, merchant in enumerate(view["merchants"])]
    items = [_offer(seat, **offer) for seat, offer in offers if offer]
    bandits = Item(
        "counter",
        id="bandits",
        label=f"Bandits, who raid a rival's goods for {prices.raid} coins",
        picture="bandits.svg",
        caption="coins to raid",
        count=prices.raid,
    )
    return Zone("row", [*items, bandits], id="bazaar", label="The bazaar")


def _offer(seller: int, good: str, price: int) -> Item:
    return Item(
        "counter",
        id=f"offer {seller}",
        label=f"{player(seller)} offers {good} for {counted(price, 'coin')}",
        picture=f"{good}.svg",
        caption=f"for {good} from {player(seller)}",
        count=price,
    )


def _coins(count: int) -> str:
    return "coin" if count == 1 else "coins"


def _market(prices: Prices) -> Zone:
    items = [
        Item(
            "piece",
            id=f"market {good}",
            label=f"{good} for {prices.market} coins",
            picture=f"{good}.svg",
            caption=good,
        )
        for good in prices.goods
    ]
    pays = "/".join(map(str, prices.bundles[1:]))
    heading = f"The market asks {prices.market}, and pays {pays} for 1/2/3/4 different goods"
    return Zone("row", items, id="market", label=heading)


def _tap(view: dict[str, Any], move: str, prices: Prices) -> Tap:
    match move.split():
        case ["accept", good, "from", seller, "for", price]:
            label = f"Buy {good} from {player(int(seller))} for {price}"
            return Tap(move, [f"offer {seller}"], label=label)
        case ["raid", victim, "for", good]:
            # Two taps, since a raid costs coins and cannot be taken back.
            ids = ["bandits", _good_id(good, int(victim), view["trader"])]
            return Tap(move, ids, any_order=True, label=f"Raid {player(int(victim))} for {good}")
        case ["buy", good]:
            return Tap(move, [f"market {good}"], label=f"Buy {good} for {prices.market}")
        case ["yield"]:
            return Tap(move, label=f"Yield {view['raid']['good']} to {player(view['trader'])}")
    return Tap(move, label=_BUTTONS[move])
