"""Writes the pokers and Liar's Dice as text, in the words of their scenes and events."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from turnhall_openspiel import boards, poker
from turnhall_ruleset import player


def kuhn(view: Mapping[str, Any]) -> str:
    hand = poker.kuhn(view)
    return _poker(hand, [("Betting", _verbs(hand.actions) or "none yet")])


def leduc(view: Mapping[str, Any]) -> str:
    hand = poker.leduc(view)
    facts = dict(re.findall(r"\[(Pot|Money): ([^]]*)]", view["observation"]))
    rounds = zip(("First round", "Second round"), map(_verbs, hand.rounds), strict=True)
    return _poker(hand, [("Pot", facts["Pot"]), ("Chips", facts["Money"]), *rounds])


def liars_dice(view: Mapping[str, Any]) -> str:
    own = view.get("observation", "").partition(" ")[0]
    cups = enumerate(" ".join(map(str, cup)) for cup in view["shown"])
    return boards.labelled(
        [
            ("Your dice", " ".join(own)),
            ("Bids", ", ".join(view["bids"]) or "none yet"),
            *((f"{player(seat)} shows", cup) for seat, cup in cups),
        ]
    )


def _poker(hand: poker.Hand, betting: Sequence[tuple[str, str]]) -> str:
    cards = {"Your card": hand.own, "Shared card": hand.shared}
    return boards.labelled(
        [
            *((label, "".join(card)) for label, card in cards.items() if card),
            *betting,
            *((f"{player(seat)} shows", "".join(card)) for seat, card in hand.shown.items()),
        ]
    )


def _verbs(actions: Sequence[poker.Action]) -> str:
    return ", ".join(action.verb for action in actions)
