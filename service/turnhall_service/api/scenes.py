"""Has scenes drawn for the callers who ask for one. Where that fails, the text board serves."""

import asyncio
from typing import Any

from turnhall.v1 import match_pb2
from turnhall.v1 import scene_pb2 as pb
from turnhall_ruleset import Item, Scene, Zone
from turnhall_service.api.rulesets import static_path
from turnhall_service.api.updates import as_field
from turnhall_service.concurrency import start_shielded
from turnhall_service.core.access import Role
from turnhall_service.core.creation import Plan, setup_of
from turnhall_service.core.log import Player
from turnhall_service.core.match import Match, Snapshot
from turnhall_service.core.position import Description
from turnhall_service.core.refusal import Refusal
from turnhall_service.core.table import blank
from turnhall_service.engine.engine import Engine, RulesFailed
from turnhall_service.fairness import pause

LONGEST_WAIT = 3.0
"""The seconds after which an answer leaves without its scene."""
MOST_KEPT = 200
_SECONDS_AFTER_A_HANG = 600.0

_Drawing = asyncio.Task[bytes]
"""It gives a serialized scene, or nothing."""
_as_match, _as_scene = as_field(match_pb2.Update, "match"), as_field(match_pb2.Match, "scene")


class Scenes:
    """Keeps the latest few, so that each is drawn once however many callers want it."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._drawings: dict[tuple[str, int, int, int | None], _Drawing] = {}
        self._openings: dict[str, _Drawing] = {}
        self._held: dict[str, asyncio.Future[Any]] = {}

    async def update(self, snapshot: Snapshot, role: Role) -> bytes:
        """Return the bytes that add the scene to a serialized `Update`, if there is one."""
        match = snapshot.match
        if snapshot.position is None or not match.ruleset.draws_scenes or match.id in self._held:
            return b""
        seat = None if match.start_time is None else role.seat
        if (key := (match.id, match.setup.edition, match.revision, seat)) not in self._drawings:
            # Before the drawing is shared, so that one caller's wait for a slice is its own.
            await pause()
        if key not in self._drawings:
            may_move = seat is not None and match.is_offered_moves(seat)
            self._drawings[key] = start_shielded(self._draw(match, seat, may_move))
            if len(self._drawings) > MOST_KEPT:
                del self._drawings[next(iter(self._drawings))]
        scene = await self._waited_for(self._drawings[key], match.id)
        return _as_match(_as_scene(scene)) if scene else b""

    async def opening(self, ruleset: Description) -> bytes:
        """Serialize the start of a game that nobody plays, as its first seat would see it."""
        info = ruleset.info
        if not ruleset.draws_scenes:
            return b""
        if info.id not in self._openings:
            players = [Player()] * info.min_seats
            plan = Plan(ruleset=ruleset, players=players, options={}, chosen_seed="cover")
            drawing = self._draw(blank(setup_of(plan), ruleset), seat=0, with_moves=False)
            self._openings[info.id] = start_shielded(drawing)
        return await self._waited_for(self._openings[info.id], info.id)

    async def _draw(self, match: Match, seat: int | None, with_moves: bool) -> bytes:
        try:
            scene = await self._engine.draw(match.setup, match.moves, seat, with_moves)
        except Refusal as refusal:
            if isinstance(refusal, RulesFailed) and refusal.failure.fatal:
                loop = asyncio.get_running_loop()
                rest: asyncio.Future[None] = loop.create_future()
                loop.call_later(_SECONDS_AFTER_A_HANG, rest.set_result, None)
                self._hold(match.id, rest)
            return b""
        return _message(scene, match).SerializeToString()

    async def _waited_for(self, drawing: _Drawing, subject: str) -> bytes:
        if not drawing.done() and subject not in self._held:
            await asyncio.wait([drawing], timeout=LONGEST_WAIT)
        if drawing.done():
            return drawing.result()
        self._hold(subject, drawing)
        return b""

    def _hold(self, subject: str, until: asyncio.Future[Any]) -> None:
        """Go without its scenes meanwhile, or every revision would keep its watchers waiting."""

        def release(_: object) -> None:
            if self._held.get(subject) is until:
                del self._held[subject]

        self._held[subject] = until
        until.add_done_callback(release)


def _message(scene: Scene, match: Match) -> pb.Scene:
    taps = [
        pb.Tap(
            notation=tap.notation,
            ids=tap.ids,
            any_order=tap.any_order,
            label=match.with_names(tap.label),
        )
        for tap in scene.taps
    ]
    return pb.Scene(
        zones=[_zone(zone, match) for zone in scene.zones],
        taps=taps,
        last_move=scene.last_move,
        winning=scene.winning,
        colours=scene.colours,
    )


def _zone(zone: Zone, match: Match) -> pb.Zone:
    named = match.with_names
    shown = pb.Zone(
        id=zone.id,
        kind=pb.ZoneKind.Value(f"ZONE_KIND_{zone.kind.upper()}"),
        label=named(zone.label),
        owner=zone.owner,
        items=[_item(item, match) for item in zone.items],
        columns=map(named, zone.columns),
        rows=map(named, zone.rows),
        colour=zone.colour,
    )
    for place in zone.places:
        shown.places.add(
            id=place.id,
            label=named(place.label),
            x=place.x,
            y=place.y,
            width=place.width,
            height=place.height,
            caption=named(place.caption),
            owner=place.owner,
            items=[_item(item, match) for item in place.items],
        )
    for link in zone.links:
        shown.links.add(
            id=link.id, label=named(link.label), start=link.start, end=link.end, owner=link.owner
        )
    return shown


def _item(item: Item, match: Match) -> pb.Item:
    return pb.Item(
        id=item.id,
        kind=pb.ItemKind.Value(f"ITEM_KIND_{item.kind.upper()}"),
        label=match.with_names(item.label),
        owner=item.owner,
        glyph=match.with_names(item.glyph),
        picture=item.picture and static_path(match.ruleset, item.picture),
        caption=match.with_names(item.caption),
        count=item.count,
        colour=item.colour,
    )
