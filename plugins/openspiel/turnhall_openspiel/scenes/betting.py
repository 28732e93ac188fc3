"""The pokers and Liar's Dice, whose deals are private and whose bets are not."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product

from turnhall_openspiel.scenes import parts
from turnhall_openspiel.scenes.parts import Moves, View
from turnhall_ruleset import Item, Place, Scene, Tap, Zone

_RANKS = {"9": "nine", "10": "ten", "J": "jack", "Q": "queen", "K": "king"}
_SUITS = {"♠": "spades", "♥": "hearts"}
_FOLD, _CALL, _RAISE = range(3)
_LEDUC_RAISES = (2, 4)


@dataclass
class _Betting:
    """What each seat has put in the pot, its ante included, and what it did last."""

    stakes: list[int]
    said: dict[int, str] = field(default_factory=dict)

    def owed(self, seat: int) -> int:
        return max(self.stakes) - self.stakes[seat]

    def folded(self, seat: int) -> bool:
        return self.said.get(seat) == "Folded"

    def play_round(self, actions: Sequence[int], raise_by: int) -> None:
        seats, seat, opened = len(self.stakes), 0, False
        for action in actions:
            while self.folded(seat):
                seat = (seat + 1) % seats
            owed = self.owed(seat)
            if action == _FOLD:
                self.said[seat] = "Folded"
            elif action == _CALL:
                self.said[seat] = "Called" if owed else "Checked"
                self.stakes[seat] += owed
            else:
                self.said[seat], opened = "Raised" if opened else "Bet", True
                self.stakes[seat] += owed + raise_by
            seat = (seat + 1) % seats


def kuhn(view: View, seat: int | None, moves: Moves) -> Scene:
    # Until someone bets, a spectator's observation tells of the deal.
    found = re.fullmatch(r"(\d*)([pb]*)", view["observation"])
    card, letters = found.groups() if found else ("", "")
    # Kuhn's pass and bet are a check and a bet at first, and after that bet a fold and a call.
    checks, bet, answers = letters.partition("b")
    actions = [_CALL] * len(checks) + [_RAISE] * len(bet)
    actions += [_CALL if letter == "b" else _FOLD for letter in answers]
    betting = _Betting([1] * view["seats"])
    betting.play_round(actions, raise_by=1)
    labels = {"Pass": "Fold", "Bet": "Call 1"} if bet else {"Pass": "Check", "Bet": "Bet 1"}
    own = _card(int(card), "♠", view["seats"]) if card else None
    return _poker(betting, seat, own, [], {move: labels[move] for move in moves})


def leduc(view: View, seat: int | None, moves: Moves) -> Scene:
    facts = dict(re.findall(r"\[(\w+): ([^]]*)]", view["observation"]))
    seats = len(facts["Money"].split())
    betting = _Betting([1] * seats)
    for name, raise_by in zip(("Round1", "Round2"), _LEDUC_RAISES, strict=True):
        betting.play_round(parts.numbers(facts[name]), raise_by)

    def card(name: str) -> Item | None:
        if name not in facts:
            return None
        rank, suit = divmod(int(facts[name]), 2)
        return _card(rank, list(_SUITS)[suit], seats)

    owed, raise_by = betting.owed(seat or 0), _LEDUC_RAISES["Public" in facts]
    labels = {
        "Fold": "Fold",
        "Call": f"Call {owed}" if owed else "Check",
        "Raise": f"Raise by {raise_by}" if owed else f"Bet {raise_by}",
    }
    shared = card("Public") or Item("card", label="shared card, face down")
    return _poker(betting, seat, card("Private"), [shared], {move: labels[move] for move in moves})


def liars_dice(view: View, seat: int | None, moves: Moves) -> Scene:
    own, *said = view.get("observation", "").split() or [""]
    hidden = [Item("die", label="hidden die")] * view["numdice"]
    cups = [
        parts.seat_row(owner, *([_die(int(face)) for face in own] if owner == seat else hidden))
        for owner in (0, 1)
    ]
    if seat is None:
        return Scene([*cups, parts.hidden_note("dice and the bids", seat)])
    bidders = {bid: turn % 2 for turn, bid in enumerate(said) if bid != "Liar"}
    counts = range(1, 2 * view["numdice"] + 1)
    places = [
        Place(
            bid,
            face - 1,
            count - 1,
            [_die(face, bidders.get(bid))] if bid in bidders or bid in moves else (),
            label=f"bid of {count} showing {face}",
            owner=bidders.get(bid),
        )
        for count, face in product(counts, range(1, 7))
        for bid in [f"{count}-{face}"]
    ]
    rows = [str(count) for count in counts]
    label = "Bids: how many dice show a face. Sixes are wild."
    return Scene(
        [*cups, Zone("squares", id="bids", label=label, places=places, rows=rows)],
        [Tap(move, label="Liar!") if move == "Liar" else Tap(move, [move]) for move in moves],
        last_move=list(bidders)[-1:],
    )


def _poker(
    betting: _Betting,
    seat: int | None,
    own: Item | None,
    shared: Sequence[Item],
    labels: Mapping[str, str],
) -> Scene:
    zones = [parts.table_row(*shared, parts.counter("in the pot", sum(betting.stakes)))]
    for owner, stake in enumerate(betting.stakes):
        card = [own] if own and owner == seat else [] if betting.folded(owner) else [Item("card")]
        said = [parts.text(betting.said[owner])] if owner in betting.said else []
        zones.append(parts.seat_row(owner, *card, parts.counter("staked", stake), *said))
    return Scene(zones, [Tap(move, label=label) for move, label in labels.items()])


def _card(rank: int, suit: str, seats: int) -> Item:
    """There is one more rank than there are seats, and the highest is the king."""
    face = list(_RANKS)[rank - seats - 1]
    return Item("card", face + suit, label=f"{_RANKS[face]} of {_SUITS[suit]}")


def _die(face: int, bidder: int | None = None) -> Item:
    return Item("die", count=face, owner=bidder)
