"""The rules of Caravan. A turn is a visit to the bazaar, perhaps a raid, and then the market."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from turnhall_ruleset import (
    EVERYONE,
    BadOptions,
    Choice,
    Dice,
    Event,
    Filled,
    Form,
    IllegalMove,
    Info,
    Number,
    Options,
    Outcome,
    Pick,
    Ruleset,
    Scene,
    Step,
    Timer,
    Turn,
    player,
)
from turnhall_tabletop import caravan_board, caravan_scene
from turnhall_tabletop.common import PICTURES, counted, put, ranked, rulebook

GOODS = ("salt", "silk", "spice", "tea")
BUNDLE_PRICES = (0, 1, 5, 10, 16)
"""What the market pays for this many different goods."""
MARKET_PRICE, MARKET_DEALS, RAID_PRICE, GUARD_WORTH = 4, 4, 3, 2


class Offer(NamedTuple):
    good: str
    price: int


@dataclass(frozen=True)
class Merchant:
    faction: str
    cards: tuple[str, ...]
    """The only secret of the game."""
    goods: tuple[str, ...]
    coins: int = 6
    offer: Offer | None = None


@dataclass(frozen=True)
class Road:
    merchants: tuple[Merchant, ...]
    rounds: int
    raid_seconds: int
    turn: int = 0
    phase: str = "bazaar"
    raid: tuple[int, str] | None = None
    """Who is being raided, and for which good."""
    deals: int = 0

    @property
    def trader(self) -> int:
        return self.turn % len(self.merchants)

    @property
    def over(self) -> bool:
        return self.turn == self.rounds * len(self.merchants)


class Caravan(Ruleset[Road, str | Filled]):
    info = Info(
        id="caravan",
        title="Caravan",
        summary="Haggle or raid for the goods that you lack, and sell them in bundles.",
        rules=rulebook("caravan"),
        min_seats=3,
        max_seats=4,
        hidden=True,
        static=PICTURES,
        options=[
            Number("rounds", 5, low=1, high=10, help="How many turns each player has."),
            Number("raid_seconds", 20, low=1, high=86400, help="The time to answer a raid."),
        ],
        seat_options=[Choice("faction", "any", ["any", *GOODS], help="The good that you make.")],
    )

    def start(self, seats: int, options: Options, dice: Dice) -> Step[Road]:
        wishes = options["faction"]
        if clash := [good for good in GOODS if wishes.count(good) > 1]:
            raise BadOptions(f"only one player may have the faction {clash[0]}")
        free = [good for good in GOODS if good not in wishes]
        factions = [free.pop(0) if wish == "any" else wish for wish in wishes]
        deck = dice.shuffled(["guard", "mirage"] * seats)
        merchants = tuple(
            Merchant(faction, tuple(sorted(deck[seat::seats])), goods=(faction,) * 2)
            for seat, faction in enumerate(factions)
        )
        road = Road(merchants, options["rounds"], options["raid_seconds"])
        return _told(road, f"{player(0)} comes to the bazaar.")

    def to_move(self, state: Road) -> Turn:
        if state.raid:
            # The victim is asked even with no guard, or the question itself would show the card.
            return Turn([state.raid[0]], timer=Timer(f"raid {state.turn}", state.raid_seconds))
        if state.phase == "market":
            # No offers here: another player's move would end the trader's right to undo.
            return Turn([state.trader])
        others = [seat for seat in range(len(state.merchants)) if seat != state.trader]
        return Turn([state.trader], optional=others)

    def legal_moves(self, state: Road, seat: int) -> list[str | Form]:
        me = state.merchants[seat]
        kinds = sorted(set(me.goods))
        if state.raid:
            return ["yield", "guard"] if "guard" in me.cards else ["yield"]
        moves: list[str | Form] = []
        if state.phase == "market":
            if state.deals < MARKET_DEALS:
                moves += [f"buy {good}" for good in GOODS if me.coins >= MARKET_PRICE]
                moves += [Form("sell", [Pick("goods", among=kinds)])] if kinds else []
            return [*moves, "confirm"]
        # A trader cannot change an offer, so a bot cannot haggle with itself for ever.
        if kinds and not (seat == state.trader and me.offer):
            terms = Choice("good", kinds[0], kinds), Number("price", 3, low=1, high=9)
            moves.append(Form("offer", terms, help="Offer one good to whoever is trading."))
        if seat != state.trader:
            return [*moves, "withdraw"] if me.offer else moves
        for other, rival in enumerate(state.merchants):
            if other != seat and rival.offer and rival.offer.price <= me.coins:
                moves.append(f"accept {rival.offer.good} from {other} for {rival.offer.price}")
            if other != seat and me.coins >= RAID_PRICE:
                moves += [f"raid {other} for {good}" for good in sorted(set(rival.goods))]
        return [*moves, "market"]

    def play(self, state: Road, seat: int, move: str | Filled, dice: Dice) -> Step[Road]:
        who = player(seat)
        if isinstance(move, Filled) and move.name == "offer":
            offer = Offer(move.values["good"], move.values["price"])
            road = _change(state, seat, offer=offer)
            return _told(road, f"{who} offers {offer.good} for {offer.price}.")
        if isinstance(move, Filled):
            goods = sorted(move.values["goods"])
            road = _trade(state, seat, BUNDLE_PRICES[len(goods)], give=goods)
            return _deal(road, f"{who} sells {', '.join(goods)} for {BUNDLE_PRICES[len(goods)]}.")
        if move not in self.legal_moves(state, seat):
            raise IllegalMove(_why_not(state, seat, move))
        match move.split():
            case ["withdraw"]:
                return _told(_change(state, seat, offer=None), f"{who} withdraws the offer.")
            case ["accept", good, "from", seller, "for", price]:
                road = _trade(state, int(seller), int(price), give=[good])
                road = _trade(_change(road, int(seller), offer=None), seat, -int(price), get=[good])
                return _told(road, f"{who} buys {good} from {player(int(seller))} for {price}.")
            case ["raid", victim, "for", good]:
                road = replace(_trade(state, seat, -RAID_PRICE), raid=(int(victim), good))
                text = f"{who} sends bandits for the {good} of {player(int(victim))}."
                return _told(replace(road, phase="raid"), text)
            case ["guard" | "yield"]:
                return _end_raid(state, guarded=move == "guard")
            case ["market"]:
                return _told(replace(state, phase="market"), f"{who} goes to the market.")
            case ["buy", good]:
                road = _trade(state, seat, -MARKET_PRICE, get=[good])
                return _deal(road, f"{who} buys {good} for {MARKET_PRICE}.")
        return _end_turn(state)

    def on_timer(self, state: Road, dice: Dice) -> Step[Road]:
        return _end_raid(state, guarded=False)

    def outcome(self, state: Road) -> Outcome | None:
        if not state.over:
            return None
        wealth = [each.coins + GUARD_WORTH * each.cards.count("guard") for each in state.merchants]
        return ranked(wealth, "coin")

    def view(self, state: Road, seat: int | None) -> dict[str, Any]:
        merchants = [
            {
                "faction": each.faction,
                "coins": each.coins,
                "goods": list(each.goods),
                "offer": each.offer and each.offer._asdict(),
                "cards": [card if state.over or at == seat else None for card in each.cards],
            }
            for at, each in enumerate(state.merchants)
        ]
        return {
            "round": min(state.turn // len(merchants) + 1, state.rounds),
            "rounds": state.rounds,
            "phase": "over" if state.over else state.phase,
            "trader": state.trader,
            "raid": state.raid and {"victim": state.raid[0], "good": state.raid[1]},
            "deals_left": MARKET_DEALS - state.deals,
            "merchants": merchants,
        }

    def board(self, view: dict[str, Any]) -> str:
        return caravan_board.draw(view, MARKET_PRICE, BUNDLE_PRICES)

    def draw_scene(self, view: dict[str, Any], seat: int | None, moves: Mapping[str, Any]) -> Scene:
        prices = caravan_scene.Prices(GOODS, MARKET_PRICE, BUNDLE_PRICES, RAID_PRICE)
        return caravan_scene.draw(view, seat, moves, prices)

    def redeal(self, state: Road, seat: int | None, dice: Dice) -> Road:
        """Shuffle the others' cards. To yield proves nothing, since a player may save a guard."""
        others = {at: each.cards for at, each in enumerate(state.merchants) if at != seat}
        deck = dice.shuffled(sorted(card for cards in others.values() for card in cards))
        for other, cards in others.items():
            state = _change(state, other, cards=tuple(sorted(deck.pop() for _ in cards)))
        return state


