"""The rules of Hearts. A move is a card, or the form that passes three."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from turnhall_ruleset import (
    EVERYONE,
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
    UnreadableMove,
    only,
    player,
)
from turnhall_tabletop import hearts_board, hearts_scene
from turnhall_tabletop.cards import (
    DECK,
    ORDER,
    SUIT_OF,
    SUITS,
    Cards,
    deal_to_fit,
    in_order,
    without,
)
from turnhall_tabletop.common import counted, put, ranked, rulebook

SEATS = range(4)
PASSES = (("left", 1), ("right", 3), ("across", 2), ("hold", 0))
POINTS = dict.fromkeys(SUIT_OF["2H"], 1) | {"QS": 13}
ALL = frozenset(DECK)


@dataclass(frozen=True)
class Table:
    target: int
    scores: tuple[int, ...]
    deal: int
    hands: tuple[Cards, ...]
    passing: bool = False
    passed: tuple[Cards, ...] = ((),) * 4
    """These stay in their hands until all four have chosen."""
    leader: int = 0
    trick: Cards = ()
    last_trick: Cards = ()
    taken: tuple[int, ...] = (0,) * 4
    """Each seat's points in this deal."""
    broken: bool = False
    lacks: tuple[frozenset[str], ...] = (frozenset(),) * 4
    """The cards that a seat's play has shown that it does not hold. Only `redeal` reads this."""

    def receiver(self, seat: int) -> int:
        return (seat + PASSES[self.deal % 4][1]) % 4

    def giver(self, seat: int) -> int:
        return (seat - PASSES[self.deal % 4][1]) % 4


class Hearts(Ruleset[Table, str | Filled]):
    info = Info(
        id="hearts",
        title="Hearts",
        summary="Avoid the hearts and the queen of spades, or take them all.",
        rules=rulebook("hearts"),
        min_seats=4,
        max_seats=4,
        hidden=True,
        options=[Number("target", 50, low=1, high=100, help="The score that ends the game.")],
    )

    def start(self, seats: int, options: Options, dice: Dice) -> Step[Table]:
        return _deal(options["target"], (0,) * 4, 0, dice)

    def to_move(self, state: Table) -> list[int]:
        if state.passing:
            return [seat for seat in SEATS if not state.passed[seat]]
        return [(state.leader + len(state.trick)) % 4]

    def legal_moves(self, state: Table, seat: int) -> list[str | Form]:
        hand = state.hands[seat]
        if state.passing:
            whom = f"Pass three cards to {player(state.receiver(seat))}."
            return [Form("pass", [Pick("cards", among=hand, least=3, most=3)], help=whom)]
        for wanted, _ in _duties(state, seat):
            if cards := [card for card in hand if card in wanted]:
                return [*cards]
        return [*hand]

    def parse(self, state: Table, seat: int, text: str) -> str:
        if text.upper() not in ALL:
            raise UnreadableMove("a move is a card, such as 2C, 10H or QS")
        return text.upper()

    def play(self, state: Table, seat: int, move: str | Filled, dice: Dice) -> Step[Table]:
        if isinstance(move, Filled):
            return _pass(state, seat, in_order(move.values["cards"]))
        hand, lacks = state.hands[seat], state.lacks[seat]
        if state.passing:
            raise IllegalMove("pass three cards first")
        if move not in hand:
            raise IllegalMove(f"you do not hold {move}")
        for wanted, rule in _duties(state, seat):
            if move in wanted:
                break
            if not wanted.isdisjoint(hand):
                raise IllegalMove(rule)
            lacks |= wanted
        table = replace(
            state,
            hands=put(state.hands, seat, without(hand, (move,))),
            trick=(*state.trick, move),
            broken=state.broken or move[-1] == "H",
            lacks=put(state.lacks, seat, lacks),
        )
        played = Event(f"{player(seat)} plays {move}.", EVERYONE, {"seat": seat, "card": move})
        if len(table.trick) < 4:
            return Step(table, [played])
        after = _take_trick(table, dice)
        return Step(after.state, [played, *after.events])

    def outcome(self, state: Table) -> Outcome | None:
        if max(state.scores) < state.target:
            return None
        return ranked(state.scores, "point", lowest_wins=True)

    def view(self, state: Table, seat: int | None) -> dict[str, Any]:
        return {
            "deal": state.deal + 1,
            "target": state.target,
            "passing": PASSES[state.deal % 4][0] if state.passing else None,
            "scores": list(state.scores),
            "taken": list(state.taken),
            "hand_sizes": [len(hand) for hand in state.hands],
            "leader": None if state.passing else state.leader,
            "trick": list(state.trick),
            "last_trick": list(state.last_trick),
            "hearts_broken": state.broken,
            "hand": [] if seat is None else list(state.hands[seat]),
            "passed": [] if seat is None else list(state.passed[seat]),
            "received": []
            if seat is None or state.passing
            else list(state.passed[state.giver(seat)]),
        }

    def board(self, view: dict[str, Any]) -> str:
        return hearts_board.draw(view)

    def draw_scene(self, view: dict[str, Any], seat: int | None, moves: Mapping[str, Any]) -> Scene:
        return hearts_scene.draw(view, seat, moves)

    def redeal(self, state: Table, seat: int | None, dice: Dice) -> Table:
        """Deal the other hands anew, but keep to the suits that ran out and the cards passed."""
        holder: dict[str, int] = {}
        if not state.passing:
            holder["2C"] = state.leader
            if seat is not None:
                holder |= dict.fromkeys(state.passed[seat], state.receiver(seat))

        def may_hold(other: int, card: str) -> bool:
            return holder.get(card, other) == other and card not in state.lacks[other]

        sizes = {other: len(state.hands[other]) for other in SEATS if other != seat}
        unseen = [card for other in sizes for card in state.hands[other]]
        hands, passed = list(state.hands), list(state.passed)
        for other, hand in deal_to_fit(unseen, sizes, may_hold, dice).items():
            hands[other] = in_order(hand)
            if state.passing and passed[other]:
                passed[other] = in_order(hand[:3])
            elif state.receiver(other) != seat:
                passed[other] = ()
        return replace(state, hands=tuple(hands), passed=tuple(passed))


