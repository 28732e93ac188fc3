"""Describes a position for the page. Each observer's match is the one that the API would send."""

from collections.abc import Mapping, Sequence
from hashlib import blake2s
from typing import Any

from google.protobuf.json_format import MessageToDict

from turnhall.v1 import match_pb2
from turnhall_service.api import updates
from turnhall_service.api.rulesets import ruleset_message
from turnhall_service.api.scenes import Scenes
from turnhall_service.core.access import SPECTATOR, Role, seated
from turnhall_service.core.match import Match, Snapshot
from turnhall_service.core.position import Description
from turnhall_service.engine.engine import Engine
from turnhall_service.workbench.playthrough import Playthrough


async def table(engine: Engine, played: Playthrough, bots: Mapping[int, str]) -> dict[str, Any]:
    ruleset, shown = engine.rulesets.find(played.table.ruleset), played.shown
    state = {
        "games": [{"id": each.info.id, "title": each.info.title} for each in engine.rulesets],
        "ruleset": MessageToDict(
            ruleset_message(ruleset), always_print_fields_with_no_presence=True
        ),
        "files": _digest(ruleset),
        "setup": {
            "seats": played.table.seats or ruleset.info.min_seats,
            "options": played.table.options,
            "seed": played.table.seed,
        },
        "steps": [{"seat": step.seat, "text": str(step)} for step in played.steps],
        "playable": max(len(played.snapshots) - 1, 0),
        "at": max(len(shown) - 1, 0),
        "observers": [],
    }
    if not shown:
        return state
    # A new one each time, so that a scene that has failed is tried, and reported, again.
    match, scenes = shown[-1].match, Scenes(engine)
    observers = [
        await _observer(scenes, shown, seated(match, number))
        | {
            "name": match.own_name(number),
            "bot": bot_of(match, number, bots),
            "forfeited": seat.forfeited,
            "waitedFor": number in match.to_move,
            "mayMove": match.may_move(number),
        }
        for number, seat in enumerate(match.seats)
    ]
    observers.append(await _observer(scenes, shown, SPECTATOR) | {"name": "Spectator"})
    timer = {"name": match.turn.timer, "seconds": match.turn.timer_length / 1000}
    return state | {
        "observers": observers,
        "timer": timer if match.turn.timer else None,
        "outcome": match.outcome and match.outcome.text,
    }


def bot_of(match: Match, seat: int, chosen: Mapping[int, str]) -> str:
    """The author's choice, if the game has that bot, or else any that stands in after a forfeit."""
    bot = chosen.get(seat, "")
    return bot if bot in match.ruleset.bots else match.seats[seat].bot_in_charge


async def _observer(scenes: Scenes, shown: Sequence[Snapshot], role: Role) -> dict[str, Any]:
    update, scene = updates.update(shown[-1], role, 0), await scenes.update(shown[-1], role)
    return {
        "seat": role.seat,
        "update": update + scene,
        "lacksScene": shown[-1].match.ruleset.draws_scenes and not scene,
        "view": _view(update),
        "events": [
            {"step": number, "text": event.text}
            for number, snapshot in enumerate(shown)
            for event in snapshot.match.entry.events
            if event.reaches(role.seat)
        ],
    }


def _view(update: bytes) -> object:
    view = match_pb2.Update.FromString(update).match.view
    try:
        fields = MessageToDict(view)
    except (TypeError, ValueError) as error:
        # This process learns each .proto file once, and cannot forget it.
        return f"The view cannot be shown as JSON: {error}"
    return fields["value"] if view.TypeName() == "google.protobuf.Struct" else fields


def _digest(ruleset: Description) -> str:
    """The page loads itself again when this changes, to be rid of old pictures and elements."""
    digest = blake2s()
    for name, content in ruleset.files.items():
        digest.update(name.encode() + content)
    return digest.hexdigest()
