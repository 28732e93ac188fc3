"""The rules of Goofspiel. A move is the number of the card that is bid."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from importlib.resources import files
from typing import Any, TypeVar

from turnhall_goofspiel import _scene
from turnhall_ruleset import (
    EVERYONE,
    Dice,
    Event,
    Flag,
    IllegalMove,
    Info,
    Number,
    Options,
    Outcome,
    Ruleset,
    Scene,
    Step,
    UnreadableMove,
    all_but,
    only,
    player,
)

T = TypeVar("T")


@dataclass(frozen=True)
class Table:
    prizes: tuple[int, ...]
    """The prizes still to be won. Only the first is face up."""
    hands: tuple[tuple[int, ...], ...]
    """These are public, so a card stays in its hand until the bids are shown."""
    bids: tuple[int | None, ...]
    """Each seat's sealed bid in this round, once it has made one."""
    scores: tuple[int, ...]
    carry_ties: bool
    carried: int = 0
    last_bids: tuple[int, ...] = ()
    """Those of the round before, kept only to be shown."""


class Goofspiel(Ruleset[Table, int]):
    info = Info(
        id="goofspiel",
        version="2",
        title="Goofspiel",
        summary="Outguess the others in sealed bids for a row of prizes.",
        rules=(files("turnhall_goofspiel") / "rules.md").read_text(encoding="utf-8"),
        min_seats=2,
        max_seats=4,
        hidden=True,
        options=[
            Number("cards", 13, low=2, high=13, help="How many cards each player holds."),
            Flag("carry_ties", help="Add a tied prize to the next one."),
        ],
    )

    def start(self, seats: int, options: Options, dice: Dice) -> Step[Table]:
        suit = tuple(range(1, options["cards"] + 1))
        table = Table(
            prizes=tuple(dice.shuffled(suit)),
            hands=(suit,) * seats,
            bids=(None,) * seats,
            scores=(0,) * seats,
            carry_ties=options["carry_ties"],
        )
        return Step(table, [_prize_turned_up(table)])

    def to_move(self, state: Table) -> list[int]:
        return [seat for seat, bid in enumerate(state.bids) if bid is None]

    def legal_moves(self, state: Table, seat: int) -> tuple[int, ...]:
        return state.hands[seat]

    def play(self, state: Table, seat: int, move: int, dice: Dice) -> Step[Table]:
        if move not in state.hands[seat]:
            raise IllegalMove(f"you hold no {move}; your cards are {_spaced(state.hands[seat])}")
        table = replace(state, bids=_with(state.bids, seat, move))
        events = [
            Event(f"You bid {move}.", only(seat), {"seat": seat, "bid": move}),
            Event(f"{self.player_name(seat)} bids.", all_but(seat), {"seat": seat}),
        ]
        if self.to_move(table):
            return Step(table, events)
        table, result = _settled(table, self.player_name)
        events += [result, _prize_turned_up(table)] if table.prizes else [result]
        return Step(table, events)

    def view(self, state: Table, seat: int | None) -> dict[str, Any]:
        return {
            "prize": state.prizes[0] if state.prizes else None,
            "carried": state.carried,
            # Sorted: which prizes are left is known, and their order is not.
            "prizes_to_come": sorted(state.prizes[1:]),
            "hands": [list(hand) for hand in state.hands],
            "has_bid": [bid is not None for bid in state.bids],
            "last_bids": list(state.last_bids),
            "scores": list(state.scores),
            "your_bid": None if seat is None else state.bids[seat],
        }

    def outcome(self, state: Table) -> Outcome | None:
        if state.prizes:
            return None
        leaders = _highest(state.scores)
        if len(leaders) == len(state.scores):
            return Outcome(reason="points", draw=True, scores=state.scores)
        names = " and ".join(map(self.player_name, leaders))
        return Outcome(
            reason="points",
            winners=leaders,
            scores=state.scores,
            text=f"{names} {'wins' if len(leaders) == 1 else 'win'}.",
            ranks=[1 + sum(other > score for other in state.scores) for score in state.scores],
        )

    def notation(self, state: Table, seat: int, move: int) -> str:
        return f"bid {move}"

    def parse(self, state: Table, seat: int, text: str) -> int:
        found = re.fullmatch(r"(?:bid ?)?([0-9]{1,3})", text)
        if found is None:
            raise UnreadableMove('a move names the card that you bid, as in "bid 7"')
        return int(found[1])

    def board(self, view: dict[str, Any]) -> str:
        lines = []
        if view["prize"]:
            carried = f" and {view['carried']} carried over" if view["carried"] else ""
            to_come = _spaced(view["prizes_to_come"]) or "none"
            lines += [f"Prize: {view['prize']}{carried}", f"To come, in any order: {to_come}"]
        for seat, hand in enumerate(view["hands"]):
            cards = f", holds {_spaced(hand)}" if hand else ""
            sealed = ", has bid" if view["has_bid"][seat] else ""
            lines.append(f"{self.player_name(seat)}: score {view['scores'][seat]}{cards}{sealed}")
        if view["your_bid"]:
            lines.append(f"Your bid: {view['your_bid']}")
        return "\n".join(lines)

    def draw_scene(self, view: dict[str, Any], seat: int | None, moves: Mapping[str, int]) -> Scene:
        return _scene.draw(view, seat, moves)

    def redeal(self, state: Table, seat: int | None, dice: Dice) -> Table:
        """Forget the two secrets: the order of the prizes to come, and the others' bids."""
        bids = tuple(
            bid if bid is None or bidder == seat else hand[dice.below(len(hand))]
            for bidder, (bid, hand) in enumerate(zip(state.bids, state.hands, strict=True))
        )
        prizes = (*state.prizes[:1], *dice.shuffled(sorted(state.prizes[1:])))
        return replace(state, bids=bids, prizes=prizes)

    def player_name(self, seat: int) -> str:
        """A method, so that version 1 can keep its own wording."""
        return player(seat)


def _settled(table: Table, name: Callable[[int], str]) -> tuple[Table, Event]:
    """Show the bids, award the prize, and clear the table for the next round."""
    bids = tuple(bid for bid in table.bids if bid is not None)
    stake = table.prizes[0] + table.carried
    leaders = _highest(bids)
    if len(leaders) == 1:
        winner, carried = leaders[0], 0
        scores = _with(table.scores, winner, table.scores[winner] + stake)
        result = f"{name(winner)} wins {stake}."
    else:
        winner, carried = None, stake if table.carry_ties and table.prizes[1:] else 0
        scores = table.scores
        result = f"It is a tie, so the prize is {'carried over' if carried else 'lost'}."
    hands = tuple(
        tuple(card for card in hand if card != bid)
        for hand, bid in zip(table.hands, bids, strict=True)
    )
    no_bids = (None,) * len(bids)
    cleared = Table(table.prizes[1:], hands, no_bids, scores, table.carry_ties, carried, bids)
    detail = {"bids": list(bids), "winner": winner, "stake": stake}
    return cleared, Event(f"The bids are {', '.join(map(str, bids))}. {result}", EVERYONE, detail)


def _prize_turned_up(table: Table) -> Event:
    return Event(f"The prize is {table.prizes[0]}.", EVERYONE, {"prize": table.prizes[0]})


def _highest(numbers: tuple[int, ...]) -> list[int]:
    return [seat for seat, number in enumerate(numbers) if number == max(numbers)]


def _with(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def _spaced(cards: tuple[int, ...]) -> str:
    return " ".join(map(str, cards))