def _duties(table: Table, seat: int) -> Iterator[tuple[frozenset[str], str]]:
    """Yield cards that a seat must play if it can, and why. The first duty it can meet binds."""
    first_trick = len(table.hands[seat]) == 13
    if table.trick:
        yield SUIT_OF[table.trick[0]], f"you must follow {SUITS[table.trick[0][-1]]}"
        if first_trick:
            yield ALL.difference(POINTS), "no points may be played on the first trick"
    elif first_trick:
        yield frozenset(["2C"]), "the 2C leads the first trick"
    elif not table.broken:
        yield ALL - SUIT_OF["2H"], "you may not lead a heart until one has been played"


def _deal(target: int, scores: tuple[int, ...], deal: int, dice: Dice) -> Step[Table]:
    deck, (way, distance) = dice.shuffled(DECK), PASSES[deal % 4]
    hands = tuple(in_order(deck[seat::4]) for seat in SEATS)
    table = Table(target, scores, deal, hands, passing=True)
    if distance:
        return Step(table, [Event(f"Deal {deal + 1}: pass three cards {way}.", EVERYONE)])
    return _first_lead(table, [Event(f"Deal {deal + 1}: everybody holds their cards.", EVERYONE)])


def _pass(table: Table, seat: int, cards: Cards) -> Step[Table]:
    table = replace(table, passed=put(table.passed, seat, cards))
    events = [Event(f"You pass {' '.join(cards)} to {player(table.receiver(seat))}.", only(seat))]
    if not all(table.passed):
        return Step(table, events)
    hands = []
    for each in SEATS:
        gift = table.passed[giver := table.giver(each)]
        hands.append(in_order(without(table.hands[each], table.passed[each]) + gift))
        events.append(Event(f"{player(giver)} passes you {' '.join(gift)}.", only(each)))
    return _first_lead(replace(table, hands=tuple(hands)), events)


def _first_lead(table: Table, events: list[Event]) -> Step[Table]:
    [leader] = [seat for seat in SEATS if "2C" in table.hands[seat]]
    leads = Event(f"{player(leader)} holds the 2C, and leads.", EVERYONE)
    return Step(replace(table, passing=False, leader=leader), [*events, leads])


def _take_trick(table: Table, dice: Dice) -> Step[Table]:
    trick = table.trick
    highest = max(SUIT_OF[trick[0]].intersection(trick), key=ORDER.__getitem__)
    winner = (table.leader + trick.index(highest)) % 4
    points = sum(POINTS.get(card, 0) for card in trick)
    taken = put(table.taken, winner, table.taken[winner] + points)
    table = replace(table, leader=winner, trick=(), last_trick=trick, taken=taken)
    cost = f" and {counted(points, 'point')}" if points else ""
    events = [Event(f"{player(winner)} takes the trick{cost}.", EVERYONE)]
    if table.hands[winner]:
        return Step(table, events)
    if 26 in taken:
        events.append(Event(f"{player(taken.index(26))} shoots the moon.", EVERYONE))
        taken = tuple(26 - points for points in taken)
    scores = tuple(map(sum, zip(table.scores, taken, strict=True)))
    totals = ", ".join(f"{player(seat)} {scores[seat]}" for seat in SEATS)
    events.append(Event(f"The scores are {totals}.", EVERYONE, {"scores": list(scores)}))
    if max(scores) >= table.target:
        return Step(replace(table, scores=scores), events)
    dealt = _deal(table.target, scores, table.deal + 1, dice)
    return Step(dealt.state, [*events, *dealt.events])
