"""Draws a view of Werewolf as a scene, with a card for each player."""

from collections.abc import Iterable
from typing import Any

from turnhall_ruleset import Item, Scene, Tap, Zone, player
from turnhall_tabletop.common import names

_ORDERS = {"vote": "Vote against", "attack": "Attack", "inspect": "Inspect"}
_HEADINGS = {"vote": "Tap a player to vote", "attack": "Tap your prey", "inspect": "Tap to inspect"}


def draw(view: dict[str, Any], seat: int | None, moves: Iterable[str]) -> Scene:
    taps, heading = [], "The village"
    for move in moves:
        match move.split():
            case [verb, whom]:
                label = f"{_ORDERS[verb]} {player(int(whom))}"
                taps.append(Tap(move, [f"player {whom}"], label=label))
                heading = _HEADINGS[verb]
            case _:
                taps.append(Tap(move, label=move.capitalize()))
    living = [each for each, alive in enumerate(view["alive"]) if alive]
    out = [each for each, alive in enumerate(view["alive"]) if not alive]
    zones = [
        _note("stage", _stage(view)),
        Zone("row", [_card(view, each, seat) for each in living], id="village", label=heading),
    ]
    if tally := _tally(view):
        zones.append(_note("tally", "\n".join(tally)))
    if out:
        zones.append(Zone("row", [_card(view, each, seat) for each in out], id="out", label="Out"))
    return Scene(zones, taps, winning=_winners(view))


def _stage(view: dict[str, Any]) -> str:
    left = view["wolves_left"]
    if view["phase"] == "over":
        return "The wolves have taken the village." if left else "The last wolf is gone."
    wolves = "1 wolf is" if left == 1 else f"{left} wolves are"
    role = f" You are a {view['role']}." if view["role"] else ""
    return f"{view['phase'].title()} {view['day']}: {wolves} left.{role}"


def _card(view: dict[str, Any], seat: int, observer: int | None) -> Item:
    role = view["roles"][seat]
    notes = ["you" if seat == observer else None, role, None if view["alive"][seat] else "out"]
    return Item(
        "card",
        id=f"player {seat}",
        label=", ".join([player(seat), *filter(None, notes)]),
        picture=f"{role or 'stranger'}.svg",
        caption=player(seat),
    )


def _tally(view: dict[str, Any]) -> list[str]:
    """Say who has chosen what, with the most popular choice first."""
    choosers: dict[str, list[int]] = {}
    for seat, choice in enumerate(view["choices"]):
        if choice:
            choosers.setdefault(choice, []).append(seat)
    lines = []
    for choice, seats in sorted(choosers.items(), key=lambda each: -len(each[1])):
        match choice.split():
            case ["vote", whom]:
                lines.append(f"{len(seats)} against {player(int(whom))}: {names(seats)}.")
            case ["attack", whom]:
                lines.append(f"{player(int(whom))} is picked by {names(seats)}.")
            case ["inspect", whom]:
                lines.append(f"{player(int(whom))} is a {view['roles'][int(whom)]}.")
            case ["abstain"]:
                lines.append(f"Abstaining: {names(seats)}.")
            case _:
                lines.append("You are asleep.")
    return lines


def _winners(view: dict[str, Any]) -> list[str]:
    if view["phase"] != "over":
        return []
    wolves_won = view["wolves_left"] > 0
    roles = enumerate(view["roles"])
    return [f"player {seat}" for seat, role in roles if (role == "wolf") == wolves_won]


def _note(name: str, text: str) -> Zone:
    return Zone("row", [Item("text", caption=text)], id=name)
