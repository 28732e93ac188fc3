"""The bounded cache of matches in memory."""

from collections import OrderedDict
from weakref import WeakValueDictionary

from turnhall_ruleset.hosting import Catalog
from turnhall_service import metrics
from turnhall_service.hall.room import Room
from turnhall_service.store.base import Store

CAPACITY = 200_000
"""In log entries, each of which takes about a kilobyte."""
_ROOM_WEIGHT = 50


class Rooms:
    """Gives every caller the same room for a match, and keeps the latest used ones loaded."""

    def __init__(self, store: Store, catalog: Catalog) -> None:
        self._store = store
        self._catalog = catalog
        self._spare = CAPACITY
        # A room lives for as long as a call or a watcher holds it, even once it is no longer kept.
        self._alive: WeakValueDictionary[str, Room] = WeakValueDictionary()
        self._kept: OrderedDict[Room, int] = OrderedDict()
        metrics.MATCHES_IN_MEMORY.set_function(self._alive.__len__)

    def get(self, match_id: str) -> Room:
        if (room := self._alive.get(match_id)) is None:
            room = self._alive[match_id] = Room(match_id, self._store, self._catalog)
        return room

    def alive(self, match_id: str | None = None) -> list[Room]:
        """Return the room of one match if it is in memory, or all that are."""
        if match_id is None:
            return list(self._alive.values())
        return [room] if (room := self._alive.get(match_id)) else []

    def keep(self, room: Room) -> None:
        self._spare += self._kept.pop(room, 0)
        if room.exists:
            weight = self._kept[room] = _ROOM_WEIGHT + len(room.entries)
            self._spare -= weight
        while self._spare < 0:
            self._spare += self._kept.popitem(last=False)[1]
