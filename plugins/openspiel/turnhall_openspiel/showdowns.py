"""Says what everybody knows in the games of a private deal: the bets, and what the end turns up."""

from dataclasses import dataclass
from typing import Any

from turnhall_openspiel import poker
from turnhall_openspiel.position import Position
from turnhall_ruleset import player

_BETS = {
    "check": "checks",
    "bet": "bets {}",
    "call": "calls {}",
    "raise": "raises by {}",
    "fold": "folds",
}
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_WILD = 6


@dataclass(frozen=True)
class Poker:
    read: poker.Read

    def facts(self, position: Position) -> dict[str, Any]:
        """`shown` has each seat's card by OpenSpiel's number, or None where it stays face down."""
        shown: list[int | None] = [None] * position.seats
        if position.spiel.is_terminal():
            hand = self.read(
                {"observation": position.public_observation(), "seats": position.seats}
            )
            still_in = [seat for seat in range(position.seats) if not hand.folded(seat)]
            for seat in still_in if len(still_in) > 1 else ():
                shown[seat] = position.history[seat]
        return {"seats": position.seats, "shown": shown}

    def tell(self, seat: int, move: str, before: Position, after: Position) -> list[str]:
        hand = self._hand(after)
        _, verb, chips = hand.actions[-1]
        told = [f"{player(seat)} {_BETS[verb].format(chips)}."]
        if hand.shared and not self._hand(before).shared:
            told.append(f"The shared card is the {hand.shared.name}.")
        return told + [f"{player(who)} shows the {card.name}." for who, card in hand.shown.items()]

    def ending(self, position: Position) -> str:
        hand, scores = self._hand(position), position.spiel.returns()
        if not hand.shown:
            others = player(hand.actions[-1].seat) if position.seats == 2 else "the others"
            return f"because {others} folded"
        best: list[str] = []
        beaten: list[str] = []
        for seat, card in hand.shown.items():
            paired = hand.shared and hand.shared.face == card.face
            holding = f"a pair of {card.rank}s" if paired else f"a {card.rank}"
            (best if scores[seat] == max(scores) else beaten).append(holding)
        why = f"with {best[0]} each" if len(best) > 1 else f"with {best[0]}"
        return f"{why} against {_listed(beaten)}" if beaten else why

    def _hand(self, position: Position) -> poker.Hand:
        return self.read({"observation": position.public_observation(), **self.facts(position)})


def dice_facts(position: Position) -> dict[str, Any]:
    """`bids` has every move so far, and `shown` each seat's dice once the game is over."""
    each, spiel = position.options["numdice"], position.spiel
    bids = [spiel.action_to_string(0, action) for action in position.history[2 * each :]]
    cups = [position.history[:each], position.history[each : 2 * each]]
    shown = [sorted(die + 1 for die in cup) for cup in cups] if spiel.is_terminal() else []
    return {"numdice": each, "bids": bids, "shown": shown}


def tell_dice(seat: int, move: str, before: Position, after: Position) -> list[str]:
    if move != "Liar":
        return [f"{player(seat)} bids {_dice(*map(int, move.split('-')))}."]
    cups = enumerate(dice_facts(after)["shown"])
    shown = [f"{player(who)} shows {_listed([str(die) for die in cup])}." for who, cup in cups]
    return [f"{player(seat)} calls {player(1 - seat)} a liar.", *shown]


def dice_ending(position: Position) -> str:
    facts = dice_facts(position)
    count, face = map(int, facts["bids"][-2].split("-"))
    dice = [die for cup in facts["shown"] for die in cup]
    wild = 0 if face == _WILD else dice.count(_WILD)
    found = dice.count(face) + wild
    verdict = f"the bid of {_dice(count, face)} was {'true' if found >= count else 'false'}"
    counting = f", counting {_dice(wild, _WILD)} as wild" if wild else ""
    return f"because {verdict}: the dice show {_dice(found, face)}{counting}"


def _dice(count: int, face: int) -> str:
    plural = "" if count == 1 else "es" if face == _WILD else "s"
    return f"{_NUMBERS[count - 1] if count else 'no'} {_NUMBERS[face - 1]}{plural}"


def _listed(words: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))
