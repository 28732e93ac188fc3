"""The pokers and Liar's Dice, whose deals are private and whose bets are not."""

from collections.abc import Mapping, Sequence
from itertools import product

from turnhall_openspiel import poker
from turnhall_openspiel.scenes import parts
from turnhall_openspiel.scenes.parts import Moves, View
from turnhall_ruleset import Item, Place, Scene, Tap, Zone

_DID = {"check": "Checked", "bet": "Bet", "call": "Called", "raise": "Raised", "fold": "Folded"}


def kuhn(view: View, seat: int | None, moves: Moves) -> Scene:
    hand = poker.kuhn(view)
    owes = hand.owed(seat or 0)
    labels = {"Pass": "Fold", "Bet": "Call 1"} if owes else {"Pass": "Check", "Bet": "Bet 1"}
    return _poker(hand, seat, [], {move: labels[move] for move in moves})


def leduc(view: View, seat: int | None, moves: Moves) -> Scene:
    hand = poker.leduc(view)
    owed, raise_by = hand.owed(seat or 0), poker.LEDUC_RAISES[bool(hand.shared)]
    labels = {
        "Fold": "Fold",
        "Call": f"Call {owed}" if owed else "Check",
        "Raise": f"Raise by {raise_by}" if owed else f"Bet {raise_by}",
    }
    shared = _card(hand.shared) if hand.shared else Item("card", label="shared card, face down")
    return _poker(hand, seat, [shared], {move: labels[move] for move in moves})


def liars_dice(view: View, seat: int | None, moves: Moves) -> Scene:
    own, *said = view.get("observation", "").split() or [""]
    hidden = [Item("die", label="hidden die")] * view["numdice"]
    said = view.get("bids", said)
    known = view.get("shown") or [own if owner == seat else "" for owner in (0, 1)]
    cups = [
        parts.seat_row(owner, *([_die(int(face)) for face in known[owner]] or hidden))
        for owner in (0, 1)
    ]
    # The first version tells a spectator of no bid.
    if seat is None and "bids" not in view:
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
    hand: poker.Hand, seat: int | None, shared: Sequence[Item], labels: Mapping[str, str]
) -> Scene:
    zones = [parts.table_row(*shared, parts.counter("in the pot", sum(hand.stakes)))]
    did = {action.seat: _DID[action.verb] for action in hand.actions}
    for owner, stake in enumerate(hand.stakes):
        seen = hand.own if owner == seat else hand.shown.get(owner)
        card = [_card(seen)] if seen else [] if hand.folded(owner) else [Item("card")]
        said = [parts.text(did[owner])] if owner in did else []
        zones.append(parts.seat_row(owner, *card, parts.counter("staked", stake), *said))
    return Scene(zones, [Tap(move, label=label) for move, label in labels.items()])


def _card(card: poker.Card) -> Item:
    return Item("card", card.face + card.suit, label=card.name)


def _die(face: int, bidder: int | None = None) -> Item:
    return Item("die", count=face, owner=bidder)