def _why_not(road: Road, seat: int, move: str) -> str:
    match move.split():
        case ["accept", good, "from", seller, "for", price] if road.phase == "bazaar":
            for at, rival in enumerate(road.merchants):
                if str(at) == seller and not rival.offer:
                    return f"{player(at)} offers nothing now"
                if (
                    str(at) == seller
                    and rival.offer
                    and (good, price) != (rival.offer.good, str(rival.offer.price))
                ):
                    return f"{player(at)} now offers {rival.offer.good} for {rival.offer.price}"
            return "only the trader may accept an offer, from a rival, and with coins to pay"
    if road.raid:
        return "yield to the bandits, or play a guard if you hold one"
    if road.phase == "market":
        return f"the market allows {MARKET_DEALS} deals that you can pay for, and then confirm"
    if seat != road.trader:
        return f"{player(road.trader)} is trading, so you may only make or withdraw an offer"
    return f"accept an offer, pay {RAID_PRICE} to raid a rival's goods, or go on with market"


def _end_raid(road: Road, *, guarded: bool) -> Step[Road]:
    assert road.raid
    (victim, good), road = road.raid, replace(road, raid=None, phase="market")
    if guarded:
        road = _change(road, victim, cards=_less(road.merchants[victim].cards, ["guard"]))
        return _told(road, f"{player(victim)} plays a guard, and the bandits flee.")
    loot = [good] * min(2, road.merchants[victim].goods.count(good))
    road = _trade(_trade(road, victim, 0, give=loot), road.trader, 0, get=loot)
    return _told(road, f"{player(victim)} loses {len(loot)} {good} to {player(road.trader)}.")


