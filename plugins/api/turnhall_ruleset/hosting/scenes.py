"""Checks a scene that a game drew, and fills in the ids and labels that it left out."""

from collections.abc import Collection, Iterable, Sequence
from typing import TypeVar, get_args

from turnhall_ruleset._info import is_colour
from turnhall_ruleset._names import player
from turnhall_ruleset._scene import (
    BoardKind,
    GroupKind,
    Item,
    ItemKind,
    Link,
    Place,
    Scene,
    Tap,
    Zone,
)
from turnhall_ruleset._text import games_text, is_printable, listed, quoted

T = TypeVar("T")

MOST_PARTS = 5000
"""Zones, places, links and items, in all."""
MOST_TAPS = 5000
MOST_CHARACTERS = 200_000
_FARTHEST = 1000
_BOARDS, _GROUPS, _ITEMS = (get_args(kinds) for kinds in (BoardKind, GroupKind, ItemKind))


def checked_scene(
    scene: Scene, seats: int, moves: Collection[str] | None, pictures: Collection[str]
) -> Scene:
    """`moves` are the notations that may be tapped, or `None` where they are not all known."""
    return _Checker(seats, pictures).scene(scene, moves)


class _Checker:
    def __init__(self, seats: int, pictures: Collection[str]) -> None:
        self._seats = seats
        self._pictures = pictures
        self._ids: set[str] = set()
        self._characters = 0

    def scene(self, scene: Scene, moves: Collection[str] | None) -> Scene:
        [scene] = _each(Scene, [scene])
        zones = [self._zone(zone, at) for at, zone in enumerate(_each(Zone, scene.zones))]
        if len(taps := _each(Tap, scene.taps)) > MOST_TAPS:
            raise ValueError(f"a scene has at most {MOST_TAPS} taps")
        for tap in taps:
            if moves is not None and tap.notation not in moves:
                raise ValueError(f"a tap leads to {tap.notation!r}, which is not among the moves")
        if 0 < len(scene.colours) < self._seats:
            raise ValueError(f"a scene gives a colour to all {self._seats} seats, or to none")
        return Scene(
            zones,
            [self._tap(tap) for tap in taps],
            last_move=self._known(scene.last_move, "last_move"),
            winning=self._known(scene.winning, "winning"),
            colours=[_colour(colour) for colour in scene.colours[: self._seats]],
        )

    def _zone(self, zone: Zone, number: int) -> Zone:
        if zone.kind not in (kinds := (*_BOARDS, *_GROUPS)):
            raise ValueError(f"a zone's kind is one of {', '.join(kinds)}, not {zone.kind!r}")
        if zone.items if zone.kind in _BOARDS else zone.places or zone.links:
            raise ValueError("a board has places and links; a row, a fan or a pile has items")
        name = self._new_id(zone.id or f"zone {number}")
        places = [self._place(place) for place in _each(Place, zone.places)]
        labels = {place.id: place.label for place in places}
        return Zone(
            zone.kind,
            self._items(zone.items, name),
            id=name,
            label=self._text(zone.label),
            owner=self._owner(zone.owner),
            places=places,
            links=[self._link(link, labels) for link in _each(Link, zone.links)],
            columns=[self._text(each) for each in zone.columns],
            rows=[self._text(each) for each in zone.rows],
            colour=zone.colour and _colour(zone.colour),
        )

    def _place(self, place: Place) -> Place:
        x, y, width, height = sizes = [*map(float, (place.x, place.y, place.width, place.height))]
        if not (all(abs(each) <= _FARTHEST for each in sizes) and width > 0 and height > 0):
            raise ValueError(f"the place {place.id!r} must lie within {_FARTHEST} cells of 0, 0")
        return Place(
            self._new_id(place.id),
            x,
            y,
            self._items(place.items, place.id),
            label=self._text(place.label or place.id),
            owner=self._owner(place.owner),
            width=width,
            height=height,
            caption=self._text(place.caption),
        )

    def _link(self, link: Link, labels: dict[str, str]) -> Link:
        if link.start not in labels or link.end not in labels:
            raise ValueError(f"{link.start!r} and {link.end!r} must be places of the link's zone")
        return Link(
            link.start,
            link.end,
            id=self._new_id(link.id or f"{link.start}-{link.end}"),
            label=self._text(link.label or f"line from {labels[link.start]} to {labels[link.end]}"),
            owner=self._owner(link.owner),
        )

    def _items(self, items: Iterable[Item], holder: str) -> list[Item]:
        return [self._item(item, f"{holder}/{at}") for at, item in enumerate(_each(Item, items))]

    def _item(self, item: Item, usual_id: str) -> Item:
        if item.kind not in _ITEMS:
            raise ValueError(f"an item's kind is one of {', '.join(_ITEMS)}, not {item.kind!r}")
        if item.picture and item.picture not in self._pictures:
            known = listed(sorted(self._pictures)) or "none"
            raise ValueError(f"Info.static has no picture {item.picture!r}; it has {known}")
        if not (item.count is None or (type(item.count) is int and abs(item.count) < 2**31)):
            raise ValueError(f"an item's count is a whole number of 32 bits, not {item.count!r}")
        return Item(
            item.kind,
            self._text(item.glyph),
            id=self._new_id(item.id or usual_id),
            owner=self._owner(item.owner),
            label=self._text(item.label or _label(item)),
            picture=item.picture,
            caption=self._text(item.caption),
            count=item.count,
            colour=item.colour and _colour(item.colour),
        )

    def _tap(self, tap: Tap) -> Tap:
        ids = self._known(tap.ids, f"the tap for {quoted(tap.notation)}")
        notation, label = self._text(tap.notation), self._text(tap.label)
        return Tap(notation, ids, any_order=bool(tap.any_order), label=label)

    def _new_id(self, name: str) -> str:
        if not (isinstance(name, str) and name and is_printable(name)):
            raise TypeError(f"an id is a line of text, not {name!r}")
        if name in self._ids:
            raise ValueError(f"two parts of the scene have the id {name!r}")
        if len(self._ids) == MOST_PARTS:
            raise ValueError(f"a scene has at most {MOST_PARTS} zones, places, links and items")
        self._ids.add(name)
        return self._text(name)

    def _known(self, ids: Sequence[str], whose: str) -> list[str]:
        if isinstance(ids, str):
            raise TypeError(f"{whose} needs a list of ids, such as [{ids!r}]")
        for name in ids:
            if name not in self._ids:
                raise ValueError(f"{whose} names {name!r}, which is no id in the scene")
        return [self._text(name) for name in ids]

    def _owner(self, seat: int | None) -> int | None:
        if not (seat is None or (type(seat) is int and 0 <= seat < self._seats)):
            raise ValueError(f"an owner is a seat from 0 to {self._seats - 1}, not {seat!r}")
        return seat

    def _text(self, text: str) -> str:
        if not isinstance(text, str):
            raise TypeError(f"expected text, but got {text!r}")
        self._characters += len(text) or 1
        if self._characters > MOST_CHARACTERS:
            raise ValueError(f"a scene has at most {MOST_CHARACTERS} characters of text")
        return games_text(text, keep="\n")


def _each(kind: type[T], parts: Iterable[object]) -> list[T]:
    found = []
    for part in parts:
        if not isinstance(part, kind):
            raise TypeError(f"expected a {kind.__name__}, but got a {type(part).__name__}")
        found.append(part)
    return found


def _colour(colour: str) -> str:
    if not is_colour(colour):
        raise ValueError(f"a colour is written #rrggbb, not {colour!r}")
    return colour


def _label(item: Item) -> str:
    face = item.caption or item.glyph or item.picture.rpartition(".")[0]
    what = face or ("face-down card" if item.kind == "card" else item.kind)
    label = what if item.count is None else f"{what}: {item.count}"
    return label if item.owner is None else f"{label} of {player(item.owner)}"
