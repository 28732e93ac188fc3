"""Draws a view of Hearts as text."""

from typing import Any

from turnhall_ruleset import player

_CARDS = {
    "last_trick": "Last trick",
    "passed": "You passed",
    "received": "You received",
    "hand": "Your hand",
}


def draw(view: dict[str, Any]) -> str:
    hearts = "Hearts are broken." if view["hearts_broken"] else "Hearts are not broken."
    stage = f"Pass three cards {view['passing']}." if view["passing"] else hearts
    lines = [f"Deal {view['deal']}, playing to {view['target']}. {stage}"]
    on_table = {(view["leader"] + place) % 4: card for place, card in enumerate(view["trick"])}
    for seat, (score, taken) in enumerate(zip(view["scores"], view["taken"], strict=True)):
        # The name comes last, since the rules cannot know how wide it is.
        card = on_table.get(seat, "")
        lines.append(f"[{card:>3}] score {score:>3}, this deal {taken:>2}  {player(seat)}")
    lines += [f"{label}: {' '.join(view[key])}" for key, label in _CARDS.items() if view[key]]
    return "\n".join(lines)
