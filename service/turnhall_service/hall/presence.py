"""Who is there: which seats have a stream or a long poll open, on this replica or another."""

import asyncio
import math
from collections import deque
from collections.abc import AsyncGenerator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from turnhall_service.concurrency import Notifier, SingleFlight, Topics
from turnhall_service.core.access import SPECTATOR, Role, seated
from turnhall_service.core.match import Match
from turnhall_service.hall.hall import Hall
from turnhall_service.hall.summary import LONGEST_ABSENCE
from turnhall_service.hall.watching import SLOW_POLL
from turnhall_service.store.base import StoreUnavailable, Timekeeper
from turnhall_service.store.people import Sighting, Sightings
from turnhall_service.store.topics import presence_topic

TIME_TO_CONNECT = 3000
"""The milliseconds that a player gets to open a stream, after sitting down or a server's start."""
_BETWEEN_POLLS = 2000
"""And to send the next long poll."""
_REPORT_EVERY, _REPORTS_APART = 1.0, 0.05


@dataclass(slots=True)
class _Attendee:
    calls: int = 0
    left: int = 0


class Presence:
    """Times are in `Moment.on_clocks`, so that an outage makes nobody absent."""

    def __init__(self, sightings: Sightings, clock: Timekeeper, topics: Topics) -> None:
        self._sightings = sightings
        self._clock = clock
        self._topics = topics
        self._started = clock.now().on_clocks
        self._here: dict[str, dict[str, _Attendee]] = {}
        self._departures: deque[Sighting] = deque()
        self._unreported: set[tuple[str, str]] = set()
        self._news = Notifier()
        self._reads: SingleFlight[dict[str, dict[str, float]]] = SingleFlight()

    def visit(self, match_id: str, *, polling: bool = False) -> "Visit":
        return Visit(self, match_id, _BETWEEN_POLLS if polling else 0)

    async def seats(self, match: Match) -> list[int]:
        """Return those whose players are there now."""
        now = self._now()
        return [number for number, seen in (await self._seats_seen(match)).items() if seen > now]

    async def absent(self, match: Match, longer_than: int) -> list[int]:
        """Return the seats of people who have been away for more than these milliseconds."""
        seen, now = await self._seats_seen(match), self._now()
        # Whoever has yet to connect is given time to, however short an absence is asked about.
        allowed = max(longer_than, TIME_TO_CONNECT)
        return [
            number
            for number, seat in enumerate(match.seats)
            if (
                seen[number] + longer_than <= now
                if number in seen
                else max(seat.taken_time, self._started) + allowed <= now
            )
        ]

    async def deserted(self, match_ids: Sequence[str]) -> set[str]:
        """Return the matches at which no seat has been seen lately."""
        since = self._now() - LONGEST_ABSENCE
        if not match_ids or self._started > since:
            return set()
        seen = await self._last_seen(match_ids)
        return {each for each in match_ids if max(seen[each].values(), default=since) <= since}

    async def follow(self, hall: Hall, match_id: str) -> AsyncGenerator[list[int], None]:
        """Yield the seats that are there: now, and whenever that changes."""
        room, notifier, told = hall.room(match_id), self._topics[presence_topic(match_id)], None
        while True:
            notices = notifier.count
            seen, now = await self._seats_seen((await room.history()).match), self._now()
            if (seats := [number for number in seen if seen[number] > now]) != told:
                yield (told := seats)
            if notices == notifier.count:
                first_to_go = min((seen[number] - now for number in seats), default=math.inf)
                await notifier.wait(min(first_to_go / 1000, SLOW_POLL))

    async def keep_reporting(self) -> None:
        """Tell the other replicas of each change, and each second that this one is still up."""
        while True:
            await self.report()
            await asyncio.sleep(_REPORTS_APART)
            if not self._unreported:
                await self._news.wait(_REPORT_EVERY)

    async def report(self) -> None:
        seats, self._unreported = self._unreported, set()
        found = ((key, self._here.get(key[0], {}).get(key[1])) for key in seats)
        sightings = [Sighting(*key, None if at.calls else at.left) for key, at in found if at]
        with suppress(StoreUnavailable):
            known = await self._sightings.report(sightings)
            seats = set() if known else {(m, seat) for m in self._here for seat in self._here[m]}
        self._unreported |= seats
        self._drop_old_departures()

    def arrive(self, match_id: str, role: Role) -> None:
        attendee = self._here.setdefault(match_id, {}).setdefault(_key(role), _Attendee())
        attendee.calls += 1
        if attendee.calls == 1:
            self._changed(match_id, role)

    def depart(self, match_id: str, role: Role, linger: int) -> None:
        attendee = self._here[match_id][_key(role)]
        attendee.calls -= 1
        attendee.left = max(attendee.left, self._now() + linger)
        if not attendee.calls:
            self._departures.append(Sighting(match_id, _key(role), attendee.left))
            self._changed(match_id, role)

    def _changed(self, match_id: str, role: Role) -> None:
        self._unreported.add((match_id, _key(role)))
        self._news.notify()
        self._topics.notify(presence_topic(match_id))

    def _drop_old_departures(self) -> None:
        before = self._now() - 2 * LONGEST_ABSENCE
        while self._departures and (self._departures[0].until or 0) < before:
            match_id, seat, left = self._departures.popleft()
            attendees = self._here.get(match_id, {})
            if attendees.get(seat) == _Attendee(calls=0, left=left or 0):
                del attendees[seat]
                if not attendees:
                    del self._here[match_id]

    async def _seats_seen(self, match: Match) -> dict[int, float]:
        notifier = self._topics[presence_topic(match.id)]
        # Watchers who were woken by the same notice share one read.
        read = await self._reads.run(
            lambda: self._last_seen([match.id]), (notifier, notifier.count)
        )
        people = (number for number, seat in enumerate(match.seats) if seat.player.person)
        keys = {number: _key(seated(match, number)) for number in people}
        return {
            number: read[match.id][key] for number, key in keys.items() if key in read[match.id]
        }

    async def _last_seen(self, match_ids: Sequence[str]) -> dict[str, dict[str, float]]:
        """Return, by match and seat, when its player left; which is never if they are there."""
        seen: dict[str, dict[str, float]] = {match_id: {} for match_id in match_ids}
        sightings = await self._sightings.sightings_elsewhere(match_ids)
        for match_id in match_ids:
            for seat, at in self._here.get(match_id, {}).items():
                sightings.append(Sighting(match_id, seat, None if at.calls else at.left))
        for match_id, seat, until in sightings:
            time = math.inf if until is None else until
            seen[match_id][seat] = max(time, seen[match_id].get(seat, time))
        return seen

    def _now(self) -> int:
        return self._clock.now().on_clocks


class Visit:
    """A `with` block during which a caller is at a match, in a role that may change."""

    __slots__ = ("_linger", "_match_id", "_presence", "_role")

    def __init__(self, presence: Presence, match_id: str, linger: int) -> None:
        self._presence = presence
        self._match_id = match_id
        self._linger = linger
        self._role = SPECTATOR

    def take(self, role: Role, linger: int = 0) -> None:
        if role != self._role:
            if self._role.seat is not None:
                self._presence.depart(self._match_id, self._role, linger)
            if role.seat is not None:
                self._presence.arrive(self._match_id, role)
            self._role = role

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        self.take(SPECTATOR, 0 if failure else self._linger)


def _key(role: Role) -> str:
    """Name a seat so that it stays the same when seats close up, and not when it changes hands."""
    return f"{role.first_seat}.{role.taken_at}"