def _deal(road: Road, text: str) -> Step[Road]:
    road = replace(road, deals=road.deals + 1)
    return Step(road, [Event(text, EVERYONE)], undoable=True, tentative=True)


def _end_turn(road: Road) -> Step[Road]:
    seat, me = road.trader, road.merchants[road.trader]
    road = _trade(road, seat, 0, get=[me.faction] * 2)
    road = replace(road, turn=road.turn + 1, phase="bazaar", deals=0)
    texts = [f"{player(seat)} leaves with {counted(me.coins, 'coin')}, and makes 2 {me.faction}."]
    texts += [] if road.over else [f"{player(road.trader)} comes to the bazaar."]
    return _told(road, *texts)


def _trade(
    road: Road, seat: int, coins: int, *, get: Sequence[str] = (), give: Sequence[str] = ()
) -> Road:
    """Change a merchant's purse and goods. An offer lapses with the last of its good."""
    me = road.merchants[seat]
    goods = tuple(sorted([*_less(me.goods, give), *get]))
    offer = me.offer if me.offer and me.offer.good in goods else None
    return _change(road, seat, coins=me.coins + coins, goods=goods, offer=offer)


def _change(road: Road, seat: int, **changes: Any) -> Road:
    merchant = replace(road.merchants[seat], **changes)
    return replace(road, merchants=put(road.merchants, seat, merchant))


def _less(items: Sequence[str], gone: Sequence[str]) -> tuple[str, ...]:
    return tuple((Counter(items) - Counter(gone)).elements())


def _told(road: Road, *texts: str) -> Step[Road]:
    return Step(road, [Event(text, EVERYONE) for text in texts])
