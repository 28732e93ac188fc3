"""Draws a view of Werewolf as text."""

from typing import Any

from turnhall_ruleset import player

_DOING = {
    "vote": "votes against",
    "abstain": "abstains",
    "attack": "picks",
    "inspect": "inspects",
    "sleep": "sleeps",
}


def draw(view: dict[str, Any]) -> str:
    when = f"{view['phase'].title()} {view['day']}. Wolves left: {view['wolves_left']}."
    lines = ["The game is over." if view["phase"] == "over" else when]
    for seat, alive in enumerate(view["alive"]):
        notes = [view["roles"][seat], None if alive else "out", _doing(view["choices"][seat])]
        # Moves name a player by this number.
        lines.append(", ".join([f"{seat:>2} {player(seat)}", *filter(None, notes)]))
    if view["role"]:
        lines.append(f"You are a {view['role']}.")
    return "\n".join(lines)


def _doing(choice: str | None) -> str | None:
    if choice is None:
        return None
    verb, *whom = choice.split()
    return " ".join([_DOING[verb], *(player(int(seat)) for seat in whom)])
