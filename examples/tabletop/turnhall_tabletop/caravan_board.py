"""Draws a view of Caravan as text."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from turnhall_ruleset import player
from turnhall_tabletop.common import counted


def draw(view: dict[str, Any], market_price: int, bundle_prices: Sequence[int]) -> str:
    lines = [f"Round {view['round']} of {view['rounds']}.", stage(view)]
    for seat, merchant in enumerate(view["merchants"]):
        coins = counted(merchant["coins"], "coin")
        goods = [f"{count} {good}" for good, count in Counter(merchant["goods"]).items()]
        cards = " ".join(card or "?" for card in merchant["cards"])
        # Moves name a player by this number.
        lines.append(f"{seat} {player(seat)} ({merchant['faction']}): {coins}")
        lines += [f"  has {', '.join(goods) or 'no goods'}", f"  cards: {cards or 'none'}"]
        if offer := merchant["offer"]:
            lines.append(f"  offers {offer['good']} for {offer['price']}")
    pays = "/".join(map(str, bundle_prices[1:]))
    lines += [f"The market asks {market_price}, and pays {pays}", "for 1/2/3/4 different goods."]
    return "\n".join(lines)


def stage(view: dict[str, Any]) -> str:
    trader = player(view["trader"])
    match view["phase"]:
        case "bazaar":
            return f"{trader} is at the bazaar. Anybody may offer."
        case "raid":
            return f"{trader} raids {player(view['raid']['victim'])} for {view['raid']['good']}."
        case "market":
            return f"{trader} is at the market: {counted(view['deals_left'], 'deal')} left."
    return "The game is over."
